#include "dxil-spirv-compat/target.h"

#include <array>
#include <bitset>

namespace d3dspv::dxil_spirv {
namespace {

/// The newest feature that this file knows about. A later one is not granted.
constexpr uint32_t known_features = D3DSPV_FEATURE_RAW_ACCESS_CHAINS + 1;

/// A module uses these although its shader could do without them, so they need the caller's word. Every other feature
/// is one that vkd3d-proton requires, or one that it checks for itself by reading the module's capabilities.
constexpr std::array features_by_option = {
    D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION,
    D3DSPV_FEATURE_STORAGE_IMAGE_READ_WITHOUT_FORMAT,
    D3DSPV_FEATURE_BARYCENTRICS,
    D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_QUADS,
    D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR,
    D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE,
    D3DSPV_FEATURE_FLOAT_CONTROLS_2,
    D3DSPV_FEATURE_DENORM_FLUSH_TO_ZERO_FLOAT32,
    D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT16,
    D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT32,
    D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT64,
    D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE,
    D3DSPV_FEATURE_FMA_FLOAT64,
    D3DSPV_FEATURE_TESSELLATION_AND_GEOMETRY_POINT_SIZE,
    D3DSPV_FEATURE_RAY_PRIMITIVE_CULLING,
    D3DSPV_FEATURE_OPACITY_MICROMAP,
    D3DSPV_FEATURE_INVOCATION_REORDER,
    D3DSPV_FEATURE_FLOAT8,
    D3DSPV_FEATURE_FLOAT8_COOPERATIVE_MATRIX,
    D3DSPV_FEATURE_COOPERATIVE_MATRIX_CONVERSIONS,
    D3DSPV_FEATURE_INVOCATION_REORDER_NV,
    D3DSPV_FEATURE_INTEGER_DOT_PRODUCT,
    D3DSPV_FEATURE_SUBGROUP_PARTITIONED,
    D3DSPV_FEATURE_RAW_ACCESS_CHAINS,
    // vkd3d-proton enables none of these, and no option grants them.
    D3DSPV_FEATURE_DEVICE_CLOCK,
    D3DSPV_FEATURE_IMAGE_FLOAT32_ATOMIC_ADD,
    D3DSPV_FEATURE_FLOAT16_VECTOR_ATOMICS,
    D3DSPV_FEATURE_CLUSTER_ACCELERATION_STRUCTURE,
};

} // namespace

/// vkd3d-proton recognises a layer or a viewport that is written before the geometry stage only by the capability
/// ShaderViewportIndexLayerEXT. From Vulkan 1.2, d3dspv would declare the two that replace it.
d3dspv_environment environment_for(const d3dspv_shader_properties& shader, const Settings& settings) {
    const bool writes_index = (shader.traits & (D3DSPV_TRAIT_WRITES_LAYER | D3DSPV_TRAIT_WRITES_VIEWPORT)) ||
                              settings.parameters.contains(D3DSPV_PARAMETER_VIEW_VIEWPORTS);
    return writes_index && (shader.stage == D3DSPV_STAGE_VERTEX || shader.stage == D3DSPV_STAGE_DOMAIN)
               ? D3DSPV_ENVIRONMENT_VULKAN_1_1
               : D3DSPV_ENVIRONMENT_VULKAN_1_3;
}

std::vector<d3dspv_feature> features_for(const d3dspv_shader_properties& shader, const Settings& settings) {
    std::bitset<known_features> granted;
    granted.set();
    for (const d3dspv_feature feature : features_by_option)
        granted.reset(feature);
    for (const auto& [feature, is_granted] : settings.features)
        granted[feature] = is_granted;

    // Vulkan's ray queries come with primitive culling, so the option is only about ray-tracing pipelines.
    if (shader.stage < D3DSPV_STAGE_RAY_GENERATION)
        granted.set(D3DSPV_FEATURE_RAY_PRIMITIVE_CULLING);
    // From model 6.2 a shader can choose a mode for denormals. vkd3d-proton offers that model only if both modes work.
    if (std::pair(shader.model_major, shader.model_minor) >= std::pair(6U, 2U)) {
        granted[D3DSPV_FEATURE_DENORM_FLUSH_TO_ZERO_FLOAT32] = shader.denormals == D3DSPV_DENORMALS_FLUSH;
        granted[D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT32] = shader.denormals == D3DSPV_DENORMALS_PRESERVE;
    }

    std::vector<d3dspv_feature> features;
    features.reserve(known_features);
    for (uint32_t feature = 0; feature < known_features; ++feature) {
        if (granted[feature])
            features.push_back(static_cast<d3dspv_feature>(feature));
    }
    return features;
}

} // namespace d3dspv::dxil_spirv
