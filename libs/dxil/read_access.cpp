// Instructions that reach into memory, and out to functions.
#include "dxil/function_reader.h"

namespace d3dspv::dxil {
namespace {

using namespace vsir;
using Kind = Value::Kind;

constexpr uint64_t explicit_alloca_type_flag = 1U << 6;
constexpr uint64_t explicit_call_type_flag = 1U << 15;
constexpr uint64_t subtract_operation = 2;

Atomic atomic_of(uint64_t operation) {
    switch (operation) {
    case 0: return Atomic::exchange;
    case 1:
    case subtract_operation: return Atomic::add;
    case 3: return Atomic::bit_and;
    case 5: return Atomic::bit_or;
    case 6: return Atomic::bit_xor;
    case 7: return Atomic::smax;
    case 8: return Atomic::smin;
    case 9: return Atomic::umax;
    case 10: return Atomic::umin;
    default: unsupported("atomicrmw operation {}", operation);
    }
}

} // namespace

Value FunctionReader::read_alloca(const Record& record) {
    const TypeId type = types_.checked(record[0]);
    if (values_.integer(values_[record[2]]) != 1U)
        unsupported("an alloca of several objects");
    return memory_.value_of(
        memory_.allocate(Storage::local, (record[3] & explicit_alloca_type_flag) ? type : types_[type].element));
}

Value FunctionReader::read_gep(const Record& record) {
    size_t cursor = 2;
    Value& base = typed_value(record, cursor);
    if (intrinsics_.is_resource_variable(base)) {
        std::vector<Value> indices;
        while (cursor < record.size())
            indices.push_back(typed_value(record, cursor));
        return intrinsics_.index_resource_variable(base, indices);
    }
    Pointer pointer = memory_.pointer_of(base);
    for (bool is_first = true; cursor < record.size(); is_first = false) {
        Value& index = typed_value(record, cursor);
        if (types_[index.type].kind != TypeKind::integer)
            malformed("an index is not an integer");
        if (const std::optional<uint64_t> literal = values_.integer(index))
            memory_.step(pointer, is_first, static_cast<uint64_t>(sign_extend(*literal, types_[index.type].bits)),
                         ValueId::none);
        else
            memory_.step(pointer, is_first, std::nullopt, scalars_.converted(index, Scalar::i32));
    }
    return memory_.value_of(pointer);
}

Value FunctionReader::read_load(const Record& record) {
    size_t cursor = 0;
    Value& place = typed_value(record, cursor);
    return intrinsics_.is_resource_variable(place) ? intrinsics_.load_resource_variable(place)
                                                   : load(memory_.pointer_of(place));
}

Value FunctionReader::load(const Pointer& pointer) {
    const LlvmType& type = types_[pointer.pointee];
    if (type.is_composite())
        return composites_.make(pointer.pointee, [&](uint32_t index) { return load(memory_.part(pointer, index)); });
    if (type.held_as.is_none())
        unsupported("keeping a pointer, a handle or a hit object in memory");
    return scalar(pointer.pointee, memory_.load(pointer, type.held_as));
}

void FunctionReader::read_store(const Record& record) {
    size_t cursor = 0;
    const Pointer pointer = memory_.pointer_of(typed_value(record, cursor));
    store(pointer, typed_value(record, cursor));
}

void FunctionReader::store(const Pointer& pointer, Value& value) {
    const LlvmType& type = types_[pointer.pointee];
    if (type.is_opaque || type.kind == TypeKind::pointer)
        unsupported("keeping a pointer, a handle or a hit object in memory");
    if (!type.is_composite()) {
        memory_.store(pointer, scalars_.get(value));
        return;
    }
    type.check_size_as_value();
    for (uint32_t i = 0; i < type.part_count(); ++i) {
        Value part = composites_.part(value, i);
        store(memory_.part(pointer, i), part);
    }
}

Value FunctionReader::read_atomic(const Record& record) {
    size_t cursor = 0;
    const Pointer pointer = memory_.pointer_of(typed_value(record, cursor));
    Value& operand = value_at(record[cursor]);
    const uint64_t operation = record[cursor + 1];
    const ValueId value =
        operation == subtract_operation ? builder_.unary(Op::ineg, scalars_.get(operand)) : scalars_.get(operand);
    return scalar(operand.type, memory_.atomic(pointer, atomic_of(operation), value, ValueId::none));
}

Value FunctionReader::read_compare_exchange(const Record& record) {
    size_t cursor = 0;
    const Pointer pointer = memory_.pointer_of(typed_value(record, cursor));
    Value& expected = typed_value(record, cursor);
    const ValueId comparand = scalars_.get(expected);
    const ValueId old = memory_.atomic(pointer, Atomic::compare_exchange,
                                       scalars_.get(value_at(record[cursor]), builder_.type_of(comparand)), comparand);
    return {Kind::pair, expected.type, old, number(builder_.compare(Op::ieq, old, comparand))};
}

TypeId FunctionReader::callee_type(const Record& record) const {
    const TypeId type = types_.checked(record[2]);
    if (!(record[1] & explicit_call_type_flag) || types_[type].kind != TypeKind::function)
        malformed("a call does not give its function's type");
    return type;
}

Value FunctionReader::read_inlined_call(const Record& record, uint32_t function, size_t cursor) {
    std::vector<Value> arguments;
    for (; cursor < record.size(); ++cursor) {
        Value& argument = value_at(record[cursor]);
        // A global gets its array now, since the function is given a copy of the value.
        if (!intrinsics_.is_resource_variable(argument) && Memory::is_pointer(argument))
            memory_.pointer_of(argument);
        arguments.push_back(argument);
    }
    const TypeId result_type = types_[callee_type(record)].element;
    const Value result = inline_call(context_, function, arguments);
    if (types_[result_type].kind == TypeKind::void_)
        return {};
    return result.kind == Kind::pending ? Value{Kind::undefined, result_type} : result;
}

Value FunctionReader::read_call(const Record& record) {
    const LlvmType& type = types_[callee_type(record)];
    size_t cursor = 3;
    const Kind callee = typed_value(record, cursor).kind;
    if (callee == Kind::defined_function)
        return read_inlined_call(record, static_cast<uint32_t>(position_.value - record[3]), cursor);
    if (callee == Kind::external_function)
        unsupported("calling a function that another library defines");
    if (callee != Kind::declared_function)
        unsupported("calling a function through a pointer");

    // DXIL's operations start with an i32. LLVM's markers for debugging and lifetimes start with neither that nor
    // a pointer, and have no result.
    if (type.members.count == 0 || types_[types_.member(type, 0)].held_as != u32) {
        const bool takes_pointer = type.members.count != 0 && types_[types_.member(type, 0)].kind == TypeKind::pointer;
        if (types_[type.element].kind != TypeKind::void_ || takes_pointer)
            unsupported("calling a function that is no DXIL operation");
        return {};
    }
    std::array<Value*, Call::max_arguments + 1> arguments;
    const size_t count = record.size() - std::min(cursor, record.size());
    if (count != type.members.count || count > arguments.size())
        malformed("a call has {} arguments", count);
    for (size_t i = 0; i < count; ++i)
        arguments[i] = &value_at(record.operands[cursor + i]);
    const std::optional<uint64_t> opcode = values_.integer(*arguments[0]);
    if (!opcode)
        malformed("a DXIL operation's number is not a constant");
    return intrinsics_.translate(*opcode, type.element, std::span(arguments).subspan(1, count - 1));
}

} // namespace d3dspv::dxil
