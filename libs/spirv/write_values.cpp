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

Id FunctionWriter::write_instruction(const Instruction& instruction) {
    Twin twin = twins[number(instruction.op)];
    if (twin.op == Op::OpNop)
        return write_special(instruction);
    if (instruction.op == vsir::Op::fma && instruction.type.bits() == 64 &&
        out_.target().lists(D3DSPV_FEATURE_FMA_FLOAT64)) {
        out_.require(D3DSPV_FEATURE_FMA_FLOAT64);
        twin = {op_fma};
    }

    // Types and constants go to another section, so asking for them does not move these words.
    const bool is_extended = twin.op == Op::OpExtInst;
    uint32_t* word = out_.code.start(twin.op, (is_extended ? 4U : 2U) + instruction.operand_count);
    *word++ = result_type(instruction);
    const Id id = *word++ = out_.new_id();
    if (is_extended) {
        *word++ = Assembler::glsl_instructions;
        *word++ = twin.extended;
    }
    for (uint32_t i = 0; i < instruction.operand_count; ++i)
        *word++ = operand_id(instruction, i);
    // Drivers otherwise take a conversion to a narrower float and back for a copy, and lose the rounding.
    const bool is_exact = (instruction.flags & vsir::Flags::precise) || instruction.op == vsir::Op::fresize ||
                          (instruction.op == vsir::Op::fma && instruction.type.bits() == 64);
    if (is_exact && instruction.type.is_float() && (!is_extended || twin.extended == GLSLstd450Fma))
        mark_exact(id);
    return id;
}

void FunctionWriter::mark_exact(Id id) {
    if (uses_fast_math_modes(out_.target()))
        out_.decorate(id, spv::Decoration::FPFastMathMode, spv::FPFastMathModeMask::MaskNone);
    else
        out_.decorate(id, spv::Decoration::NoContraction);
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
