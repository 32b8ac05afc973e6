#include "base/error.h"
#include "vsir/matrices.h"
#include "vsir/validator.h"

#include <algorithm>

namespace d3dspv::vsir {
namespace {

/// Whether the instruction only passes a value on, and so can do that with a matrix. The guard that "lower" gives an
/// array would need a select, which SPIR-V does not have for matrices.
bool can_carry_matrix(const Instruction& instruction) {
    const Family family = family_of(instruction.op);
    return instruction.op == Op::copy || family == Family::value || family == Family::temp ||
           (family == Family::array && (instruction.flags & Flags::in_range));
}

bool fits_product(MatrixType a, MatrixType b, MatrixType sum, uint32_t signs) {
    return a.use == MatrixUse::a && b.use == MatrixUse::b && sum.use == MatrixUse::accumulator &&
           a.is_integer() == sum.is_integer() && b.is_integer() == sum.is_integer() &&
           signs < (sum.is_integer() ? 2 * SignedMatrices::result : 1);
}

bool fits_conversion(MatrixType from, MatrixType to) {
    return from.use == to.use ? from.component != to.component
                              : from.component == to.component && from.use == MatrixUse::accumulator;
}

bool fits_arithmetic(MatrixType type, uint32_t arithmetic) {
    return !type.is_float8() && arithmetic <= number(MatrixArithmetic::sdiv) &&
           type.is_integer() == (arithmetic >= number(MatrixArithmetic::iadd));
}

bool fits_matrix_operation(const Module& module, const Instruction& instruction, std::span<const ValueId> operands) {
    const MatrixType result = matrix_type_of(instruction.type);
    const auto operand = [&](uint32_t index) { return matrix_type_of(module.type_of(operands[index])); };
    switch (instruction.op) {
    case Op::load_matrix:
    case Op::store_matrix: return instruction.detail() <= 1;
    case Op::load_shared_matrix:
    case Op::store_shared_matrix: {
        const Array& array = module.arrays[ArrayId{instruction.subject()}];
        return array.storage == Storage::shared && array.element == u32 && instruction.detail() <= 1;
    }
    case Op::matrix_multiply_add: return fits_product(operand(0), operand(1), result, instruction.immediate);
    case Op::matrix_convert: return fits_conversion(operand(0), result);
    case Op::matrix_combine: return fits_arithmetic(result, instruction.immediate);
    case Op::matrix_fill:
    case Op::matrix_insert: return module.type_of(operands.back()) == result.element();
    case Op::matrix_extract: return instruction.type == operand(0).element();
    default: return true;
    }
}

} // namespace

void check_matrices(const Module& module, const Instruction& instruction, std::span<const ValueId> operands) {
    if (family_of(instruction.op) == Family::matrix) {
        if (!fits_matrix_operation(module, instruction, operands))
            malformed("{}: its types and its immediate do not fit together", info(instruction.op).name);
        return;
    }
    const bool has_matrix =
        instruction.type.is_matrix() ||
        std::any_of(operands.begin(), operands.end(), [&](ValueId value) { return module.type_of(value).is_matrix(); });
    if (has_matrix && !can_carry_matrix(instruction))
        malformed("{}: it cannot take or give a matrix", info(instruction.op).name);
}

} // namespace d3dspv::vsir
