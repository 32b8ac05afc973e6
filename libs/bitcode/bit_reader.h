#pragma once

#include "base/bytes.h"
#include "bitcode/six_bit_numbers.h"

namespace d3dspv::bitcode {

/// Reads fields of any width, least significant bit first. Each read is one unaligned load and a shift.
/// Its slow paths do not take its address, so that a local copy can stay in registers.
class BitReader {
public:
    explicit BitReader(Bytes bytes) : bytes_(bytes), tail_start_(bytes.size() < 8 ? 0 : bit_count() - 56) {}

    uint64_t position() const { return position_; }
    uint64_t bits_left() const { return position_ < bit_count() ? bit_count() - position_ : 0; }

    /// Returns the next bits without consuming them. At least `peeked_bits` of them are valid.
    uint64_t peek() const { return peek_at(position_); }
    /// Consumes bits that peek() returned.
    void advance(uint32_t width) { position_ += width; }

    /// Reads a fixed-width field of up to 32 bits.
    uint32_t fixed(uint32_t width) {
        const uint64_t bits = peek();
        position_ += width;
        return static_cast<uint32_t>(bits & ((uint64_t{1} << width) - 1));
    }

    /// Reads a variable-width (VBR) number. It has chunks of `width` bits, whose top bit says that another chunk
    /// follows.
    [[gnu::always_inline]] uint64_t variable(uint32_t width) {
        const uint64_t more = uint64_t{1} << (width - 1);
        uint64_t bits = peek();
        uint64_t value = bits & (more - 1);
        uint32_t used = width;
        for (uint32_t shift = width - 1; bits & more; shift += width - 1, used += width) {
            if (used + width > peeked_bits) [[unlikely]] {
                const LongNumber number = read_long_number(bytes_, position_, width);
                position_ = number.end;
                return number.value;
            }
            bits >>= width;
            value |= (bits & (more - 1)) << shift;
        }
        position_ += used;
        return value;
    }

    /// Reads numbers as repeated calls of variable(6) would, but faster. Most of a function's bits are in such runs.
    class SixBitRun {
    public:
        explicit SixBitRun(BitReader& bits) : bits_(bits), start_(bits.position_), loaded_(bits.peek()) {}

        [[gnu::always_inline]] uint64_t next() {
            if (!loaded_.has_next()) {
                start_ += loaded_.used_bits();
                loaded_ = SixBitNumbers(bits_.peek_at(start_));
                if (!loaded_.has_next()) [[unlikely]] {
                    const LongNumber number = read_long_number(bits_.bytes_, start_, 6);
                    start_ = number.end;
                    return number.value;
                }
            }
            return loaded_.next();
        }
        /// Moves the reader past the numbers.
        void end() { bits_.position_ = start_ + loaded_.used_bits(); }

    private:
        BitReader& bits_;
        uint64_t start_;
        SixBitNumbers loaded_;
    };

    void skip(uint64_t bits);
    void align_to_word() { position_ = (position_ + 31) & ~uint64_t{31}; }

private:
    static constexpr uint32_t peeked_bits = 57;

    struct LongNumber {
        uint64_t value;
        uint64_t end;
    };

    uint64_t bit_count() const { return uint64_t{bytes_.size()} * 8; }

    uint64_t peek_at(uint64_t position) const {
        if (position >= tail_start_) [[unlikely]]
            return peek_in_tail(bytes_, position);
        return load_unaligned<uint64_t>(bytes_.data() + position / 8) >> (position % 8);
    }

    static uint64_t peek_in_tail(Bytes bytes, uint64_t position);
    static LongNumber read_long_number(Bytes bytes, uint64_t position, uint32_t width);

    Bytes bytes_;
    /// From this position on, fewer than eight bytes are left to load.
    uint64_t tail_start_;
    uint64_t position_ = 0;
};

} // namespace d3dspv::bitcode
