#include "base/error.h"
#include "spirv/function_writer.h"

namespace d3dspv::spirv {

using spv::Op;

Id FunctionWriter::write_constant(ValueId value) {
    const Instruction& constant = module_.values[value];
    if (!constant.is_constant() && constant.op != vsir::Op::undefined)
        malformed("a result of {} is used before it is defined", info(constant.op).name);
    // VSIR has each constant once. The writer seldom needs a large one too, so those skip the assembler's hash table.
    if (constant.op == vsir::Op::constant && constant.type == vsir::u32 &&
        constant.immediate < Assembler::small_number_count)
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
        out_.globals.emit(Op::OpConstant, words[0], id, module_.bits_of(constant), module_.bits_of(constant) >> 32);
    else
        out_.globals.emit(Op::OpConstant, words[0], id, constant.immediate);
    return id;
}

Id FunctionWriter::write_extract(const Instruction& instruction) {
    const Id type = result_type(instruction);
    return out_.compute(Op::OpCompositeExtract, type, operand_id(instruction, 0), instruction.immediate);
}

Id FunctionWriter::write_specialised(const Instruction& instruction) {
    return out_.specialisation_constant(instruction.type, module_.values[operand(instruction, 0)].immediate,
                                        module_.values[operand(instruction, 1)].immediate);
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

Id FunctionWriter::write_byte_dot(const Instruction& instruction) {
    out_.require(D3DSPV_FEATURE_INTEGER_DOT_PRODUCT);
    out_.add_capability(spv::Capability::DotProductInput4x8BitPacked);
    const Id type = result_type(instruction);
    const Id left = operand_id(instruction, 0);
    const Id right = operand_id(instruction, 1);
    return out_.compute(instruction.op == vsir::Op::sdot_bytes ? Op::OpSDot : Op::OpUDot, type, left, right,
                        spv::PackedVectorFormat::PackedVectorFormat4x8Bit);
}

/// Vulkan has derivatives only of 32-bit floats, so other widths are converted.
Id FunctionWriter::write_derivative(const Instruction& instruction) {
    const Op op = instruction.op == vsir::Op::ddx_coarse   ? Op::OpDPdxCoarse
                  : instruction.op == vsir::Op::ddy_coarse ? Op::OpDPdyCoarse
                  : instruction.op == vsir::Op::ddx_fine   ? Op::OpDPdxFine
                                                           : Op::OpDPdyFine;
    out_.add_capability(spv::Capability::DerivativeControl);
    const Id type = result_type(instruction);
    const Id value = operand_id(instruction, 0);
    if (instruction.type.bits() == 32)
        return out_.compute(op, type, value);
    const Id single = out_.type(instruction.type.with_scalar(vsir::Scalar::f32));
    return out_.compute(Op::OpFConvert, type, out_.compute(op, single, out_.compute(Op::OpFConvert, single, value)));
}

} // namespace d3dspv::spirv
