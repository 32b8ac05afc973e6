// Instructions that allocate, address and access memory.
#include "dxil/function_reader.h"
#include "dxil/llvm_codes.h"

namespace d3dspv::dxil {
namespace {

using namespace vsir;
using Kind = Value::Kind;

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
    if (resource_variables_.is_variable(base)) {
        std::vector<Value> indices;
        while (cursor < record.size())
            indices.push_back(typed_value(record, cursor));
        return resource_variables_.index(base, indices);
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
    return resource_variables_.is_variable(place) ? resource_variables_.load(place) : load(memory_.pointer_of(place));
}

Value FunctionReader::load(const Pointer& pointer) {
    const LlvmType& type = types_[pointer.pointee];
    if (type.is_opaque || context_.stored_handles.holds(pointer))
        return context_.stored_handles.load(pointer);
    if (type.is_composite())
        return composites_.make(pointer.pointee, [&](uint32_t index) { return load(memory_.part(pointer, index)); });
    if (type.held_as.is_none())
        unsupported("keeping a pointer in memory");
    return scalar(pointer.pointee, memory_.load(pointer, type.held_as));
}

void FunctionReader::read_store(const Record& record) {
    size_t cursor = 0;
    const Pointer pointer = memory_.pointer_of(typed_value(record, cursor));
    store(pointer, typed_value(record, cursor));
}

void FunctionReader::store(const Pointer& pointer, Value& value) {
    const LlvmType& type = types_[pointer.pointee];
    if (value.kind == Kind::hit_object || type.kind == TypeKind::pointer)
        unsupported("keeping a pointer or a hit object in memory");
    if (type.is_opaque || value.kind == Kind::handle) {
        context_.stored_handles.store(pointer, value);
        return;
    }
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

} // namespace d3dspv::dxil
