#include "bitcode/bit_reader.h"

namespace d3dspv::bitcode {

[[gnu::noinline]] uint64_t BitReader::peek_in_tail(Bytes bytes, uint64_t position) {
    if (position / 8 >= bytes.size())
        malformed("the bitcode is cut off");
    const Bytes rest = bytes.subspan(static_cast<size_t>(position / 8));
    uint64_t bits = 0;
    std::memcpy(&bits, rest.data(), rest.size());
    return bits >> (position % 8);
}

[[gnu::noinline]] BitReader::LongNumber BitReader::read_long_number(BitReader reader, uint32_t width) {
    const uint32_t more = 1U << (width - 1);
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 64; shift += width - 1) {
        const uint32_t chunk = reader.fixed(width);
        value |= uint64_t{chunk & (more - 1)} << shift;
        if (!(chunk & more))
            return {value, reader.position_};
    }
    malformed("a number in the bitcode has more than 64 bits");
}

/// One load holds nine 6-bit chunks, and their continuation bits show where each number ends. So no branch depends on a
/// number's length, which the processor could not predict.
void BitReader::read_six_bit_run(std::span<uint64_t> numbers) {
    constexpr uint64_t top_bits_of_chunks = 0x20820820820820;
    constexpr uint32_t short_number_bits = 18;
    uint64_t* number = numbers.data();
    for (const uint64_t* const end = number + numbers.size(); number != end;) {
        const uint64_t bits = peek();
        uint64_t ends = ~bits & top_bits_of_chunks;
        uint32_t used = 0;
        for (; ends != 0 && number != end; ends &= ends - 1) {
            const uint64_t chunks = (bits & (ends ^ (ends - 1))) >> used;
            if (chunks >> short_number_bits) [[unlikely]]
                break;
            *number++ = (chunks & 0x1f) | (chunks >> 1 & 0x1f << 5) | (chunks >> 2 & 0x1f << 10);
            used = std::countr_zero(ends) + 1;
        }
        position_ += used;
        if (used == 0)
            *number++ = variable(6);
    }
}

void BitReader::skip(uint64_t bits) {
    if (bits > bits_left())
        malformed("the bitcode is cut off");
    position_ += bits;
}

} // namespace d3dspv::bitcode
