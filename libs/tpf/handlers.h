// The handlers that opcodes.inc names. Each translates the current instruction of the context. Its other arguments come
// from the row of the opcode.
#pragma once

#include "tpf/context.h"

namespace d3dspv::tpf {

// temps.cpp
void declare_temp_count(Context& context);
void declare_indexable_temp(Context& context);
void declare_custom_data(Context& context);

// resources.cpp
void declare_resource(Context& context, vsir::RegisterClass register_class, vsir::ResourceKind kind);
void declare_typed_resource(Context& context, vsir::RegisterClass register_class);
void declare_raw_shared_memory(Context& context);
void declare_structured_shared_memory(Context& context);

// varyings.cpp
void declare_index_range(Context& context);
void translate_evaluation(Context& context, vsir::Op op);

// signatures.cpp
void declare_input(Context& context);
void declare_output(Context& context);

// dispatch.cpp
void ignore_instruction(Context& context);

// hull_phases.cpp
void declare_phase_instances(Context& context);

// properties.cpp
void declare_global_flags(Context& context);
void declare_thread_group(Context& context);
void declare_input_primitive(Context& context);
void declare_output_topology(Context& context);
void declare_max_vertices(Context& context);
void declare_geometry_instances(Context& context);
void declare_input_control_points(Context& context);
void declare_output_control_points(Context& context);
void declare_domain(Context& context);
void declare_partitioning(Context& context);
void declare_tessellator_output(Context& context);

// translate_arithmetic.cpp
void translate_move(Context& context);
void translate_unary(Context& context, vsir::Op op);
void translate_binary(Context& context, vsir::Op op);
void translate_add(Context& context);
void translate_ternary(Context& context, vsir::Op op);
void translate_comparison(Context& context, vsir::Op op);
void translate_swapped_comparison(Context& context, vsir::Op op);
void translate_conversion(Context& context, vsir::Op op, vsir::Scalar result);
void translate_half_conversion(Context& context, vsir::Op op, vsir::Scalar result);
void translate_bitwise(Context& context, vsir::Op op, vsir::Op logical);
void translate_field_extract(Context& context, vsir::Op op);
void translate_field_insert(Context& context);
void translate_dot(Context& context, uint32_t count);
void translate_reciprocal(Context& context);
void translate_integer_mad(Context& context);
void translate_select(Context& context);
void translate_double_move(Context& context);
void translate_double_select(Context& context);
void translate_sincos(Context& context);
void translate_binary_pair(Context& context, vsir::Op first, vsir::Op second);
void translate_carry(Context& context);
void translate_swap(Context& context);

// translate_flow.cpp
void translate_if(Context& context);
void translate_else(Context& context);
void translate_end_if(Context& context);
void translate_loop(Context& context);
void translate_end_loop(Context& context);
void translate_switch(Context& context);
void translate_case(Context& context);
void translate_default(Context& context);
void translate_end_switch(Context& context);
void translate_break(Context& context);
void translate_conditional_break(Context& context);
void translate_continue(Context& context);
void translate_conditional_continue(Context& context);
void translate_ret(Context& context);
void translate_conditional_ret(Context& context);
void translate_discard(Context& context);

// translate_calls.cpp
void declare_call_table(Context& context);
void translate_call(Context& context);

// translate_geometry.cpp
void translate_emit(Context& context);
void translate_cut(Context& context);
void translate_emit_then_cut(Context& context);

// translate_memory.cpp
void translate_buffer_load(Context& context, bool has_structure);
void translate_buffer_store(Context& context, bool has_structure);
void translate_atomic(Context& context, vsir::Atomic atomic);
void translate_counter(Context& context, vsir::Op op);
void translate_buffer_size(Context& context);
void translate_sync(Context& context);

// translate_textures.cpp
void translate_sample(Context& context);
void translate_gather(Context& context);
void translate_lod(Context& context);
void translate_texel_load(Context& context);
void translate_texel_store(Context& context);
void translate_status_check(Context& context);
void translate_dimensions(Context& context);
void translate_sample_info(Context& context);
void translate_sample_position(Context& context);

} // namespace d3dspv::tpf
