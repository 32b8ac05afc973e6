#include "tpf/resource_names.h"

#include "base/limits.h"

namespace d3dspv::tpf {
namespace {

/// Converts a D3D_SHADER_INPUT_TYPE.
vsir::RegisterClass class_of_input(uint32_t type) {
    enum : uint32_t { cbuffer, tbuffer, texture, sampler, structured = 5, byte_address = 7 };
    switch (type) {
    case cbuffer: return vsir::RegisterClass::cbv;
    case sampler: return vsir::RegisterClass::sampler;
    case tbuffer:
    case texture:
    case structured:
    case byte_address: return vsir::RegisterClass::srv;
    default: return vsir::RegisterClass::uav;
    }
}

} // namespace

std::map<vsir::RangeKey, std::string> read_resource_names(Bytes part) {
    // These are offsets in the header, and then in the description of one resource.
    constexpr uint32_t count_field = 8, table_field = 12, version_field = 16;
    constexpr uint32_t type_field = 4, register_field = 20, space_field = 32;
    const ByteReader reader(part, "the reflection data");
    const bool has_spaces = bit_field(reader.word(version_field), 0, 16) >= 0x501;
    const uint64_t stride = has_spaces ? 40 : 32;
    const uint32_t count = reader.word(count_field);
    limits::resources.check(count);
    std::map<vsir::RangeKey, std::string> names;
    for (uint32_t i = 0; i < count; ++i) {
        const uint64_t entry = reader.word(table_field) + i * stride;
        const uint32_t name_offset = reader.word(entry);
        reader.slice(name_offset, 1);
        const std::string_view name = as_text(part).substr(name_offset, vsir::DebugInfo::longest_name);
        names.try_emplace({class_of_input(reader.word(entry + type_field)),
                           has_spaces ? reader.word(entry + space_field) : 0, reader.word(entry + register_field)},
                          name.substr(0, name.find('\0')));
    }
    return names;
}

} // namespace d3dspv::tpf
