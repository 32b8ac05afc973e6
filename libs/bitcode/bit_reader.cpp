#include "bitcode/bit_reader.h"

namespace d3dspv::bitcode {

uint64_t BitReader::peek_near_end() const {
    if (bits_left() == 0)
        malformed("the bitcode is cut off");
    const Bytes rest = bytes_.subspan(static_cast<size_t>(position_ / 8));
    uint64_t bits = 0;
    std::memcpy(&bits, rest.data(), rest.size());
    return bits >> (position_ % 8);
}

uint64_t BitReader::long_variable(uint32_t width) {
    const uint32_t more = 1U << (width - 1);
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 64; shift += width - 1) {
        const uint32_t chunk = fixed(width);
        value |= uint64_t{chunk & (more - 1)} << shift;
        if (!(chunk & more))
            return value;
    }
    malformed("a number in the bitcode has more than 64 bits");
}

void BitReader::skip(uint64_t bits) {
    if (bits > bits_left())
        malformed("the bitcode is cut off");
    position_ += bits;
}

} // namespace d3dspv::bitcode
