/* The values, sizes and offsets that callers of dxil-spirv's interface are compiled with. None of them may change. */
#include "dxil_spirv_c.h"

#include <stdint.h>

#define IS(name, value) _Static_assert(DXIL_SPV_##name == (value), #name)
#define AT(member, offset) (offsetof(Checked, member) == (offset))
#define LAYOUT(name, size, members)                                                                                    \
    {                                                                                                                  \
        typedef dxil_spv_##name Checked;                                                                               \
        _Static_assert(sizeof(Checked) == (size) && (members), #name);                                                 \
    }

/* clang-format off */
IS(SUCCESS, 0); IS(ERROR_OUT_OF_MEMORY, -1); IS(ERROR_GENERIC, -2); IS(ERROR_UNSUPPORTED_FEATURE, -3);
IS(ERROR_PARSER, -4); IS(ERROR_FAILED_VALIDATION, -5); IS(ERROR_INVALID_ARGUMENT, -6); IS(ERROR_NO_DATA, -7);
IS(LOG_LEVEL_DEBUG, 0); IS(LOG_LEVEL_WARN, 1); IS(LOG_LEVEL_ERROR, 2); IS(STAGE_UNKNOWN, 0); IS(STAGE_VERTEX, 1);
IS(STAGE_HULL, 2); IS(STAGE_DOMAIN, 3); IS(STAGE_GEOMETRY, 4); IS(STAGE_PIXEL, 5); IS(STAGE_COMPUTE, 6);
IS(STAGE_INTERSECTION, 7); IS(STAGE_CLOSEST_HIT, 8); IS(STAGE_MISS, 9); IS(STAGE_ANY_HIT, 10);
IS(STAGE_RAY_GENERATION, 11); IS(STAGE_CALLABLE, 12); IS(STAGE_AMPLIFICATION, 13); IS(STAGE_MESH, 14);
IS(SHADER_FEATURE_NATIVE_16BIT_OPERATIONS, 0); IS(SHADER_STAGE_IO_NONE, 0); IS(SHADER_STAGE_IO_PER_PRIMITIVE, 1);
IS(RESOURCE_KIND_INVALID, 0); IS(RESOURCE_KIND_TEXTURE_1D, 1); IS(RESOURCE_KIND_TEXTURE_2D, 2);
IS(RESOURCE_KIND_TEXTURE_2DMS, 3); IS(RESOURCE_KIND_TEXTURE_3D, 4); IS(RESOURCE_KIND_TEXTURE_CUBE, 5);
IS(RESOURCE_KIND_TEXTURE_1D_ARRAY, 6); IS(RESOURCE_KIND_TEXTURE_2D_ARRAY, 7);
IS(RESOURCE_KIND_TEXTURE_2D_MS_ARRAY, 8); IS(RESOURCE_KIND_TEXTURE_CUBE_ARRAY, 9);
IS(RESOURCE_KIND_TYPED_BUFFER, 10); IS(RESOURCE_KIND_RAW_BUFFER, 11); IS(RESOURCE_KIND_STRUCTURED_BUFFER, 12);
IS(RESOURCE_KIND_CONSTANT_BUFFER, 13); IS(RESOURCE_KIND_SAMPLER, 14); IS(RESOURCE_KIND_TBUFFER, 15);
IS(RESOURCE_KIND_RT_ACCELERATION_STRUCTURE, 16); IS(RESOURCE_KIND_FEEDBACK_TEXTURE_2D, 17);
IS(RESOURCE_KIND_FEEDBACK_TEXTURE_2D_ARRAY, 18); IS(RESOURCE_CLASS_SRV, 0); IS(RESOURCE_CLASS_UAV, 1);
IS(RESOURCE_CLASS_CBV, 2); IS(RESOURCE_CLASS_SAMPLER, 3); IS(VULKAN_DESCRIPTOR_TYPE_IDENTITY, 0);
IS(VULKAN_DESCRIPTOR_TYPE_SSBO, 1); IS(VULKAN_DESCRIPTOR_TYPE_TEXEL_BUFFER, 2);
IS(VULKAN_DESCRIPTOR_TYPE_BUFFER_DEVICE_ADDRESS, 3); IS(VULKAN_DESCRIPTOR_TYPE_UBO, 4);
IS(VULKAN_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, 5); IS(META_DESCRIPTOR_RESOURCE_DESCRIPTOR_HEAP_SIZE, 0);
IS(META_DESCRIPTOR_RAW_DESCRIPTOR_HEAP_VIEW, 1); IS(META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_OFFSETS, 2);
IS(META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_MASK, 3); IS(META_DESCRIPTOR_KIND_INVALID, 0);
IS(META_DESCRIPTOR_KIND_PUSH_CONSTANT, 1); IS(META_DESCRIPTOR_KIND_PUSH_BDA, 2);
IS(META_DESCRIPTOR_KIND_UBO_CONTAINING_CONSTANT, 3); IS(META_DESCRIPTOR_KIND_UBO_CONTAINING_BDA, 4);
IS(META_DESCRIPTOR_KIND_READONLY_SSBO, 5); IS(RDAT_SUBOBJECT_KIND_STATE_OBJECT_CONFIG, 0);
IS(RDAT_SUBOBJECT_KIND_GLOBAL_ROOT_SIGNATURE, 1); IS(RDAT_SUBOBJECT_KIND_LOCAL_ROOT_SIGNATURE, 2);
IS(RDAT_SUBOBJECT_KIND_SUBOBJECT_TO_EXPORTS_ASSOCIATION, 8); IS(RDAT_SUBOBJECT_KIND_RAYTRACING_SHADER_CONFIG, 9);
IS(RDAT_SUBOBJECT_KIND_RAYTRACING_PIPELINE_CONFIG, 10); IS(RDAT_SUBOBJECT_KIND_HIT_GROUP, 11);
IS(RDAT_SUBOBJECT_KIND_RAYTRACING_PIPELINE_CONFIG1, 12); IS(HIT_GROUP_TYPE_TRIANGLE, 0);
IS(HIT_GROUP_TYPE_PROCEDURAL, 1); IS(NODE_LAUNCH_TYPE_INVALID, 0); IS(NODE_LAUNCH_TYPE_BROADCASTING, 1);
IS(NODE_LAUNCH_TYPE_COALESCING, 2); IS(NODE_LAUNCH_TYPE_THREAD, 3); IS(OPTION_INVALID, 0);
IS(OPTION_SHADER_DEMOTE_TO_HELPER, 1); IS(OPTION_DUAL_SOURCE_BLENDING, 2); IS(OPTION_OUTPUT_SWIZZLE, 3);
IS(OPTION_RASTERIZER_SAMPLE_COUNT, 4); IS(OPTION_ROOT_CONSTANT_INLINE_UNIFORM_BLOCK, 5);
IS(OPTION_BINDLESS_CBV_SSBO_EMULATION, 6); IS(OPTION_PHYSICAL_STORAGE_BUFFER, 7);
IS(OPTION_SBT_DESCRIPTOR_SIZE_LOG2, 8); IS(OPTION_SSBO_ALIGNMENT, 9); IS(OPTION_TYPED_UAV_READ_WITHOUT_FORMAT, 10);
IS(OPTION_SHADER_SOURCE_FILE, 11); IS(OPTION_BINDLESS_TYPED_BUFFER_OFFSETS, 12);
IS(OPTION_BINDLESS_OFFSET_BUFFER_LAYOUT, 13); IS(OPTION_STORAGE_INPUT_OUTPUT_16BIT, 14);
IS(OPTION_DESCRIPTOR_QA, 15); IS(OPTION_MIN_PRECISION_NATIVE_16BIT, 16); IS(OPTION_SHADER_I8_DOT, 17);
IS(OPTION_SHADER_RAY_TRACING_PRIMITIVE_CULLING, 18); IS(OPTION_INVARIANT_POSITION, 19);
IS(OPTION_SCALAR_BLOCK_LAYOUT, 20); IS(OPTION_BARYCENTRIC_KHR, 21); IS(OPTION_ROBUST_PHYSICAL_CBV_LOAD, 22);
IS(OPTION_ARITHMETIC_RELAXED_PRECISION, 23); IS(OPTION_PHYSICAL_ADDRESS_DESCRIPTOR_INDEXING, 24);
IS(OPTION_FORCE_SUBGROUP_SIZE, 25); IS(OPTION_DENORM_PRESERVE_SUPPORT, 26);
IS(OPTION_STRICT_HELPER_LANE_WAVE_OPS, 27); IS(OPTION_SUBGROUP_PARTITIONED_NV, 28);
IS(OPTION_DEAD_CODE_ELIMINATE, 29); IS(OPTION_PRECISE_CONTROL, 30); IS(OPTION_SAMPLE_GRAD_OPTIMIZATION_CONTROL, 31);
IS(OPTION_OPACITY_MICROMAP, 32); IS(OPTION_BRANCH_CONTROL, 33); IS(OPTION_SUBGROUP_PROPERTIES, 34);
IS(OPTION_DESCRIPTOR_HEAP_ROBUSTNESS, 35); IS(OPTION_COMPUTE_SHADER_DERIVATIVES_NV, 36);
IS(OPTION_QUAD_CONTROL_RECONVERGENCE, 37); IS(OPTION_RAW_ACCESS_CHAINS_NV, 38); IS(OPTION_DRIVER_VERSION, 39);
IS(OPTION_COMPUTE_SHADER_DERIVATIVES, 40); IS(OPTION_INSTRUCTION_INSTRUMENTATION, 41); IS(OPTION_SHADER_QUIRK, 42);
IS(OPTION_EXTENDED_ROBUSTNESS, 43); IS(OPTION_MAX_TESS_FACTOR, 44); IS(OPTION_VULKAN_MEMORY_MODEL, 45);
IS(OPTION_FLOAT8_SUPPORT, 46); IS(OPTION_NVAPI, 47); IS(OPTION_EXTENDED_NON_SEMANTIC, 48);
IS(OPTION_VIEW_INSTANCING, 49); IS(OPTION_MIXED_FLOAT_DOT_PRODUCT, 50);
IS(OPTION_COMPUTE_SHADER_DERIVATIVES_QUAD, 51); IS(OPTION_SSBO_ADDRESSING_BEHAVIOR, 52);
IS(OPTION_FLOAT_CONTROLS_2, 53); IS(SHADER_QUIRK_NONE, 0);
IS(SHADER_QUIRK_FORCE_DEVICE_MEMORY_BARRIERS_THREAD_GROUP_COHERENCE, 1);
IS(SHADER_QUIRK_ASSUME_BROKEN_SUB_8x8_CUBE_MIPS, 2); IS(SHADER_QUIRK_ROBUST_PHYSICAL_CBV_FORWARDING, 3);
IS(SHADER_QUIRK_MESH_OUTPUTS_ROBUSTNESS, 4); IS(SHADER_QUIRK_AGGRESSIVE_NONUNIFORM, 5);
IS(SHADER_QUIRK_ROBUST_PHYSICAL_CBV, 6); IS(SHADER_QUIRK_PROMOTE_GROUP_TO_DEVICE_MEMORY_BARRIER, 7);
IS(SHADER_QUIRK_GROUP_SHARED_AUTO_BARRIER, 8); IS(SHADER_QUIRK_FIXUP_LOOP_HEADER_UNDEF_PHIS, 9);
IS(SHADER_QUIRK_FIXUP_RSQRT_INF_NAN, 10); IS(SHADER_QUIRK_IGNORE_PRIMITIVE_SHADING_RATE, 11);
IS(SHADER_QUIRK_ROBUST_COMPUTE_QUAD_BROADCAST, 12); IS(SHADER_QUIRK_PRECISE_FMA, 13);
IS(SHADER_QUIRK_CLAMP_WAVE_SIZE_TO_THREAD_GROUP_32, 14);
IS(SHADER_QUIRK_NON_SEMANTIC_SIGNAL_CONCURRENT_WORKGROUP, 15); IS(SHADER_QUIRK_FORCE_NONUNIFORM, 16);
IS(INSTRUCTION_INSTRUMENTATION_TYPE_FULL_NAN_INF, 0);
IS(INSTRUCTION_INSTRUMENTATION_TYPE_EXTERNALLY_VISIBLE_WRITE_NAN_INF, 1);
IS(INSTRUCTION_INSTRUMENTATION_TYPE_FLUSH_NAN_TO_ZERO, 2); IS(INSTRUCTION_INSTRUMENTATION_TYPE_EXPECT_ASSUME, 3);
IS(INSTRUCTION_INSTRUMENTATION_TYPE_BUFFER_SYNCHRONIZATION_VALIDATION, 4);

#if UINTPTR_MAX == UINT64_MAX
void check_layouts(void) {
    LAYOUT(compiled_spirv, 16, AT(data, 0) && AT(size, 8));
    LAYOUT(d3d_vertex_input, 24, AT(semantic, 0) && AT(semantic_index, 8) && AT(start_row, 12) && AT(rows, 16));
    LAYOUT(vulkan_vertex_input, 4, AT(location, 0));
    LAYOUT(d3d_stream_output, 16, AT(semantic, 0) && AT(semantic_index, 8));
    LAYOUT(vulkan_stream_output, 16, AT(offset, 0) && AT(stride, 4) && AT(buffer_index, 8) && AT(enable, 12));
    LAYOUT(d3d_shader_stage_io, 24, AT(semantic, 0) && AT(semantic_index, 8) && AT(start_row, 12) && AT(rows, 16));
    LAYOUT(vulkan_shader_stage_io, 12, AT(location, 0) && AT(component, 4) && AT(flags, 8));
    LAYOUT(d3d_binding, 28, AT(stage, 0) && AT(kind, 4) && AT(resource_index, 8) && AT(register_space, 12) &&
        AT(register_index, 16) && AT(range_size, 20) && AT(alignment, 24));
    LAYOUT(uav_d3d_binding, 32, AT(d3d_binding, 0) && AT(has_counter, 28));
    LAYOUT(vulkan_binding, 24, AT(set, 0) && AT(binding, 4) && AT(root_constant_index, 8) &&
        AT(input_attachment_index, 8) && AT(bindless, 12) && AT(bindless.use_heap, 16) && AT(descriptor_type, 20));
    LAYOUT(srv_vulkan_binding, 48, AT(buffer_binding, 0) && AT(offset_binding, 24));
    LAYOUT(uav_vulkan_binding, 72, AT(buffer_binding, 0) && AT(counter_binding, 24) && AT(offset_binding, 48));
    LAYOUT(push_constant_mapping, 4, AT(offset_in_words, 0));
    LAYOUT(cbv_vulkan_binding, 28, AT(vulkan, 0) && AT(push_constant, 24));
    LAYOUT(rdat_subobject, 64, AT(kind, 0) && AT(subobject_name, 8) && AT(hit_group_type, 16) && AT(exports, 24) &&
        AT(num_exports, 32) && AT(args, 36) && AT(payload, 48) && AT(payload_size, 56));
    LAYOUT(node_input_data, 120, AT(node_id, 0) && AT(payload_stride, 8) && AT(launch_type, 12) &&
        AT(node_array_index, 16) && AT(dispatch_grid_offset, 20) && AT(dispatch_grid_type_bits, 24) &&
        AT(dispatch_grid_components, 28) && AT(broadcast_grid, 32) && AT(thread_group_size_spec_id, 44) &&
        AT(max_broadcast_grid_spec_id, 56) && AT(recursion_factor, 68) && AT(coalesce_factor, 72) &&
        AT(node_share_input_id, 80) && AT(node_share_input_array_index, 88) &&
        AT(local_root_arguments_table_index, 92) && AT(is_indirect_bda_stride_program_entry_spec_id, 96) &&
        AT(is_entry_point_spec_id, 100) && AT(dispatch_grid_is_upper_bound_spec_id, 104) &&
        AT(is_static_broadcast_node_spec_id, 108) && AT(dispatch_grid_is_upper_bound, 112) &&
        AT(node_track_rw_input_sharing, 113) && AT(is_program_entry, 114));
    LAYOUT(node_output_data, 32, AT(node_id, 0) && AT(node_array_index, 8) && AT(node_array_size, 12) &&
        AT(node_index_spec_constant_id, 16) && AT(max_records, 20) && AT(sparse_array, 24));
    LAYOUT(option_base, 4, AT(type, 0));
    LAYOUT(option_shader_demote_to_helper, 8, AT(supported, 4));
    LAYOUT(option_dual_source_blending, 8, AT(enabled, 4));
    LAYOUT(option_output_swizzle, 24, AT(swizzles, 8) && AT(swizzle_count, 16));
    LAYOUT(option_rasterizer_sample_count, 12, AT(sample_count, 4) && AT(spec_constant, 8));
    LAYOUT(option_root_constant_inline_uniform_block, 16, AT(desc_set, 4) && AT(binding, 8) && AT(enable, 12));
    LAYOUT(option_bindless_cbv_ssbo_emulation, 8, AT(enable, 4));
    LAYOUT(option_physical_storage_buffer, 8, AT(enable, 4));
    LAYOUT(option_sbt_descriptor_size_log2, 12, AT(size_log2_srv_uav_cbv, 4) && AT(size_log2_sampler, 8));
    LAYOUT(option_ssbo_alignment, 8, AT(alignment, 4));
    LAYOUT(option_typed_uav_read_without_format, 8, AT(supported, 4));
    LAYOUT(option_shader_source_file, 16, AT(name, 8));
    LAYOUT(option_bindless_typed_buffer_offsets, 8, AT(enable, 4));
    LAYOUT(option_bindless_offset_buffer_layout, 16, AT(untyped_offset, 4) && AT(typed_offset, 8) &&
        AT(stride, 12));
    LAYOUT(option_storage_input_output_16bit, 8, AT(supported, 4));
    LAYOUT(option_descriptor_qa, 40, AT(enabled, 4) && AT(version, 8) && AT(global_desc_set, 12) &&
        AT(global_binding, 16) && AT(heap_desc_set, 20) && AT(heap_binding, 24) && AT(shader_hash, 32));
    LAYOUT(option_min_precision_native_16bit, 8, AT(enabled, 4));
    LAYOUT(option_shader_i8_dot, 8, AT(supported, 4));
    LAYOUT(option_shader_ray_tracing_primitive_culling, 8, AT(supported, 4));
    LAYOUT(option_invariant_position, 8, AT(enabled, 4));
    LAYOUT(option_scalar_block_layout, 8, AT(supported, 4) && AT(supports_per_component_robustness, 5));
    LAYOUT(option_barycentric_khr, 8, AT(supported, 4));
    LAYOUT(option_robust_physical_cbv_load, 8, AT(enabled, 4));
    LAYOUT(option_arithmetic_relaxed_precision, 8, AT(enabled, 4));
    LAYOUT(option_physical_address_descriptor_indexing, 12, AT(element_stride, 4) && AT(element_offset, 8));
    LAYOUT(option_force_subgroup_size, 12, AT(forced_value, 4) && AT(wave_size_enable, 8));
    LAYOUT(option_denorm_preserve_support, 8, AT(supports_float16_denorm_preserve, 4) &&
        AT(supports_float64_denorm_preserve, 5));
    LAYOUT(option_strict_helper_lane_wave_ops, 8, AT(enable, 4));
    LAYOUT(option_subgroup_partitioned_nv, 8, AT(supported, 4));
    LAYOUT(option_dead_code_eliminate, 8, AT(enabled, 4));
    LAYOUT(option_precise_control, 8, AT(force_precise, 4) && AT(propagate_precise, 5));
    LAYOUT(option_sample_grad_optimization_control, 8, AT(enabled, 4) && AT(assume_uniform_scale, 5));
    LAYOUT(option_opacity_micromap, 8, AT(trace_ray_enabled, 4) &&
        AT(ray_query_force_omm_execution_mode_in_legacy_sm, 5));
    LAYOUT(option_branch_control, 12, AT(use_shader_metadata, 4) && AT(force_unroll, 5) && AT(force_loop, 6) &&
        AT(force_flatten, 7) && AT(force_branch, 8));
    LAYOUT(option_subgroup_properties, 12, AT(minimum_size, 4) && AT(maximum_size, 8));
    LAYOUT(option_descriptor_heap_robustness, 8, AT(enabled, 4));
    LAYOUT(option_compute_shader_derivatives_nv, 8, AT(supported, 4));
    LAYOUT(option_quad_control_reconvergence, 8, AT(supports_quad_control, 4) &&
        AT(supports_maximal_reconvergence, 5) && AT(force_maximal_reconvergence, 6));
    LAYOUT(option_raw_access_chains_nv, 8, AT(supported, 4));
    LAYOUT(option_driver_version, 12, AT(driver_id, 4) && AT(driver_version, 8));
    LAYOUT(option_compute_shader_derivatives, 8, AT(supports_nv, 4) && AT(supports_khr, 5));
    LAYOUT(option_instruction_instrumentation, 48, AT(enabled, 4) && AT(version, 8) && AT(control_desc_set, 12) &&
        AT(control_binding, 16) && AT(payload_desc_set, 20) && AT(payload_binding, 24) && AT(shader_hash, 32) &&
        AT(type, 40));
    LAYOUT(option_shader_quirk, 8, AT(quirk, 4));
    LAYOUT(option_extended_robustness, 8, AT(robust_group_shared, 4) && AT(robust_alloca, 5) &&
        AT(robust_constant_lut, 6));
    LAYOUT(option_max_tess_factor, 8, AT(max_tess_factor, 4));
    LAYOUT(option_vulkan_memory_model, 8, AT(enabled, 4));
    LAYOUT(option_float8_support, 8, AT(wmma_fp8, 4) && AT(nv_cooperative_matrix2_conversions, 5));
    LAYOUT(option_nvapi, 16, AT(enabled, 4) && AT(register_index, 8) && AT(register_space, 12));
    LAYOUT(option_extended_non_semantic, 8, AT(enabled, 4));
    LAYOUT(option_view_instancing, 16, AT(enabled, 4) && AT(last_pre_rasterization_stage, 5) &&
        AT(view_index_to_view_instance_spec_id, 8) && AT(view_instance_to_viewport_spec_id, 12));
    LAYOUT(option_mixed_float_dot_product, 12, AT(fp16_fp16_fp32, 4) && AT(reserved, 5));
    LAYOUT(option_compute_shader_derivatives_quad, 8, AT(supports_quad, 4));
    LAYOUT(option_ssbo_addressing_behavior, 8, AT(ssbo_wraps, 4) && AT(raw_access_chain_wraps, 5));
    LAYOUT(options_float_controls_2, 8, AT(supported, 4));
}
#endif
/* clang-format on */
