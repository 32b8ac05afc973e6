#include "spirv/section.h"

#include "base/limits.h"

#include <algorithm>
#include <cstring>

namespace d3dspv::spirv {
namespace {

constexpr Limit instruction_operands{"the number of words after a SPIR-V opcode", 0xfffe};
constexpr size_t least_capacity = 128;

} // namespace

void Section::emit_list(spv::Op op, std::span<const uint32_t> operands) {
    instruction_operands.check(operands.size());
    std::copy(operands.begin(), operands.end(), start(op, operands.size()));
}

void Section::emit_text(spv::Op op, std::span<const uint32_t> before, std::string_view text,
                        std::span<const uint32_t> after) {
    const size_t text_words = text.size() / 4 + 1;
    instruction_operands.check(before.size() + text_words + after.size());
    uint32_t* word = std::copy(before.begin(), before.end(), start(op, before.size() + text_words + after.size()));
    word[text_words - 1] = 0;
    std::memcpy(word, text.data(), text.size());
    std::copy(after.begin(), after.end(), word + text_words);
}

void Section::append(const Section& other) {
    std::copy_n(other.data(), other.size(), extend(other.size()));
}

void Section::prepend(const Section& other) {
    reserve(size_ + other.size());
    std::copy_backward(data(), data() + size_, data() + size_ + other.size());
    std::copy_n(other.data(), other.size(), data());
    size_ += other.size();
}

void Section::reserve(size_t capacity) {
    if (capacity <= capacity_)
        return;
    capacity = std::max(capacity, least_capacity);
    auto words = std::make_unique_for_overwrite<uint32_t[]>(capacity); // NOLINT(modernize-avoid-c-arrays): as words_.
    std::copy_n(words_.get(), size_, words.get());
    words_ = std::move(words);
    capacity_ = capacity;
}

} // namespace d3dspv::spirv
