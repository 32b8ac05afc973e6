#include "vsir/names.h"

#include "base/text.h"

namespace d3dspv::vsir {
namespace {

std::string_view take_word(std::string_view& words) {
    const std::string_view word = words.substr(0, words.find(' '));
    words.remove_prefix(std::min(words.size(), word.size() + 1));
    return word;
}

} // namespace

std::string_view word_at(std::string_view words, uint32_t index) {
    for (; index > 0 && !words.empty(); --index)
        take_word(words);
    return take_word(words);
}

std::optional<uint32_t> find_word(std::string_view words, std::string_view word) {
    for (uint32_t index = 0; !words.empty(); ++index) {
        if (take_word(words) == word)
            return index;
    }
    return std::nullopt;
}

std::string type_name(Type type) {
    const std::string_view scalar = name_of(type.scalar());
    return type.count() == 1 ? std::string(scalar) : formatted("{}x{}", scalar, type.count());
}

} // namespace d3dspv::vsir
