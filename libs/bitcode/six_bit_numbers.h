#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace d3dspv::bitcode {

/// Splits 48 bits into the variable-width numbers with 6-bit chunks that end within them. The continuation bits show
/// where each number ends, so no branch depends on a number's length, which the processor could not predict.
class SixBitNumbers {
public:
    explicit SixBitNumbers(uint64_t bits) : payloads_(payloads_of(bits)), ends_(~bits & continuation_bits) {}

    bool has_next() const { return ends_ != 0; }

    uint64_t next() {
        last_bit_ = static_cast<uint32_t>(std::countr_zero(ends_));
        const uint64_t number = (payloads_ & payload_masks[last_bit_]) >> payload_start_;
        payload_start_ = payload_widths[last_bit_];
        ends_ &= ends_ - 1;
        return number;
    }

    /// Returns how many bits the numbers so far have taken.
    uint32_t used_bits() const { return last_bit_ + 1; }

private:
    static constexpr uint32_t width = 48;
    static constexpr uint64_t continuation_bits = 0x820820820820;

    /// For the last bit of each chunk, these give the payload bits up to there, as a count and as a mask.
    static constexpr std::array<uint8_t, width> payload_widths = [] {
        std::array<uint8_t, width> widths{};
        for (uint32_t bit = 0; bit < width; ++bit)
            widths[bit] = static_cast<uint8_t>((bit + 1) / 6 * 5);
        return widths;
    }();
    static constexpr std::array<uint64_t, width> payload_masks = [] {
        std::array<uint64_t, width> masks{};
        for (uint32_t bit = 0; bit < width; ++bit)
            masks[bit] = (uint64_t{1} << payload_widths[bit]) - 1;
        return masks;
    }();

    /// Squeezes out the continuation bits, by joining the chunks into pairs, then fours, and then all eight.
    static uint64_t payloads_of(uint64_t bits) {
        bits = (bits & 0x01f01f01f01f) | (bits >> 1 & 0x3e03e03e03e0);
        bits = (bits & 0x0003ff0003ff) | (bits >> 2 & 0x0ffc000ffc00);
        return (bits & 0xfffff) | (bits >> 4 & 0xfffff00000);
    }

    uint64_t payloads_;
    uint64_t ends_;
    uint32_t payload_start_ = 0;
    uint32_t last_bit_ = UINT32_MAX;
};

} // namespace d3dspv::bitcode
