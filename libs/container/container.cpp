#include "container/container.h"

#include "container/checksum.h"

#include <algorithm>

namespace d3dspv::container {
namespace {

constexpr uint32_t version_offset = 20;
constexpr uint32_t part_count_offset = 28;
constexpr uint32_t header_size = 32;
constexpr uint32_t part_header_size = 8;

/// An unsigned container's checksum is all zeros, or all bytes 1 or 2, with which DXC asks the runtime to skip the
/// check.
bool is_unsigned(const Checksum& stored) {
    const uint32_t word = stored[0];
    return stored == Checksum{word, word, word, word} && (word == 0 || word == 0x01010101 || word == 0x02020202);
}

void verify_checksum(Bytes bytes) {
    const auto stored = load_unaligned<Checksum>(bytes.data() + 4);
    if (!is_unsigned(stored) && stored != compute_checksum(bytes))
        fail(Fault::checksum, "byte 4: the checksum does not match, so the container is damaged or was edited");
}

} // namespace

Container::Container(Bytes bytes, ChecksumPolicy policy) {
    if (!has_magic(bytes))
        malformed("byte 0: the container does not start with \"DXBC\"");
    if (bytes.size() < header_size)
        malformed("byte {}: the container is cut off inside its {}-byte header", bytes.size(), header_size);
    const uint32_t size = load_unaligned<uint32_t>(bytes.data() + container_size_offset);
    if (size > bytes.size())
        malformed("byte {}: the container is cut off; its header gives {} bytes", bytes.size(), size);
    if (size < header_size)
        malformed("byte {}: a container size of {} is less than its header", container_size_offset, size);

    // Engines store their own data after a container.
    bytes_ = bytes = bytes.first(size);
    const ByteReader reader(bytes, "the container");
    if (reader.word(version_offset) != 1)
        unsupported("byte {}: container version {:#x}", version_offset, reader.word(version_offset));
    if (policy == ChecksumPolicy::verify)
        verify_checksum(bytes);

    const uint32_t count = reader.word(part_count_offset);
    if (count > (size - header_size) / 4)
        malformed("byte {}: {} parts do not fit in the container", part_count_offset, count);
    parts_.reserve(count);
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t offset = reader.word(header_size + 4 * i);
        if (offset > size - part_header_size || reader.word(offset + 4) > size - part_header_size - offset)
            malformed("byte {}: part {} ends outside the container", offset, i);
        const uint32_t data_offset = offset + part_header_size;
        parts_.push_back(
            {as_text(bytes.subspan(offset, 4)), bytes.subspan(data_offset, reader.word(offset + 4)), data_offset});
    }
}

const Part* Container::find(std::initializer_list<std::string_view> tags) const {
    for (const Part& part : parts_) {
        if (std::find(tags.begin(), tags.end(), part.tag) != tags.end())
            return &part;
    }
    return nullptr;
}

} // namespace d3dspv::container
