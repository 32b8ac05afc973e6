#include "api/legacy.h"

#include "api/boundary.h"
#include "api/convert_options.h"
#include "api/source.h"
#include "d3dbc/constant_table.h"
#include "d3dbc/reader.h"

#include <algorithm>

namespace d3dspv::api {
namespace {

bool has_robust_buffers(const d3dspv_compile_info& info) {
    const d3dspv_feature* end = info.features + info.feature_count;
    return !info.features || std::find(info.features, end, D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2) != end;
}

Reflection reflection_of(const d3dbc::Reflection& found) {
    Reflection reflection(found.module);
    reflection.signatures.emplace(found.signatures);
    reflection.definitions.reserve(found.definitions.size());
    for (const d3dbc::Definition& each : found.definitions)
        reflection.definitions.push_back(
            {each.register_index, {each.bits[0], each.bits[1], each.bits[2], each.bits[3]}});
    return reflection;
}

} // namespace

bool is_legacy(const d3dspv_source_info& source) {
    if (source.source_type == D3DSPV_SOURCE_TYPE_D3D_ASM)
        return d3dbcasm::has_legacy_profile(as_text(bytes_of(source)));
    return source.source_type == D3DSPV_SOURCE_TYPE_BYTECODE && d3dbc::has_version_token(bytes_of(source));
}

LegacyBytecode::LegacyBytecode(const d3dspv_source_info& source) : bytes_(bytes_of(source)) {
    if (source.source_type == D3DSPV_SOURCE_TYPE_D3D_ASM) {
        assembly_ = d3dbcasm::assemble(as_text(bytes_));
        bytes_ = assembly_.bytes();
    }
}

vsir::Module read_variant(const d3dbc::Program& program, const Chain& chain, vsir::SharedDebugInfo debug,
                          std::string& warnings) {
    // The inputs and outputs of these models depend on the parameters, so no fixed signature describes them.
    require_argument(!chain.link, "shader models 1 to 3 are linked by usage locations, not by signatures");
    require_argument(!chain.stream_output || !chain.usages, "stream output needs each usage in its fixed location");
    const std::vector<vsir::Parameter> parameters = convert_parameters(chain);
    d3dbc::State state{.parameters = parameters,
                       .has_absorbing_zero = !(chain.info.flags & D3DSPV_COMPILE_IEEE_MULTIPLY),
                       .has_definitions_in_buffer = (chain.info.flags & D3DSPV_COMPILE_DEFINITIONS_IN_BUFFER) != 0,
                       .checks_constant_indices = !has_robust_buffers(chain.info),
                       .clamps_fog = !(chain.info.flags & D3DSPV_COMPILE_UNCLAMPED_FOG),
                       .zeroes_unwritten_varyings = (chain.info.flags & D3DSPV_COMPILE_ZERO_UNWRITTEN_VARYINGS) != 0,
                       .debug = std::move(debug)};
    std::vector<d3dbc::Link> links;
    if (chain.usages) {
        links.reserve(chain.usages->location_count);
        for (const d3dspv_usage_location& each : std::span(chain.usages->locations, chain.usages->location_count))
            links.push_back(
                {{static_cast<d3dbc::Usage>(each.usage), static_cast<uint8_t>(each.usage_index)}, each.location});
        state.links = links;
    }
    return d3dbc::read(program, state, warnings);
}

Reflection reflect_declarations(const d3dbc::Program& program) {
    return reflection_of(d3dbc::reflect_declarations(program));
}

Reflection reflect(const LegacyBytecode& bytecode, const d3dbc::Program& program, std::string& warnings) {
    Reflection reflection = reflection_of(d3dbc::reflect(program));

    // The whole table is copied and the names point into the copy, because names may overlap.
    const Bytes table = bytecode.bytes().subspan(program.table_offset, program.table_size);
    reflection.constant_table.assign(table.begin(), table.end());
    for (const d3dbc::NamedConstant& each : d3dbc::read_constant_table(bytecode.bytes(), program, warnings))
        reflection.named_constants.push_back(
            {reflection.constant_table.data() + (each.name.data() - as_text(table).data()), number(each.set),
             each.first_register, each.register_count, each.variable_class, each.variable_type, each.rows, each.columns,
             each.elements});
    return reflection;
}

} // namespace d3dspv::api
