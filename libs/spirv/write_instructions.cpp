// Sends each VSIR instruction to the code that writes it. An operation that has no such code fails the build.
#include "spirv/function_writer.h"

namespace d3dspv::spirv {

using spv::Op;

constexpr std::optional<FunctionWriter::Method> FunctionWriter::method_for(vsir::Op op) {
    switch (op) {
    case vsir::Op::extract: return &FunctionWriter::write_extract;
    case vsir::Op::shuffle: return &FunctionWriter::write_shuffle;
    case vsir::Op::umul_high:
    case vsir::Op::smul_high: return &FunctionWriter::write_high_product;
    case vsir::Op::udot_bytes:
    case vsir::Op::sdot_bytes: return &FunctionWriter::write_byte_dot;
    case vsir::Op::ddx_coarse:
    case vsir::Op::ddy_coarse:
    case vsir::Op::ddx_fine:
    case vsir::Op::ddy_fine: return &FunctionWriter::write_derivative;
    case vsir::Op::specialised: return &FunctionWriter::write_specialised;
    case vsir::Op::load_temp:
    case vsir::Op::store_temp:
    case vsir::Op::load_array:
    case vsir::Op::store_array:
    case vsir::Op::atomic_array: return &FunctionWriter::write_variable_access;
    case vsir::Op::load_input:
    case vsir::Op::load_vertex_input:
    case vsir::Op::store_output:
    case vsir::Op::load_output:
    case vsir::Op::store_mesh_output: return &FunctionWriter::write_varying_access;
    case vsir::Op::load_at_centroid:
    case vsir::Op::load_at_sample:
    case vsir::Op::load_at_offset: return &FunctionWriter::write_interpolation;
    case vsir::Op::load_builtin:
    case vsir::Op::load_vertex_system:
    case vsir::Op::store_system:
    case vsir::Op::load_system_output:
    case vsir::Op::store_mesh_system: return &FunctionWriter::write_system_access;
    case vsir::Op::emit_vertex:
    case vsir::Op::end_primitive: return &FunctionWriter::write_stream_operation;
    case vsir::Op::load_constant:
    case vsir::Op::load_element:
    case vsir::Op::store_element:
    case vsir::Op::load_chained:
    case vsir::Op::store_chained: return &FunctionWriter::write_load_or_store;
    case vsir::Op::load_word:
    case vsir::Op::atomic_element:
    case vsir::Op::word_count:
    case vsir::Op::half_count:
    case vsir::Op::load_table_entry:
    case vsir::Op::sample:
    case vsir::Op::gather:
    case vsir::Op::query_lod:
    case vsir::Op::load_texel:
    case vsir::Op::store_texel:
    case vsir::Op::atomic_texel:
    case vsir::Op::image_size:
    case vsir::Op::level_count:
    case vsir::Op::sample_count: return &FunctionWriter::write_resource_access;
    case vsir::Op::is_mapped: return &FunctionWriter::write_is_mapped;
    case vsir::Op::barrier: return &FunctionWriter::write_barrier;
    case vsir::Op::begin_interlock:
    case vsir::Op::end_interlock: return &FunctionWriter::write_interlock;
    case vsir::Op::discard: return &FunctionWriter::write_discard;
    case vsir::Op::is_helper: return &FunctionWriter::write_is_helper;
    case vsir::Op::subgroup_is_first:
    case vsir::Op::subgroup_any:
    case vsir::Op::subgroup_all:
    case vsir::Op::subgroup_all_equal:
    case vsir::Op::subgroup_ballot:
    case vsir::Op::subgroup_read_first:
    case vsir::Op::subgroup_reduce:
    case vsir::Op::subgroup_prefix:
    case vsir::Op::subgroup_match:
    case vsir::Op::subgroup_multi_prefix:
    case vsir::Op::wave_read_lane:
    case vsir::Op::ballot_count:
    case vsir::Op::ballot_prefix:
    case vsir::Op::ballot_first:
    case vsir::Op::ballot_last:
    case vsir::Op::quad_read_lane:
    case vsir::Op::quad_swap: return &FunctionWriter::write_wave_operation;
    case vsir::Op::set_mesh_counts:
    case vsir::Op::dispatch_mesh:
    case vsir::Op::trace_ray:
    case vsir::Op::call_shader:
    case vsir::Op::report_hit:
    case vsir::Op::ignore_hit:
    case vsir::Op::accept_hit:
    case vsir::Op::begin_query:
    case vsir::Op::proceed:
    case vsir::Op::abort_query:
    case vsir::Op::commit_triangle:
    case vsir::Op::commit_procedural:
    case vsir::Op::trace_hit: return &FunctionWriter::write_ray_operation;
    case vsir::Op::ray_state:
    case vsir::Op::query_state:
    case vsir::Op::hit_state: return &FunctionWriter::write_ray_state;
    case vsir::Op::record_miss:
    case vsir::Op::set_table_index:
    case vsir::Op::invoke_hit:
    case vsir::Op::record_query:
    case vsir::Op::get_attributes:
    case vsir::Op::reorder: return &FunctionWriter::write_hit_object_operation;
    case vsir::Op::record_hit: return &FunctionWriter::write_recorded_hit;
    case vsir::Op::read_clock: return &FunctionWriter::write_clock;
    case vsir::Op::load_matrix:
    case vsir::Op::store_matrix:
    case vsir::Op::load_shared_matrix:
    case vsir::Op::store_shared_matrix: return &FunctionWriter::write_matrix_access;
    case vsir::Op::matrix_multiply_add:
    case vsir::Op::matrix_convert:
    case vsir::Op::matrix_combine:
    case vsir::Op::matrix_fill:
    case vsir::Op::matrix_length: return &FunctionWriter::write_matrix_arithmetic;
    case vsir::Op::matrix_extract:
    case vsir::Op::matrix_insert: return &FunctionWriter::write_matrix_element;
    default: return std::nullopt;
    }
}

constexpr bool FunctionWriter::has_right_writers(vsir::Op op) {
    const bool needs_one = info(op).levels.contains(vsir::Level::finalised) && family_of(op) != vsir::Family::value;
    return (direct_instruction_of(op).op != Op::OpNop) + method_for(op).has_value() == (needs_one ? 1 : 0);
}

void FunctionWriter::write_instructions(BlockId block) {
#define VSIR_OP(name, ...)                                                                                             \
    static_assert(has_right_writers(vsir::Op::name),                                                                   \
                  #name " needs one case, in direct_instruction_of() or in method_for(), unless a pass replaces it");
#include "vsir/opcodes.inc"
#undef VSIR_OP
    static constexpr std::array<Method, vsir::op_count> methods = [] {
        std::array<Method, vsir::op_count> table{};
        for (uint32_t i = 0; i < table.size(); ++i)
            table[i] = method_for(static_cast<vsir::Op>(i)).value_or(nullptr);
        return table;
    }();

    const bool has_lines = module_.debug && !module_.debug->lines.lines.empty();
    for (const ValueId value : module_.instructions(block)) {
        if (has_lines) [[unlikely]]
            write_line(value);
        const Instruction& instruction = module_.values[value];
        const DirectInstruction direct = direct_instructions[number(instruction.op)];
        ids_[value] = direct.op == Op::OpNop ? (this->*methods[number(instruction.op)])(instruction)
                                             : write_direct(instruction, direct);
    }
}

/// Core and extended instructions take the same path, because the processor cannot predict which comes next. Asking for
/// a type or a constant emits to another section, so `words` stays valid.
[[gnu::always_inline]] inline Id FunctionWriter::write_direct(const Instruction& instruction,
                                                              DirectInstruction direct) {
    if (direct.op == op_fma) [[unlikely]]
        out_.require(D3DSPV_FEATURE_FMA_FLOAT64);
    const uint32_t first_operand = direct.op == Op::OpExtInst ? 4 : 2;
    out_.uses_glsl_instructions |= direct.op == Op::OpExtInst;
    uint32_t* words = out_.code.start(direct.op, first_operand + instruction.operand_count);
    // In a core instruction, what follows overwrites these two.
    words[first_operand - 2] = Assembler::glsl_instructions;
    words[first_operand - 1] = direct.extended;
    words[0] = result_type(instruction);
    const Id id = words[1] = out_.new_id();
    words += first_operand;
    for (const ValueId operand : module_.list({instruction.first_operand, instruction.operand_count}))
        *words++ = id_of(operand);
    if ((instruction.flags & precision_flags_) && instruction.type.is_float())
        mark_precision(instruction, id);
    return id;
}

void FunctionWriter::mark_precision(const Instruction& instruction, Id id) {
    const vsir::Properties& properties = module_.properties;
    if (instruction.flags & precision_flags_ & vsir::Flags::relaxed)
        out_.decorate(id, spv::Decoration::RelaxedPrecision);
    if (!(instruction.flags & vsir::Flags::precise))
        return;
    if (!properties.has_fast_math_modes) {
        out_.decorate(id, spv::Decoration::NoContraction);
        return;
    }
    // Vulkan requires the no-NaN flags if the device cannot preserve special values in the result or an operand.
    const vsir::Type source = module_.type_of(operand(instruction, 0));
    const bool preserves = properties.float_mode(instruction.type.bits()).preserves_specials &&
                           (!source.is_float() || properties.float_mode(source.bits()).preserves_specials);
    out_.decorate(id, spv::Decoration::FPFastMathMode, preserves ? 0 : fast_math_assuming_finite);
}

} // namespace d3dspv::spirv
