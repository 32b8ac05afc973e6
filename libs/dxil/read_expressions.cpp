// Constant expressions, which LLVM mostly leaves where arithmetic has an undefined operand. Each is translated as the
// instruction that it stands for, at the start of its function, where the result dominates every use.
#include "dxil/function_reader.h"
#include "dxil/llvm_codes.h"

#include <algorithm>

namespace d3dspv::dxil {

using Kind = Value::Kind;

/// Translates the expressions among the constants from `first` up to `end`.
void FunctionReader::translate_expressions(uint32_t first, uint32_t end) {
    // A vector's elements may be expressions, so scalars go first.
    for (const bool is_vector : {false, true}) {
        for (uint32_t index = first; index < end; ++index) {
            if (values_[index].kind == Kind::expression && types_[values_[index].type].is_vector == is_vector)
                translate_expression(index);
        }
    }
    // An address is reused once it is computed. So one whose index is an expression must be computed here, where it
    // dominates every use, and not at its first use.
    for (uint32_t index = first; index < end; ++index) {
        Value& address = values_[index];
        if (address.kind != Kind::gep_expression)
            continue;
        const std::span<const uint64_t> operands = values_.operands(address);
        bool is_computed = false;
        for (size_t i = operands.size() % 2 + 3; i < operands.size(); i += 2)
            is_computed = is_computed || values_[operands[i]].kind == Kind::scalar;
        if (is_computed && !resource_variables_.is_variable(address))
            memory_.compute_address(address);
    }
}

/// An unrolled loop nests expressions deeply, so this does not recurse.
void FunctionReader::translate_expression(uint64_t root) {
    std::vector<std::pair<uint64_t, Expression>> path;
    const auto enter = [&](uint64_t index) {
        path.emplace_back(index, Expression{values_.operands(values_[index])});
        // An expression that contains itself sees this mark, and is refused.
        values_[index].kind = Kind::unsupported_constant;
    };
    for (enter(root); !path.empty();) {
        const auto [index, expression] = path.back();
        const std::span<const uint64_t> values = expression.values();
        const auto inner = std::find_if(values.begin(), values.end(),
                                        [&](uint64_t value) { return values_[value].kind == Kind::expression; });
        if (inner != values.end()) {
            enter(*inner);
            continue;
        }
        std::vector<uint64_t> operands(expression.operands().begin(), expression.operands().end());
        for (size_t i = 0; i < values.size(); ++i)
            operands[i] = position_.value - operands[i];
        const Record record{expression.code(), operands};
        const Value result =
            InstructionCode{record.code} == InstructionCode::binary ? read_binary(record) : read_other(record);
        values_[index] = result;
        path.pop_back();
    }
}

} // namespace d3dspv::dxil
