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

[[gnu::noinline]] BitReader::LongNumber BitReader::read_long_number(Bytes bytes, uint64_t position, uint32_t width) {
    BitReader reader(bytes);
    reader.position_ = position;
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

void BitReader::skip(uint64_t bits) {
    if (bits > bits_left())
        malformed("the bitcode is cut off");
    position_ += bits;
}

} // namespace d3dspv::bitcode
