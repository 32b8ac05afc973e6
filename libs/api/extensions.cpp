#include "api/extensions.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

namespace d3dspv::api {
namespace {

struct Extension {
    const char* name;
    /// The Vulkan version in which the extension became core.
    Vulkan core;
    Feature first;
    Feature last = first;
};

constexpr Extension all_extensions[] = {
    {"VK_KHR_shader_float16_int8", Vulkan::v1_2, D3DSPV_FEATURE_FLOAT16},
    {"VK_KHR_16bit_storage", Vulkan::v1_1, D3DSPV_FEATURE_STORAGE_BUFFER_16BIT},
    {"VK_KHR_shader_atomic_int64", Vulkan::v1_2, D3DSPV_FEATURE_BUFFER_INT64_ATOMICS,
     D3DSPV_FEATURE_SHARED_INT64_ATOMICS},
    {"VK_EXT_shader_image_atomic_int64", Vulkan::never, D3DSPV_FEATURE_IMAGE_INT64_ATOMICS},
    {"VK_EXT_shader_viewport_index_layer", Vulkan::v1_2, D3DSPV_FEATURE_OUTPUT_VIEWPORT_INDEX,
     D3DSPV_FEATURE_OUTPUT_LAYER},
    {"VK_KHR_shader_draw_parameters", Vulkan::v1_1, D3DSPV_FEATURE_DRAW_PARAMETERS},
    {"VK_EXT_shader_stencil_export", Vulkan::never, D3DSPV_FEATURE_STENCIL_EXPORT},
    {"VK_EXT_shader_demote_to_helper_invocation", Vulkan::v1_3, D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION},
    {"VK_EXT_descriptor_indexing", Vulkan::v1_2, D3DSPV_FEATURE_RUNTIME_DESCRIPTOR_ARRAY},
    {"VK_EXT_descriptor_indexing", Vulkan::v1_2, D3DSPV_FEATURE_UNIFORM_TEXEL_BUFFER_DYNAMIC_INDEXING,
     D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_NON_UNIFORM_INDEXING},
    {"VK_KHR_shader_subgroup_extended_types", Vulkan::v1_2, D3DSPV_FEATURE_SUBGROUP_EXTENDED_TYPES},
    {"VK_KHR_compute_shader_derivatives", Vulkan::never, D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_QUADS,
     D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR},
    {"VK_KHR_maintenance8", Vulkan::never, D3DSPV_FEATURE_MAINTENANCE_8},
    {"VK_EXT_robustness2", Vulkan::never, D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2, D3DSPV_FEATURE_NULL_DESCRIPTOR},
    {"VK_KHR_shader_maximal_reconvergence", Vulkan::never, D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE},
    {"VK_KHR_shader_float_controls", Vulkan::v1_2, D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32,
     D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT64},
    {"VK_KHR_shader_float_controls2", Vulkan::v1_4, D3DSPV_FEATURE_FLOAT_CONTROLS_2},
    {"VK_KHR_shader_float_controls", Vulkan::v1_2, D3DSPV_FEATURE_DENORM_FLUSH_TO_ZERO_FLOAT32,
     D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE},
    {"VK_KHR_shader_fma", Vulkan::never, D3DSPV_FEATURE_FMA_FLOAT64},
    {"VK_KHR_maintenance5", Vulkan::v1_4, D3DSPV_FEATURE_MAINTENANCE_5},
    {"VK_EXT_transform_feedback", Vulkan::never, D3DSPV_FEATURE_TRANSFORM_FEEDBACK, D3DSPV_FEATURE_GEOMETRY_STREAMS},
    {"VK_EXT_fragment_shader_interlock", Vulkan::never, D3DSPV_FEATURE_PIXEL_INTERLOCK,
     D3DSPV_FEATURE_SAMPLE_INTERLOCK},
    {"VK_KHR_fragment_shader_barycentric", Vulkan::never, D3DSPV_FEATURE_BARYCENTRICS},
    {"VK_EXT_conservative_rasterization", Vulkan::never, D3DSPV_FEATURE_FULLY_COVERED},
    {"VK_KHR_fragment_shading_rate", Vulkan::never, D3DSPV_FEATURE_PIPELINE_SHADING_RATE,
     D3DSPV_FEATURE_PRIMITIVE_SHADING_RATE},
    {"VK_KHR_multiview", Vulkan::v1_1, D3DSPV_FEATURE_MULTIVIEW},
    {"VK_KHR_buffer_device_address", Vulkan::v1_2, D3DSPV_FEATURE_BUFFER_DEVICE_ADDRESS},
    {"VK_EXT_mesh_shader", Vulkan::never, D3DSPV_FEATURE_MESH_SHADER, D3DSPV_FEATURE_TASK_SHADER},
    {"VK_KHR_ray_query", Vulkan::never, D3DSPV_FEATURE_RAY_QUERY},
    {"VK_KHR_ray_tracing_pipeline", Vulkan::never, D3DSPV_FEATURE_RAY_TRACING_PIPELINE,
     D3DSPV_FEATURE_RAY_PRIMITIVE_CULLING},
    {"VK_EXT_opacity_micromap", Vulkan::never, D3DSPV_FEATURE_OPACITY_MICROMAP},
    {"VK_EXT_ray_tracing_invocation_reorder", Vulkan::never, D3DSPV_FEATURE_INVOCATION_REORDER},
    {"VK_EXT_shader_atomic_float", Vulkan::never, D3DSPV_FEATURE_IMAGE_FLOAT32_ATOMICS},
    {"VK_KHR_maintenance4", Vulkan::v1_3, D3DSPV_FEATURE_MAINTENANCE_4},
    {"VK_KHR_vulkan_memory_model", Vulkan::v1_2, D3DSPV_FEATURE_MEMORY_MODEL, D3DSPV_FEATURE_MEMORY_MODEL_DEVICE_SCOPE},
    {"VK_KHR_shader_integer_dot_product", Vulkan::v1_3, D3DSPV_FEATURE_INTEGER_DOT_PRODUCT},
    {"VK_NV_shader_subgroup_partitioned", Vulkan::never, D3DSPV_FEATURE_SUBGROUP_PARTITIONED},
    {"VK_NV_raw_access_chains", Vulkan::never, D3DSPV_FEATURE_RAW_ACCESS_CHAINS},
    // These serve the intrinsics of NVAPI and AGS.
    {"VK_KHR_shader_float16_int8", Vulkan::v1_2, D3DSPV_FEATURE_INT8},
    {"VK_KHR_cooperative_matrix", Vulkan::never, D3DSPV_FEATURE_COOPERATIVE_MATRIX},
    {"VK_EXT_shader_float8", Vulkan::never, D3DSPV_FEATURE_FLOAT8, D3DSPV_FEATURE_FLOAT8_COOPERATIVE_MATRIX},
    {"VK_NV_cooperative_matrix2", Vulkan::never, D3DSPV_FEATURE_COOPERATIVE_MATRIX_CONVERSIONS},
    {"VK_KHR_shader_clock", Vulkan::never, D3DSPV_FEATURE_DEVICE_CLOCK},
    {"VK_EXT_shader_atomic_float", Vulkan::never, D3DSPV_FEATURE_IMAGE_FLOAT32_ATOMIC_ADD},
    {"VK_NV_shader_atomic_float16_vector", Vulkan::never, D3DSPV_FEATURE_FLOAT16_VECTOR_ATOMICS},
    {"VK_NV_ray_tracing_invocation_reorder", Vulkan::never, D3DSPV_FEATURE_INVOCATION_REORDER_NV},
    {"VK_NV_cluster_acceleration_structure", Vulkan::never, D3DSPV_FEATURE_CLUSTER_ACCELERATION_STRUCTURE},
};

/// For each feature, bit n says whether row n of the table is for it.
constexpr std::array<uint64_t, feature_count> rows_of_features = [] {
    std::array<uint64_t, feature_count> rows{};
    for (size_t row = 0; row < std::size(all_extensions); ++row) {
        for (uint32_t feature = all_extensions[row].first; feature <= all_extensions[row].last; ++feature)
            rows[feature] |= uint64_t{1} << row;
    }
    return rows;
}();

} // namespace

std::vector<const char*> extensions_for(std::span<const d3dspv_feature> features, Vulkan version) {
    std::vector<const char*> names;
    for (const d3dspv_feature feature : features) {
        for (uint64_t rows = rows_of_features[feature]; rows != 0; rows &= rows - 1) {
            const Extension& extension = all_extensions[std::countr_zero(rows)];
            if (version < extension.core &&
                std::find(names.begin(), names.end(), std::string_view(extension.name)) == names.end())
                names.push_back(extension.name);
        }
    }
    return names;
}

} // namespace d3dspv::api
