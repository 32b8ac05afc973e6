#pragma once

#include "base/bytes.h"

namespace d3dspv::bitcode {

/// Reads fields of any width, least significant bit first. Each read is one unaligned load and a shift.
class BitReader {
public:
    explicit BitReader(Bytes bytes) : bytes_(bytes) {}

    uint64_t position() const { return position_; }
    uint64_t bits_left() const { return position_ < bit_count() ? bit_count() - position_ : 0; }

    /// Up to 32 bits.
    uint32_t fixed(uint32_t width) {
        const uint64_t bits = peek();
        position_ += width;
        return static_cast<uint32_t>(bits & ((uint64_t{1} << width) - 1));
    }

    /// Chunks of `width` bits, of which the top one says that another follows.
    uint64_t variable(uint32_t width) {
        const uint64_t more = uint64_t{1} << (width - 1);
        uint64_t bits = peek();
        uint64_t value = bits & (more - 1);
        uint32_t used = width;
        for (uint32_t shift = width - 1; bits & more; shift += width - 1, used += width) {
            if (used + width > peeked_bits) [[unlikely]]
                return long_variable(width);
            bits >>= width;
            value |= (bits & (more - 1)) << shift;
        }
        position_ += used;
        return value;
    }

    void skip(uint64_t bits);
    void align_to_word() { position_ = (position_ + 31) & ~uint64_t{31}; }

private:
    /// How many bits of peek() are sure to be valid.
    static constexpr uint32_t peeked_bits = 57;

    uint64_t bit_count() const { return uint64_t{bytes_.size()} * 8; }

    uint64_t peek() const {
        const uint64_t byte = position_ / 8;
        if (byte + 8 > bytes_.size()) [[unlikely]]
            return peek_near_end();
        return load_unaligned<uint64_t>(bytes_.data() + byte) >> (position_ % 8);
    }

    uint64_t peek_near_end() const;
    uint64_t long_variable(uint32_t width);

    Bytes bytes_;
    uint64_t position_ = 0;
};

} // namespace d3dspv::bitcode
