#include "vkd3d-compat/request.h"

namespace d3dspv::vkd3d {

std::optional<uint32_t> option(const CompileInfo& info, OptionName name) {
    std::optional<uint32_t> value;
    for (const CompileOption& each : list_of(info.options, info.option_count)) {
        if (each.name == name)
            value = each.value;
    }
    return value;
}

void check_container(const CompileInfo& info) {
    const d3dspv_source_info source = source_of(&info.source, info.source_name);
    if (info.source_type != SourceType::d3d_bytecode)
        Call().make(d3dspv_container_free, d3dspv_container_parse, &source);
}

d3dspv_source_info bytecode_of(Call& call, const CompileInfo& info) {
    d3dspv_source_info source = source_of(&info.source, info.source_name);
    // This check is needed because d3dspv would accept shader models 1 to 3 under any source type.
    if (!source.data || !std::string_view(static_cast<const char*>(source.data), source.size).starts_with("DXBC"))
        check_container(info);
    call.damage = Result::invalid_shader;
    // Direct3D 9 is given no size, so callers pass a very large one and rely on the end token.
    constexpr size_t longest = 16 << 20;
    if (info.source_type == SourceType::d3d_bytecode && source.size > longest) {
        source.size = longest;
        const d3dspv_compile_info copy{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, .output_type = D3DSPV_OUTPUT_D3DBC};
        source.size = bytes_of(*call.make(d3dspv_module_free, d3dspv_translate, &source, &copy)).size();
    }
    return source;
}

Shader::Shader(Call& call, const d3dspv_source_info& source)
    : shader_(call.make(d3dspv_shader_free, d3dspv_shader_parse, &source)),
      has_only_declarations_(source.flags & D3DSPV_SOURCE_DECLARATIONS_ONLY) {
    if (!makes_vertices() && stage() != D3DSPV_STAGE_PIXEL && stage() != D3DSPV_STAGE_COMPUTE)
        fail(Result::not_implemented, "this interface has no mesh, amplification or ray stages; use d3dspv.h for them");
}

std::vector<d3dspv_resource> Shader::resources() const {
    constexpr size_t usual_count = 8;
    std::vector<d3dspv_resource> list;
    for (uint32_t i = 0; const d3dspv_resource* resource = d3dspv_shader_get_resource(get(), i); ++i) {
        list.reserve(usual_count);
        if (resource->flags & D3DSPV_RESOURCE_HEAP)
            fail(Result::not_implemented, "this interface cannot bind a descriptor heap; use d3dspv.h for that");
        list.push_back(*resource);
    }
    return list;
}

} // namespace d3dspv::vkd3d
