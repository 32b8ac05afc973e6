#include "d3dasm/system_values.h"

#include "d3dasm/letters.h"

namespace d3dspv::d3dasm {
namespace {

using container::SignatureElement;
using container::SystemName;
using enum container::ComponentType;

/// These are in the order of names::system_values, starting at 1.
constexpr auto system_values = std::to_array<SignatureElement>({
    {"SV_Position", 0, SystemName::position, f32},
    {"SV_ClipDistance", 0, SystemName::clip_distance, f32},
    {"SV_CullDistance", 0, SystemName::cull_distance, f32},
    {"SV_RenderTargetArrayIndex", 0, SystemName::render_target_array_index, u32},
    {"SV_ViewportArrayIndex", 0, SystemName::viewport_array_index, u32},
    {"SV_VertexID", 0, SystemName::vertex_id, u32},
    {"SV_PrimitiveID", 0, SystemName::primitive_id, u32},
    {"SV_InstanceID", 0, SystemName::instance_id, u32},
    {"SV_IsFrontFace", 0, SystemName::is_front_face, u32},
    {"SV_SampleIndex", 0, SystemName::sample_index, u32},
    {"SV_TessFactor", 0, SystemName::quad_edge_factor, f32},
    {"SV_TessFactor", 1, SystemName::quad_edge_factor, f32},
    {"SV_TessFactor", 2, SystemName::quad_edge_factor, f32},
    {"SV_TessFactor", 3, SystemName::quad_edge_factor, f32},
    {"SV_InsideTessFactor", 0, SystemName::quad_inside_factor, f32},
    {"SV_InsideTessFactor", 1, SystemName::quad_inside_factor, f32},
    {"SV_TessFactor", 0, SystemName::triangle_edge_factor, f32},
    {"SV_TessFactor", 1, SystemName::triangle_edge_factor, f32},
    {"SV_TessFactor", 2, SystemName::triangle_edge_factor, f32},
    {"SV_InsideTessFactor", 0, SystemName::triangle_inside_factor, f32},
    {"SV_TessFactor", 1, SystemName::line_detail_factor, f32},
    {"SV_TessFactor", 0, SystemName::line_density_factor, f32},
});

struct PixelOutput {
    tpf::RegisterType type;
    std::string_view semantic;
    SystemName name;
    container::ComponentType component_type;
};

constexpr auto pixel_outputs = std::to_array<PixelOutput>({
    {tpf::RegisterType::depth, "SV_Depth", SystemName::depth, f32},
    {tpf::RegisterType::depth_greater_equal, "SV_DepthGreaterEqual", SystemName::depth_greater_equal, f32},
    {tpf::RegisterType::depth_less_equal, "SV_DepthLessEqual", SystemName::depth_less_equal, f32},
    {tpf::RegisterType::output_coverage, "SV_Coverage", SystemName::coverage, u32},
    {tpf::RegisterType::stencil_ref, "SV_StencilRef", SystemName::stencil_ref, u32},
});

} // namespace

std::optional<SignatureElement> element_of_system_value(uint32_t value) {
    if (value == 0 || value > system_values.size())
        return std::nullopt;
    return system_values[value - 1];
}

std::optional<SignatureElement> element_of_output(tpf::RegisterType type) {
    for (const PixelOutput& output : pixel_outputs) {
        if (output.type == type)
            return SignatureElement{output.semantic, 0, SystemName::none, output.component_type,
                                    container::no_register};
    }
    return std::nullopt;
}

SystemName pixel_output_name(std::string_view semantic) {
    for (const PixelOutput& output : pixel_outputs) {
        if (equal_ignoring_case(output.semantic, semantic))
            return output.name;
    }
    return equal_ignoring_case(semantic, target_semantic) ? SystemName::target : SystemName::none;
}

} // namespace d3dspv::d3dasm
