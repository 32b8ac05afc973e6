// Includes SPIR-V's enumerants, and defines those that Debian 12's SPIRV-Headers lack.
#pragma once

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp11>

namespace d3dspv::spirv {

inline constexpr auto execution_mode_maximally_reconverges = static_cast<spv::ExecutionMode>(6023);
inline constexpr auto execution_mode_fast_math_default = static_cast<spv::ExecutionMode>(6028);
inline constexpr auto capability_float_controls_2 = static_cast<spv::Capability>(6029);
inline constexpr auto capability_fma = static_cast<spv::Capability>(6030);
inline constexpr auto capability_invocation_reorder = static_cast<spv::Capability>(5388);
inline constexpr auto capability_raw_access_chains = static_cast<spv::Capability>(5414);
inline constexpr auto op_raw_access_chain = static_cast<spv::Op>(5398);
inline constexpr unsigned robustness_per_component = 1;
inline constexpr unsigned robustness_per_element = 2;
inline constexpr auto op_fma = static_cast<spv::Op>(4427);
inline constexpr auto storage_hit_object_attribute = static_cast<spv::StorageClass>(5411);

/// The instructions of SPV_EXT_shader_invocation_reorder.
namespace hit_op {
inline constexpr auto record_from_query = static_cast<spv::Op>(5304);
inline constexpr auto record_miss = static_cast<spv::Op>(5305);
inline constexpr auto ray_flags = static_cast<spv::Op>(5308);
inline constexpr auto set_table_index = static_cast<spv::Op>(5309);
inline constexpr auto type = static_cast<spv::Op>(5313);
inline constexpr auto reorder = static_cast<spv::Op>(5315);
inline constexpr auto trace = static_cast<spv::Op>(5316);
inline constexpr auto record_empty = static_cast<spv::Op>(5318);
inline constexpr auto execute = static_cast<spv::Op>(5319);
inline constexpr auto attributes = static_cast<spv::Op>(5321);
inline constexpr auto hit_kind = static_cast<spv::Op>(5322);
inline constexpr auto primitive_index = static_cast<spv::Op>(5323);
inline constexpr auto geometry_index = static_cast<spv::Op>(5324);
inline constexpr auto instance_id = static_cast<spv::Op>(5325);
inline constexpr auto custom_index = static_cast<spv::Op>(5326);
inline constexpr auto object_origin = static_cast<spv::Op>(5327);
inline constexpr auto object_direction = static_cast<spv::Op>(5328);
inline constexpr auto world_direction = static_cast<spv::Op>(5329);
inline constexpr auto world_origin = static_cast<spv::Op>(5330);
inline constexpr auto object_to_world = static_cast<spv::Op>(5331);
inline constexpr auto world_to_object = static_cast<spv::Op>(5332);
inline constexpr auto t_max = static_cast<spv::Op>(5333);
inline constexpr auto t_min = static_cast<spv::Op>(5347);
inline constexpr auto table_index = static_cast<spv::Op>(5348);
inline constexpr auto record_address = static_cast<spv::Op>(5349);
inline constexpr auto is_empty = static_cast<spv::Op>(5350);
inline constexpr auto is_hit = static_cast<spv::Op>(5351);
inline constexpr auto is_miss = static_cast<spv::Op>(5352);
} // namespace hit_op

// The rest serve the intrinsics of NVAPI and AGS.
inline constexpr auto capability_float8 = static_cast<spv::Capability>(4212);
inline constexpr auto capability_float8_matrix = static_cast<spv::Capability>(4213);
inline constexpr auto capability_half_vector_atomics = static_cast<spv::Capability>(5404);
inline constexpr auto capability_matrix_conversions = static_cast<spv::Capability>(5431);
inline constexpr auto capability_clusters = static_cast<spv::Capability>(5437);
inline constexpr auto capability_cooperative_matrix = static_cast<spv::Capability>(6022);
inline constexpr auto built_in_cluster_id = static_cast<spv::BuiltIn>(5436);
inline constexpr auto op_query_cluster_id = static_cast<spv::Op>(5345);
inline constexpr auto op_hit_cluster_id = static_cast<spv::Op>(5346);
inline constexpr unsigned encoding_e4m3 = 4214;
inline constexpr unsigned encoding_e5m2 = 4215;

/// The instructions of SPV_KHR_cooperative_matrix, and one of SPV_NV_cooperative_matrix2.
namespace matrix_op {
inline constexpr auto type = static_cast<spv::Op>(4456);
inline constexpr auto load = static_cast<spv::Op>(4457);
inline constexpr auto store = static_cast<spv::Op>(4458);
inline constexpr auto multiply_add = static_cast<spv::Op>(4459);
inline constexpr auto length = static_cast<spv::Op>(4460);
inline constexpr auto change_use = static_cast<spv::Op>(5293);
} // namespace matrix_op

/// AllowRecip, AllowContract, AllowReassoc and AllowTransform.
inline constexpr unsigned fast_math_rearranging = 0x70008;
/// NotNaN, NotInf and NSZ.
inline constexpr unsigned fast_math_assuming_finite = 0x7;

} // namespace d3dspv::spirv
