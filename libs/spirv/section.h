#pragma once

#include "spirv/enumerants.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace d3dspv::spirv {

using Id = uint32_t;

/// A growing sequence of SPIR-V instructions. Unlike a vector, it does not clear words that are about to be written.
class Section {
public:
    /// The operands are words or enumerants.
    template <typename... Operands>
    void emit(spv::Op op, Operands... operands) {
        uint32_t* word = start(op, sizeof...(operands));
        ((*word++ = static_cast<uint32_t>(operands)), ...);
    }

    /// Starts an instruction, and returns a pointer to its operands that is valid until the section grows again.
    uint32_t* start(spv::Op op, size_t operand_count) {
        uint32_t* words = extend(operand_count + 1);
        *words = static_cast<uint32_t>((operand_count + 1) << spv::WordCountShift) | static_cast<uint32_t>(op);
        return words + 1;
    }

    void emit_list(spv::Op op, std::span<const uint32_t> operands);
    void emit_text(spv::Op op, std::span<const uint32_t> before, std::string_view text,
                   std::span<const uint32_t> after = {});

    uint32_t* extend(size_t count) {
        if (count > capacity_ - size_) [[unlikely]]
            reserve(2 * (size_ + count));
        size_ += count;
        return words_.get() + size_ - count;
    }

    void append(const Section& other);
    void prepend(const Section& other);
    [[gnu::noinline]] void reserve(size_t capacity);

    size_t size() const { return size_; }
    uint32_t* data() { return words_.get(); }
    const uint32_t* data() const { return words_.get(); }

private:
    std::unique_ptr<uint32_t[]> words_; // NOLINT(modernize-avoid-c-arrays): the size is known only at run time.
    size_t size_ = 0;
    size_t capacity_ = 0;
};

} // namespace d3dspv::spirv
