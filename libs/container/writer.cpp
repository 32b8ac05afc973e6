#include "container/writer.h"

#include "base/ids.h"
#include "container/checksum.h"

namespace d3dspv::container {
namespace {

uint32_t tag_word(std::string_view tag) {
    return load_unaligned<uint32_t>(reinterpret_cast<const uint8_t*>(tag.data()));
}

} // namespace

void append_text(std::vector<uint32_t>& words, std::string_view text) {
    const size_t start = words.size();
    words.resize(start + text.size() / 4 + 1);
    text.copy(reinterpret_cast<char*>(&words[start]), text.size());
}

NewPart write_signature(std::string_view tag, const Signature& signature) {
    const bool has_precision = tag.ends_with('1');
    const bool has_stream = has_precision || tag == "OSG5";
    const uint32_t element_words = 6 + (has_stream ? 1 : 0) + (has_precision ? 1 : 0);
    const uint32_t names_start = 2 + size32(signature) * element_words;

    std::vector<uint32_t> words = {size32(signature), 8};
    std::vector<uint32_t> names;
    for (const SignatureElement& element : signature) {
        if (has_stream)
            words.push_back(element.stream);
        words.insert(words.end(), {4 * (names_start + size32(names)), element.semantic_index,
                                   number(element.system_name), number(element.component_type), element.register_index,
                                   element.mask | uint32_t{element.usage_mask} << 8});
        if (has_precision)
            words.push_back(element.min_precision);
        append_text(names, element.semantic);
    }
    words.insert(words.end(), names.begin(), names.end());
    return {tag, std::move(words)};
}

std::vector<uint8_t> write_container(std::span<const NewPart> parts) {
    constexpr size_t size_word = 6;
    constexpr size_t header_words = 8;
    std::vector<uint32_t> words = {tag_word("DXBC"), 0, 0, 0, 0, 1, 0, size32(parts)};
    words.resize(header_words + parts.size());
    for (size_t i = 0; i < parts.size(); ++i) {
        words[header_words + i] = 4 * size32(words);
        words.insert(words.end(), {tag_word(parts[i].tag), 4 * size32(parts[i].words)});
        words.insert(words.end(), parts[i].words.begin(), parts[i].words.end());
    }
    words[size_word] = 4 * size32(words);

    const Bytes bytes = as_bytes(words);
    const Checksum checksum = compute_checksum(bytes);
    std::copy(checksum.begin(), checksum.end(), words.begin() + 1);
    return {bytes.begin(), bytes.end()};
}

} // namespace d3dspv::container
