#include "base/error.h"
#include "spirv/function_writer.h"
#include "spirv/twins.h"

namespace d3dspv::spirv {

using spv::Op;

Id FunctionWriter::write_constant(ValueId value) {
    const Instruction& constant = module_.values[value];
    if (!constant.is_constant() && constant.op != vsir::Op::undefined)
        malformed("a result of {} is used before it is defined", info(constant.op).name);
    if (constant.op == vsir::Op::constant && constant.type == vsir::u32)
        return ids_[value] = out_.uint(constant.immediate);

    std::array<uint32_t, 6> words = {result_type(constant)};
    for (uint32_t i = 0; i < constant.operand_count; ++i)
        words[2 + i] = operand_id(constant, i);
    const Id id = words[1] = ids_[value] = out_.new_id();
    if (constant.op == vsir::Op::constant_vector)
        out_.globals.emit_list(Op::OpConstantComposite, std::span(words).first(2U + constant.operand_count));
    else if (constant.op == vsir::Op::undefined)
        out_.globals.emit(Op::OpUndef, words[0], id);
    else if (constant.type.is_bool())
        out_.globals.emit(constant.immediate ? Op::OpConstantTrue : Op::OpConstantFalse, words[0], id);
    else if (constant.type.bits() == 64)
        out_.globals.emit(Op::OpConstant, words[0], id, constant.immediate, constant.constant_bits() >> 32);
    else
        out_.globals.emit(Op::OpConstant, words[0], id, constant.immediate);
    return id;
}

void FunctionWriter::write_instructions(BlockId block) {
    for (const ValueId value : module_.instructions(block)) {
        const Instruction& instruction = module_.values[value];
        const Twin twin = twins[number(instruction.op)];
        ids_[value] = twin.op == Op::OpNop       ? write_special(instruction)
                      : twin.op == Op::OpExtInst ? write_extended(instruction, twin.extended)
                                                 : write_twin(instruction, twin.op);
    }
}

/// Types and constants go to another section, so asking for them does not move these words.
[[gnu::always_inline]] inline void FunctionWriter::write_operands(const Instruction& instruction, uint32_t* word) {
    for (const ValueId operand : module_.list({instruction.first_operand, instruction.operand_count}))
        *word++ = id_of(operand);
}

[[gnu::always_inline]] inline Id FunctionWriter::write_twin(const Instruction& instruction, Op op) {
    uint32_t* words = out_.code.start(op, 2U + instruction.operand_count);
    words[0] = result_type(instruction);
    const Id id = words[1] = out_.new_id();
    write_operands(instruction, words + 2);
    // Drivers otherwise take a conversion to a narrower float and back for a copy, and lose the rounding.
    if (((instruction.flags & vsir::Flags::precise) || op == Op::OpFConvert) && instruction.type.is_float())
        mark_exact(instruction, id);
    return id;
}

Id FunctionWriter::write_extended(const Instruction& instruction, GLSLstd450 function) {
    const bool is_double_fma = function == GLSLstd450Fma && instruction.type.bits() == 64;
    if (is_double_fma && out_.target().lists(D3DSPV_FEATURE_FMA_FLOAT64)) {
        out_.require(D3DSPV_FEATURE_FMA_FLOAT64);
        Instruction exact = instruction;
        exact.flags |= vsir::Flags::precise;
        return write_twin(exact, op_fma);
    }
    uint32_t* words = out_.code.start(Op::OpExtInst, 4U + instruction.operand_count);
    words[0] = result_type(instruction);
    const Id id = words[1] = out_.new_id();
    words[2] = Assembler::glsl_instructions;
    words[3] = function;
    write_operands(instruction, words + 4);
    if (is_double_fma)
        out_.note_unkept(D3DSPV_RULE_FUSED_DOUBLES);
    if (is_double_fma || ((instruction.flags & vsir::Flags::precise) && instruction.type.is_float()))
        mark_exact(instruction, id);
    return id;
}

void FunctionWriter::mark_exact(const Instruction& instruction, Id id) {
    const Target& target = out_.target();
    if (!uses_fast_math_modes(target)) {
        out_.decorate(id, spv::Decoration::NoContraction);
        return;
    }
    // Vulkan wants finite values assumed if the device cannot preserve the others in the result or in an operand.
    const vsir::Type source = module_.type_of(operand(instruction, 0));
    const bool preserves = target.preserves_specials(instruction.type.bits()) &&
                           (!source.is_float() || target.preserves_specials(source.bits()));
    out_.decorate(id, spv::Decoration::FPFastMathMode, preserves ? 0 : fast_math_assuming_finite);
}

Id FunctionWriter::write_special(const Instruction& instruction) {
    if (instruction.op >= vsir::Op::set_mesh_counts)
        return write_ray_operation(instruction);
    switch (instruction.op) {
    case vsir::Op::extract: {
        const Id type = result_type(instruction);
        return out_.compute(Op::OpCompositeExtract, type, operand_id(instruction, 0), instruction.immediate);
    }
    case vsir::Op::shuffle: return write_shuffle(instruction);
    case vsir::Op::umul_high:
    case vsir::Op::smul_high: return write_high_product(instruction);
    case vsir::Op::ddx_coarse: return write_derivative(instruction, Op::OpDPdxCoarse);
    case vsir::Op::ddy_coarse: return write_derivative(instruction, Op::OpDPdyCoarse);
    case vsir::Op::ddx_fine: return write_derivative(instruction, Op::OpDPdxFine);
    case vsir::Op::ddy_fine: return write_derivative(instruction, Op::OpDPdyFine);
    case vsir::Op::barrier: write_barrier(instruction.immediate); return 0;
    case vsir::Op::discard:
        out_.require(D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION);
        out_.code.emit(Op::OpDemoteToHelperInvocation);
        return 0;
    case vsir::Op::emit_vertex:
    case vsir::Op::end_primitive: write_stream_operation(instruction); return 0;
    case vsir::Op::begin_interlock: write_interlock_start(); return 0;
    case vsir::Op::end_interlock: out_.code.emit(Op::OpEndInvocationInterlockEXT); return 0;
    case vsir::Op::is_mapped: return write_is_mapped(instruction);
    case vsir::Op::specialised:
        return out_.specialisation_constant(instruction.type, module_.values[operand(instruction, 0)].immediate,
                                            module_.values[operand(instruction, 1)].immediate);
    case vsir::Op::is_helper: return write_is_helper();
    default: break;
    }
    switch (info(instruction.op).subject) {
    case vsir::Immediate::temp:
    case vsir::Immediate::array: return write_variable_access(instruction);
    case vsir::Immediate::varying: return write_varying_access(instruction);
    case vsir::Immediate::system_value: return write_system_access(instruction);
    case vsir::Immediate::resource: return write_resource_access(instruction);
    default: return write_wave_operation(instruction);
    }
}

Id FunctionWriter::write_shuffle(const Instruction& instruction) {
    uint32_t* word = out_.code.start(Op::OpVectorShuffle, 4 + instruction.type.count());
    *word++ = result_type(instruction);
    const Id id = *word++ = out_.new_id();
    *word++ = operand_id(instruction, 0);
    *word++ = operand_id(instruction, 1);
    for (uint32_t i = 0; i < instruction.type.count(); ++i)
        *word++ = instruction.immediate >> (8 * i) & 0xff;
    return id;
}

Id FunctionWriter::write_high_product(const Instruction& instruction) {
    const Id type = result_type(instruction);
    const Id left = operand_id(instruction, 0);
    const Id right = operand_id(instruction, 1);
    const Op op = instruction.op == vsir::Op::umul_high ? Op::OpUMulExtended : Op::OpSMulExtended;
    const Id halves = out_.compute(op, out_.shared_type(Op::OpTypeStruct, type, type), left, right);
    return out_.compute(Op::OpCompositeExtract, type, halves, 1);
}

/// Vulkan has derivatives of 32-bit floats only.
Id FunctionWriter::write_derivative(const Instruction& instruction, Op op) {
    stage_.require_derivatives();
    out_.add_capability(spv::Capability::DerivativeControl);
    const Id type = result_type(instruction);
    const Id value = operand_id(instruction, 0);
    if (instruction.type.bits() == 32)
        return out_.compute(op, type, value);
    const Id single = out_.type(instruction.type.with_scalar(vsir::Scalar::f32));
    return out_.compute(Op::OpFConvert, type, out_.compute(op, single, out_.compute(Op::OpFConvert, single, value)));
}

} // namespace d3dspv::spirv
