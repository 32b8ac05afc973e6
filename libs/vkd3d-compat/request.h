// A request to compile or scan, and the shader that it is about.
#pragma once

#include "vkd3d-compat/call.h"

#include <optional>

namespace d3dspv::vkd3d {

/// Returns the chain's structure of this type, or null. It is not const, because scans write to their structures.
template <typename Structure>
Structure* find(const CompileInfo& info) {
    for (const void* next = info.link.next; next;) {
        Link<StructureType::compile_info> link;
        std::memcpy(&link, next, sizeof link);
        if (link.type == decltype(Structure::link)::own_type)
            return static_cast<Structure*>(const_cast<void*>(next));
        next = link.next;
    }
    return nullptr;
}

/// Returns the last value that the request gives for an option.
std::optional<uint32_t> option(const CompileInfo& info, OptionName name);

/// As in vkd3d-shader, a module has debug information unless the request strips it.
inline bool wants_debug_info(const CompileInfo& info) {
    return option(info, OptionName::strip_debug).value_or(0) == 0;
}

/// Fails if the request should have a container and that is damaged. Callers expect a different result for that than
/// for damaged code.
void check_container(const CompileInfo& info);

d3dspv_source_info bytecode_of(Call& call, const CompileInfo& info);

class Shader {
public:
    Shader(Call& call, const d3dspv_source_info& source);

    const d3dspv_shader* get() const { return shader_.get(); }
    d3dspv_shader* release() { return shader_.release(); }
    const d3dspv_shader_properties& properties() const { return *d3dspv_shader_get_properties(get()); }
    d3dspv_stage stage() const { return properties().stage; }
    /// Whether it is a vertex, hull, domain or geometry shader.
    bool makes_vertices() const {
        return stage() == D3DSPV_STAGE_VERTEX || stage() == D3DSPV_STAGE_HULL || stage() == D3DSPV_STAGE_DOMAIN ||
               stage() == D3DSPV_STAGE_GEOMETRY;
    }
    bool is_legacy() const { return properties().model_major < 4; }
    /// Whether it was parsed with D3DSPV_SOURCE_DECLARATIONS_ONLY, so that its resources and implied inputs are
    /// unknown.
    bool has_only_declarations() const { return has_only_declarations_ && is_legacy(); }
    /// Returns the resources in the order of the ABI's descriptors, which is also the order of its default bindings.
    std::vector<d3dspv_resource> resources() const;

private:
    std::unique_ptr<d3dspv_shader, void (*)(d3dspv_shader*)> shader_;
    bool has_only_declarations_;
};

} // namespace d3dspv::vkd3d
