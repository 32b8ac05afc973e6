#include "vkd3d-compat/call.h"

namespace d3dspv::vkd3d {
namespace {

/// The header of a container.
struct Header {
    uint32_t tag;
    std::array<uint32_t, 4> checksum;
    uint32_t version, size;
};

} // namespace

Result vkd3d_shader_parse_dxbc(const Code* dxbc, uint32_t flags, DxbcDesc* desc, char** messages) {
    const CallerScope caller;
    return Call::run(messages, LogLevel::error, [&](Call& call) {
        require_argument(desc, "the pointer for the description is NULL");
        *desc = {};
        d3dspv_source_info source = source_of(dxbc);
        source.flags = (flags & parse_dxbc_ignore_checksum) ? uint32_t{D3DSPV_SOURCE_IGNORE_CHECKSUM} : 0U;
        const auto container = call.make(d3dspv_container_free, d3dspv_container_parse, &source);

        uint32_t count = 0;
        const d3dspv_part* parts = d3dspv_container_get_parts(container.get(), &count);
        std::vector<DxbcSectionDesc> sections;
        for (const d3dspv_part& part : std::span(parts, count)) {
            sections.push_back({.data = {part.data, part.size}});
            std::memcpy(&sections.back().tag, part.tag, sizeof part.tag);
        }
        Header header{};
        std::memcpy(&header, source.data, sizeof header);
        *desc = {header.tag, header.checksum, header.version, header.size, count, hand_over(sections)};
    });
}

Result vkd3d_shader_serialize_dxbc(size_t section_count, const DxbcSectionDesc* sections, Code* dxbc, char** messages) {
    const CallerScope caller;
    return Call::run(messages, LogLevel::info, [&](Call& call) {
        require_argument(dxbc, "the pointer for the container is NULL");
        *dxbc = {};
        std::vector<d3dspv_part> parts;
        for (const DxbcSectionDesc& section : list_of(sections, section_count)) {
            parts.push_back({.data = section.data.code, .size = section.data.size});
            std::memcpy(parts.back().tag, &section.tag, sizeof section.tag);
        }
        const auto count = static_cast<uint32_t>(parts.size());
        *dxbc = hand_over(*call.make(d3dspv_blob_free, d3dspv_container_write, parts.data(), count));
    });
}

void vkd3d_shader_free_dxbc(DxbcDesc* desc) {
    release(desc->sections);
    *desc = {};
}

} // namespace d3dspv::vkd3d
