#include "dxil/values.h"

#include "dxil/llvm_codes.h"

namespace d3dspv::dxil {

using Kind = Value::Kind;

void ValueTable::read_constants(bitcode::Stream& stream) {
    std::optional<TypeId> type;
    uint64_t highest_named = 0;
    stream.for_each_record([&](const bitcode::Record& record) {
        if (ConstantCode{record.code} == ConstantCode::set_type)
            type = types_.checked(record[0]);
        else
            add(read_constant(record, type ? *type : types_.int_type(), highest_named));
    });
    // A higher number would belong to an instruction, whose result would then escape the dominance check.
    if (highest_named != 0 && highest_named >= size())
        malformed("a constant refers to value {}, which is not a constant", highest_named);
}

/// Reads one constant, and raises `highest_named` to the highest value number that it refers to.
Value ValueTable::read_constant(const bitcode::Record& record, TypeId type, uint64_t& highest_named) {
    const auto with_operands = [&](Kind kind) {
        const uint64_t place = uint64_t{record.size()} << 32 | operands_.size();
        operands_.insert(operands_.end(), record.operands.begin(), record.operands.end());
        return Value{.kind = kind, .type = type, .data = place};
    };
    const auto with_values = [&](Kind kind, size_t first, size_t step) {
        for (size_t i = first; i < record.size(); i += step)
            highest_named = std::max(highest_named, record.operands[i]);
        return with_operands(kind);
    };
    const auto expression = [&](InstructionCode code, std::initializer_list<uint64_t> values,
                                std::initializer_list<uint64_t> others = {}) {
        if (types_[type].kind == TypeKind::pointer)
            return Value{Kind::unsupported_constant, type};
        has_expressions_ = true;
        highest_named = std::max(highest_named, std::max(values));
        const uint64_t place = uint64_t{2 + values.size() + others.size()} << 32 | operands_.size();
        operands_.insert(operands_.end(), {number(code), values.size()});
        operands_.insert(operands_.end(), values);
        operands_.insert(operands_.end(), others);
        return Value{.kind = Kind::expression, .type = type, .data = place};
    };
    switch (ConstantCode{record.code}) {
    case ConstantCode::null: return {Kind::null, type};
    case ConstantCode::undefined: return {Kind::undefined, type};
    case ConstantCode::integer: return {.kind = Kind::literal, .type = type, .data = decode_signed(record[0])};
    case ConstantCode::float_: return {.kind = Kind::literal, .type = type, .data = record[0]};
    case ConstantCode::aggregate: return with_values(Kind::aggregate, 0, 1);
    case ConstantCode::data: return with_operands(Kind::elements);
    case ConstantCode::binary: return expression(InstructionCode::binary, {record[1], record[2]}, {record[0]});
    case ConstantCode::compare: return expression(InstructionCode::compare, {record[1], record[2]}, {record[3]});
    case ConstantCode::select: return expression(InstructionCode::select, {record[1], record[2], record[0]});
    case ConstantCode::extract_element: return expression(InstructionCode::extract_element, {record[1], record[3]});
    case ConstantCode::insert_element:
        return expression(InstructionCode::insert_element, {record[0], record[1], record[3]});
    case ConstantCode::shuffle_vector:
        return expression(InstructionCode::shuffle_vector, {record[0], record[1], record[2]});
    case ConstantCode::typed_shuffle_vector:
        return expression(InstructionCode::shuffle_vector, {record[1], record[2], record[3]});
    case ConstantCode::cast:
        if (types_[type].kind == TypeKind::pointer || types_[types_.checked(record[1])].kind == TypeKind::pointer)
            return with_values(Kind::cast_expression, 2, 1);
        return expression(InstructionCode::cast, {record[2]}, {number(type), record[0]});
    case ConstantCode::gep:
    case ConstantCode::inbounds_gep: return with_values(Kind::gep_expression, record.size() % 2 + 1, 2);
    default: return {Kind::unsupported_constant, type};
    }
}

void ValueTable::read_global(const bitcode::Record& record) {
    constexpr uint64_t shared_address_space = 3;
    const bool is_constant = record[1] & 1;
    const bool has_explicit_type = record[1] & 2;
    if (!has_explicit_type)
        unsupported("a global variable without an explicit type");
    const Kind kind = record[1] >> 2 == shared_address_space ? Kind::shared_global
                      : is_constant                          ? Kind::constant_global
                                                             : Kind::private_global;
    add({.kind = kind, .type = types_.checked(record[0]), .data = record[2]});
}

void ValueTable::read_function(const bitcode::Record& record, uint8_t attributes) {
    TypeId type = types_.checked(record[0]);
    if (types_[type].kind == TypeKind::pointer)
        type = types_[type].element;
    if (types_[type].kind != TypeKind::function)
        malformed("a function's type is not a function type");
    add({.kind = record[2] ? Kind::declared_function : Kind::defined_function, .type = type, .data = attributes});
}

ValueTable::Caller ValueTable::begin_call(uint32_t first, uint64_t most_new_values) {
    Caller caller{first, size(), hidden_end_};
    hidden_end_ = std::max(hidden_end_, size());
    // The array moves only when it is full, and by then everything that it hides has been saved and overwritten.
    const Value* start = values_.data() + first;
    caller.saved.assign(start, start + std::min<uint64_t>(hidden_end_ - first, most_new_values));
    values_.resize(first);
    return caller;
}

void ValueTable::end_call(const Caller& caller) {
    values_.resize(caller.first);
    std::copy(caller.saved.begin(), caller.saved.end(), values_.extend(caller.size - caller.first));
    hidden_end_ = caller.hidden_end;
}

ValueTable::Checkpoint ValueTable::checkpoint() const {
    Checkpoint checkpoint{size(), operands_.size(), has_expressions_};
    for (uint32_t index = 0; index < size(); ++index) {
        if (values_[index].kind < Kind::declared_function || values_[index].kind > Kind::external_function)
            checkpoint.changeable.emplace_back(index, values_[index]);
    }
    return checkpoint;
}

void ValueTable::restore(const Checkpoint& checkpoint) {
    values_.resize(checkpoint.size);
    hidden_end_ = 0;
    operands_.resize(checkpoint.operand_count);
    has_expressions_ = checkpoint.has_expressions;
    for (const auto& [index, value] : checkpoint.changeable)
        values_[index] = value;
}

uint64_t ValueTable::integer_field(const Value& structure, uint32_t index) {
    if (structure.kind == Kind::null)
        return 0;
    if (structure.kind == Kind::aggregate && index < operands(structure).size()) {
        if (const auto field = integer((*this)[operands(structure)[index]]))
            return *field;
    }
    malformed("an operand is not a constant structure of integers");
}

} // namespace d3dspv::dxil
