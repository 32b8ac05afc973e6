// Writes the operations on wave matrices, which are SPIR-V's cooperative matrices.
#include "spirv/function_writer.h"

namespace d3dspv::spirv {

using spv::Op;
using vsir::MatrixType;

namespace {

constexpr MatrixType matrix_of_bytes{vsir::MatrixComponent::u8};

Op matrix_conversion(MatrixType from, MatrixType to, uint32_t signs) {
    if (from.use != to.use)
        return matrix_op::change_use;
    if (!from.is_integer() && !to.is_integer())
        return Op::OpFConvert;
    if (!from.is_integer())
        return (signs & vsir::SignedMatrices::result) ? Op::OpConvertFToS : Op::OpConvertFToU;
    if (signs & vsir::SignedMatrices::a)
        return to.is_integer() ? Op::OpSConvert : Op::OpConvertSToF;
    return to.is_integer() ? Op::OpUConvert : Op::OpConvertUToF;
}

} // namespace

/// This must come before any code, because the memory model changes how other accesses are written.
void FunctionWriter::require_matrices() {
    out_.require(D3DSPV_FEATURE_COOPERATIVE_MATRIX);
    out_.require(D3DSPV_FEATURE_MEMORY_MODEL);
    out_.add_capability(spv::Capability::VulkanMemoryModel);
}

Id FunctionWriter::write_matrix_access(const Instruction& instruction) {
    const bool is_in_buffer = accesses_resource(instruction.op);
    Id pointer = 0;
    if (is_in_buffer) {
        const DescriptorRef ref = descriptor(instruction);
        pointer = descriptors_.element_pointer(ref, vsir::u32, operand_id(instruction, 1));
    } else {
        pointer = array_pointer(instruction);
    }
    const Id layout = out_.uint(instruction.detail());
    const Id stride = operand_id(instruction, is_in_buffer ? 2 : 1);
    if (!instruction.type.is_none())
        return write_modelled_access(instruction, matrix_op::load, pointer, {layout, stride});
    return write_modelled_access(instruction, matrix_op::store, pointer,
                                 {id_of(last_operand(instruction)), layout, stride});
}

/// VSIR holds an element of 8 bits in a u32, which this narrows.
Id FunctionWriter::to_component(MatrixType matrix, Id element) {
    if (matrix.component_bytes() > 1)
        return element;
    const Id byte = out_.compute(Op::OpUConvert, out_.component_type(matrix_of_bytes), element);
    return matrix.is_float8() ? out_.compute(Op::OpBitcast, out_.component_type(matrix), byte) : byte;
}

Id FunctionWriter::write_matrix_arithmetic(const Instruction& instruction) {
    static constexpr std::array combinations = {Op::OpFAdd, Op::OpFSub, Op::OpFMul, Op::OpFDiv, Op::OpIAdd,
                                                Op::OpISub, Op::OpIMul, Op::OpUDiv, Op::OpSDiv};
    const Id type = result_type(instruction);
    const vsir::Type first_type = module_.type_of(operand(instruction, 0));
    if (instruction.op == vsir::Op::matrix_length)
        return out_.compute(matrix_op::length, type, out_.type(first_type));
    const MatrixType result = matrix_type_of(instruction.type);
    const Id first = operand_id(instruction, 0);
    if (instruction.op == vsir::Op::matrix_fill)
        return out_.compute(Op::OpCompositeConstruct, type, to_component(result, first));
    if (instruction.op == vsir::Op::matrix_convert) {
        const Op op = matrix_conversion(matrix_type_of(first_type), result, instruction.immediate);
        if (op == matrix_op::change_use)
            out_.require(D3DSPV_FEATURE_COOPERATIVE_MATRIX_CONVERSIONS);
        return out_.compute(op, type, first);
    }
    const Id second = operand_id(instruction, 1);
    if (instruction.op == vsir::Op::matrix_combine)
        return out_.compute(combinations[instruction.immediate], type, first, second);
    return out_.compute(matrix_op::multiply_add, type, first, second, operand_id(instruction, 2),
                        instruction.immediate);
}

/// Only a matrix in a variable can be indexed by a value.
Id FunctionWriter::write_matrix_element(const Instruction& instruction) {
    const vsir::Type whole = module_.type_of(operand(instruction, 0));
    const MatrixType matrix = matrix_type_of(whole);
    const Id type = out_.type(whole);
    Id& variable = matrix_variables_[type];
    if (!variable)
        variable = out_.variable(spv::StorageClass::Function, type);
    out_.code.emit(Op::OpStore, variable, operand_id(instruction, 0));
    const Id component = out_.component_type(matrix);
    const Id pointer_type = out_.pointer_type(spv::StorageClass::Function, component);
    const Id pointer = out_.compute(Op::OpAccessChain, pointer_type, variable, operand_id(instruction, 1));
    if (instruction.op == vsir::Op::matrix_insert) {
        out_.code.emit(Op::OpStore, pointer, to_component(matrix, operand_id(instruction, 2)));
        return out_.compute(Op::OpLoad, type, variable);
    }
    Id element = out_.compute(Op::OpLoad, component, pointer);
    if (matrix.is_float8())
        element = out_.compute(Op::OpBitcast, out_.component_type(matrix_of_bytes), element);
    return matrix.component_bytes() > 1 ? element : out_.compute(Op::OpUConvert, result_type(instruction), element);
}

} // namespace d3dspv::spirv
