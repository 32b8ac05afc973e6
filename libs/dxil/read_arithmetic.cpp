#include "dxil/function_reader.h"
#include "dxil/llvm_codes.h"

namespace d3dspv::dxil {
namespace {

using namespace vsir;

constexpr uint64_t fast_math_flag = 1;

Op float_op(BinaryCode code) {
    // This is indexed by BinaryCode. It is a table because the processor cannot predict a branch on the operation.
    static constexpr std::array ops = {Op::fadd, Op::fsub, Op::fmul, Op::none, Op::fdiv, Op::none, Op::frem};
    const auto index = static_cast<uint64_t>(code);
    if (index >= ops.size() || ops[static_cast<size_t>(index)] == Op::none)
        malformed("binary operation {} does not take floats", number(code));
    return ops[static_cast<size_t>(index)];
}

Op bool_op(BinaryCode code) {
    switch (code) {
    case BinaryCode::add:
    case BinaryCode::sub:
    case BinaryCode::xor_: return Op::logical_xor;
    case BinaryCode::mul:
    case BinaryCode::and_: return Op::logical_and;
    case BinaryCode::or_: return Op::logical_or;
    default: unsupported("dividing or shifting an i1");
    }
}

/// Returns the VSIR operation. If narrow operands must be extended first, the second result says whether the extension
/// is signed.
std::pair<Op, std::optional<bool>> integer_op(BinaryCode code) {
    switch (code) {
    case BinaryCode::add: return {Op::iadd, {}};
    case BinaryCode::sub: return {Op::isub, {}};
    case BinaryCode::mul: return {Op::imul, {}};
    case BinaryCode::udiv: return {Op::udiv, false};
    case BinaryCode::sdiv: return {Op::sdiv, true};
    case BinaryCode::urem: return {Op::urem, false};
    case BinaryCode::srem: return {Op::srem, true};
    case BinaryCode::shl: return {Op::shl, {}};
    case BinaryCode::lshr: return {Op::ushr, false};
    case BinaryCode::ashr: return {Op::sshr, true};
    case BinaryCode::and_: return {Op::bit_and, {}};
    case BinaryCode::or_: return {Op::bit_or, {}};
    case BinaryCode::xor_: return {Op::bit_xor, {}};
    }
    malformed("binary operation {} is unknown", number(code));
}

} // namespace

Value FunctionReader::read_binary(const Record& record) {
    size_t cursor = 0;
    Value& first = typed_value(record, cursor);
    Value& second = value_at(record[cursor++]);
    const uint64_t operation = record[cursor++];
    const bool is_fast = cursor < record.size() && (record[cursor] & fast_math_flag) && entry_point_.may_refactor;
    return for_each_element(
        first.type, [=, this](Value& left, Value& right) { return binary(left, right, operation, is_fast); }, first,
        second);
}

Value FunctionReader::binary(Value& first, Value& second, uint64_t operation, bool is_fast) {
    const BinaryCode code{operation};
    const ValueId left = scalars_.get(first);
    const Type type = builder_.type_of(left);
    const ValueId right = scalars_.get(second, type);

    if (type.is_float()) {
        // LLVM 3.7 has no negation instruction, and subtracts from -0.0 instead.
        if (known_bits(module_, left) == uint64_t{1} << (type.bits() - 1) && code == BinaryCode::sub)
            return scalar(first.type, builder_.unary(Op::fneg, right));
        return scalar(first.type, builder_.binary(float_op(code), left, right, is_fast ? 0 : Flags::precise));
    }
    return scalar(first.type, integer_binary(first, second, operation));
}

/// The caller has already given both operands VSIR ids of the same type.
ValueId FunctionReader::integer_binary(Value& first, Value& second, uint64_t operation) {
    const BinaryCode code{operation};
    if (builder_.type_of(first.id).is_bool())
        return builder_.binary(bool_op(code), first.id, second.id);
    // DXC leaves these in the index of an array of arrays, and in that of a resource.
    if (code == BinaryCode::add && known_bits(module_, first.id) == 0U)
        return second.id;
    if (code == BinaryCode::add && known_bits(module_, second.id) == 0U)
        return first.id;
    const auto [op, is_signed] = integer_op(code);
    if (!is_signed)
        return builder_.binary(op, first.id, second.id);
    const ValueId left = scalars_.extended(first, *is_signed);
    return builder_.binary(op, left, scalars_.extended(second, *is_signed));
}

Value FunctionReader::read_cast(const Record& record) {
    size_t cursor = 0;
    Value& source = typed_value(record, cursor);
    const TypeId target = types_.checked(record[cursor]);
    const uint64_t operation = record[cursor + 1];
    if (resource_variables_.is_variable(source))
        return source;
    if (types_[target].kind == TypeKind::pointer)
        return memory_.value_of(memory_.cast(memory_.pointer_of(source), target));
    if (types_[source.type].length != types_[target].length && !Memory::is_pointer(source))
        return recut_vector(source, target);
    const TypeId element = types_[target].is_vector ? types_[target].element : target;
    return for_each_element(
        target, [&](Value& part) { return cast(part, element, operation); }, source);
}

Value FunctionReader::cast(Value& source, TypeId target, uint64_t operation) {
    const CastCode code{operation};
    const Type to = types_[target].held_as;
    const ValueId value = scalars_.get(source);
    const Type from = builder_.type_of(value);
    const auto require = [&](bool holds) {
        if (!holds || to.is_none())
            malformed("cast {} cannot go from {} to {}", number(code), type_name(from), type_name(to));
    };
    const bool is_signed = code == CastCode::sext || code == CastCode::sitofp || code == CastCode::fptosi;
    switch (code) {
    case CastCode::trunc:
        require(from.is_integer() && !to.is_float());
        return scalar(
            target,
            scalars_.convert(to.is_bool() ? builder_.binary(Op::bit_and, value, builder_.constant(from, 1)) : value, to,
                             false));
    case CastCode::zext:
    case CastCode::sext:
        require(!from.is_float() && to.is_integer());
        return scalar(target, scalars_.convert(scalars_.extended(source, is_signed), to, is_signed));
    case CastCode::fptoui:
    case CastCode::fptosi:
        require(from.is_float() && !to.is_float());
        return scalar(target,
                      scalars_.convert(builder_.emit(is_signed ? Op::ftos : Op::ftou, to.is_bool() ? u32 : to, {value}),
                                       to, false));
    case CastCode::uitofp:
    case CastCode::sitofp:
        require(!from.is_float() && to.is_float());
        if (from.is_bool())
            return scalar(target, builder_.emit(Op::select, to,
                                                {value, builder_.real(to, is_signed ? -1 : 1), builder_.real(to, 0)}));
        return scalar(target,
                      builder_.emit(is_signed ? Op::stof : Op::utof, to, {scalars_.extended(source, is_signed)}));
    case CastCode::fptrunc:
    case CastCode::fpext:
        require(from.is_float() && to.is_float());
        // The half is unpacked again, because minimum precision may flush a denormal, which needs less code.
        if (types_[target].is_minimum_float() && module_.values[value].op == Op::half_to_f32)
            return scalar(target, builder_.emit(Op::half_to_f32, f32, {module_.operand(value, 0)}));
        return scalar(target, scalars_.convert(value, to, false));
    case CastCode::bitcast:
        require(types_[source.type].bits == types_[target].bits);
        // Minimum-precision values are held in 32 bits, but a bitcast must give their 16-bit encoding.
        if (types_[target].bits == 16 && to.bits() == 32 && from != to)
            return scalar(target, builder_.emit(to.is_float() ? Op::half_to_f32 : Op::f32_to_half, to, {value}));
        return scalar(target, builder_.bitcast(to, value));
    default: unsupported("LLVM cast {}", number(code));
    }
}

/// From the lowest up, the bits of a predicate mean equal, greater, less and unordered.
ValueId FunctionReader::compare_floats(uint64_t predicate, ValueId left, ValueId right) {
    constexpr uint64_t unordered_bit = 8;
    if (predicate > 15)
        malformed("predicate {} does not compare floats", predicate);
    const bool is_unordered = predicate & unordered_bit;
    switch (predicate & ~unordered_bit) {
    case 0b001: return builder_.compare(is_unordered ? Op::feq_unordered : Op::feq, left, right);
    case 0b010: return builder_.compare(is_unordered ? Op::flt_unordered : Op::flt, right, left);
    case 0b011: return builder_.compare(is_unordered ? Op::fle_unordered : Op::fle, right, left);
    case 0b100: return builder_.compare(is_unordered ? Op::flt_unordered : Op::flt, left, right);
    case 0b101: return builder_.compare(is_unordered ? Op::fle_unordered : Op::fle, left, right);
    case 0b110: return builder_.compare(is_unordered ? Op::fne_unordered : Op::fne, left, right);
    default: break;
    }
    if (predicate == 0 || predicate == 15)
        return builder_.constant(boolean, predicate != 0);
    const ValueId has_nan =
        builder_.emit(Op::logical_or, boolean,
                      {builder_.emit(Op::is_nan, boolean, {left}), builder_.emit(Op::is_nan, boolean, {right})});
    return is_unordered ? has_nan : builder_.unary(Op::logical_not, has_nan);
}

ValueId FunctionReader::compare_integers(uint64_t predicate, Value& left, Value& right) {
    struct Comparison {
        Op op;
        bool swaps;
    };
    constexpr uint64_t first_predicate = 32;
    static constexpr std::array<Comparison, 10> comparisons = {{{Op::ieq, false},
                                                                {Op::ine, false},
                                                                {Op::ult, true},
                                                                {Op::ule, true},
                                                                {Op::ult, false},
                                                                {Op::ule, false},
                                                                {Op::slt, true},
                                                                {Op::sle, true},
                                                                {Op::slt, false},
                                                                {Op::sle, false}}};
    if (predicate - first_predicate >= comparisons.size())
        malformed("predicate {} does not compare integers", predicate);
    const auto [op, swaps] = comparisons[static_cast<size_t>(predicate - first_predicate)];
    const bool is_signed = op == Op::slt || op == Op::sle;
    const auto number_of = [&](Value& value) {
        const ValueId id = scalars_.extended(value, is_signed);
        return builder_.type_of(id).is_bool() ? scalars_.convert(id, u32, is_signed) : id;
    };
    const ValueId first = number_of(left);
    const ValueId second = number_of(right);
    return builder_.compare(op, swaps ? second : first, swaps ? first : second);
}

Value FunctionReader::read_compare(const Record& record) {
    size_t cursor = 0;
    Value& first = typed_value(record, cursor);
    Value& second = value_at(record[cursor]);
    const uint64_t predicate = record[cursor + 1];
    const LlvmType& compared = types_[first.type];
    return for_each_element(
        compared.is_vector ? types_.vector_of(types_.bool_type(), compared.length) : types_.bool_type(),
        [&](Value& left, Value& right) { return compare(predicate, left, right); }, first, second);
}

Value FunctionReader::compare(uint64_t predicate, Value& first, Value& second) {
    const ValueId left = scalars_.get(first);
    const ValueId right = scalars_.get(second, builder_.type_of(left));
    return scalar(types_.bool_type(), builder_.type_of(left).is_float() ? compare_floats(predicate, left, right)
                                                                        : compare_integers(predicate, first, second));
}

Value FunctionReader::read_select(const Record& record) {
    size_t cursor = 0;
    Value& first = typed_value(record, cursor);
    Value& second = value_at(record[cursor++]);
    Value& conditions = typed_value(record, cursor);
    const auto choose = [&](Value& test, Value& if_true, Value& if_false) {
        const ValueId condition = scalars_.get(test, boolean);
        if (if_true.kind != Value::Kind::scalar && if_true.kind != Value::Kind::literal)
            return select(condition, if_true, if_false);
        const ValueId chosen = scalars_.get(if_true);
        return scalar(if_true.type,
                      builder_.select(condition, chosen, scalars_.get(if_false, builder_.type_of(chosen))));
    };
    return types_[conditions.type].is_vector ? for_each_element(first.type, choose, conditions, first, second)
                                             : choose(conditions, first, second);
}

} // namespace d3dspv::dxil
