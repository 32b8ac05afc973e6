#include "dxil/part_header.h"

namespace d3dspv::dxil {

PartHeader::PartHeader(Bytes data) {
    const ByteReader reader(data, "the DXIL part");
    const uint32_t version = reader.word(0);
    kind = version >> 16;
    model_major = bit_field(version, 4, 4);
    model_minor = bit_field(version, 0, 4);

    // The offset of the bitcode counts from the magic number.
    constexpr uint64_t magic_offset = 8;
    if (as_text(reader.slice(magic_offset, 4)) != "DXIL")
        malformed("the DXIL part lacks its magic number");
    const uint64_t offset = magic_offset + reader.word(16);
    bitcode = reader.slice(offset, reader.word(20));
}

} // namespace d3dspv::dxil
