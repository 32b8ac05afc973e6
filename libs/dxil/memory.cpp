#include "dxil/memory.h"

#include "dxil/llvm_codes.h"
#include "vsir/rewrite.h"

#include <numeric>

namespace d3dspv::dxil {
namespace {

using namespace vsir;
using Kind = Value::Kind;

/// Returns the element type of the array for a variable. Data that passes between ray-tracing shaders must have the
/// same type in both, so it is held as unsigned integers whatever its fields are. The exception is a pair of floats,
/// which may be a triangle's hit attributes.
Type unit_for(Storage storage, const LlvmType& type) {
    if (type.unit.is_none())
        return u32;
    const bool is_triangle = storage >= Storage::hit_attributes && type.unit == f32 && type.size == 8;
    return storage < Storage::payload || is_triangle ? type.unit : type.unit.bits() == 16 ? u16 : u32;
}

} // namespace

Pointer Memory::allocate(Storage storage, TypeId id) {
    const LlvmType& type = types_[id];
    if (type.unit.is_none() && type.kind != TypeKind::structure)
        unsupported("a variable that holds neither numbers nor handles");
    const Type unit = unit_for(storage, type);
    return {builder_.module().add_array(storage, unit, (type.size + unit.bytes() - 1) / unit.bytes()), id};
}

Pointer Memory::shared_with_others(Storage storage, TypeId id) {
    const LlvmType& type = types_[id];
    const Type unit = unit_for(storage, type);
    const uint64_t length = std::max<uint64_t>(1, type.size / unit.bytes());
    // A shader has only one variable for hit attributes and one for the task payload, however many types it uses them
    // with.
    const bool is_single = storage == Storage::hit_attributes || storage == Storage::task_payload;
    for (const ArrayId known : passed_) {
        Array& array = builder_.module().arrays[known];
        if (array.storage != storage || (!is_single && (array.element != unit || array.length != length)))
            continue;
        limits::array_length.check(type.size / array.element.bytes());
        array.length = std::max(array.length, static_cast<uint32_t>(type.size / array.element.bytes()));
        return {known, id};
    }
    const Pointer pointer = allocate(storage, id);
    passed_.push_back(pointer.array);
    return pointer;
}

bool Memory::adopt_as_task_payload(const Pointer& pointer) {
    Array& array = builder_.module().arrays[pointer.array];
    if (array.storage == Storage::task_payload)
        return true;
    if (array.storage != Storage::shared || !passed_.empty() || pointer.offset != 0 || pointer.index != ValueId::none ||
        uint64_t{array.length} * array.element.bytes() != types_[pointer.pointee].size)
        return false;
    array.storage = Storage::task_payload;
    passed_.push_back(pointer.array);
    return true;
}

void Memory::copy(Pointer to, Pointer from) {
    const Type wider = unit_of(to).bits() > unit_of(from).bits() ? unit_of(to) : unit_of(from);
    types_[to.pointee].check_size_as_value();
    const uint64_t size = types_[to.pointee].size;
    for (uint64_t copied = 0; copied + wider.bytes() <= size; copied += wider.bytes()) {
        store(to, load(from, wider));
        to.offset += wider.bytes();
        from.offset += wider.bytes();
    }
}

Value Memory::value_of(const Pointer& pointer) {
    pointers_.push_back(pointer);
    return {.kind = Kind::pointer, .type = pointer.pointee, .data = pointers_.size() - 1};
}

Pointer Memory::pointer_of(Value& value, uint32_t depth) {
    limits::type_nesting.check(depth);
    switch (value.kind) {
    case Kind::pointer: break;
    case Kind::constant_global:
    case Kind::private_global:
    case Kind::shared_global: value = value_of(declare_global(value)); break;
    case Kind::gep_expression: value = value_of(evaluate_gep(value, depth)); break;
    case Kind::cast_expression:
        value = value_of(cast(
            pointer_of(values_[bitcode::Record{number(ConstantCode::cast), values_.operands(value)}[2]], depth + 1),
            value.type));
        break;
    default: unsupported("a pointer that does not come from one variable");
    }
    return pointers_[static_cast<size_t>(value.data)];
}

Pointer Memory::declare_global(const Value& global) {
    const Storage storage = global.kind == Kind::shared_global     ? Storage::shared
                            : global.kind == Kind::constant_global ? Storage::constant
                                                                   : Storage::local;
    const Pointer pointer = allocate(storage, global.type);
    if (storage == Storage::shared || global.data == 0 || values_[global.data - 1].kind == Kind::undefined)
        return pointer;
    if (values_[global.data - 1].type != global.type)
        malformed("a global's initial value has the wrong type");
    Array& array = builder_.module().arrays[pointer.array];
    const bool is_zero = values_[global.data - 1].kind == Kind::null;
    const uint32_t count = is_zero ? 1 : array.length;
    // The limit counts parts that take no memory too, because initialise() visits them.
    limits::initial_values.check(initial_count_ += is_zero ? 1 : std::max(count, types_[global.type].total_parts));
    array.initial.assign(count, builder_.constant(array.element, 0));
    initialise(pointer.array, 0, values_[global.data - 1]);
    return pointer;
}

/// The recursion follows the type, whose depth is limited.
void Memory::initialise(ArrayId array, uint64_t offset, const Value& constant) {
    const LlvmType& type = types_[constant.type];
    if (constant.kind == Kind::null || constant.kind == Kind::undefined || type.size == 0)
        return;
    if (constant.kind == Kind::literal) {
        initialise_scalar(array, offset, type, constant.data);
        return;
    }
    if (constant.kind != Kind::aggregate && constant.kind != Kind::elements)
        unsupported("a constant expression as an initial value");
    const std::span<const uint64_t> items = values_.operands(constant);
    const bool is_array = type.kind == TypeKind::array;
    if (items.size() != (is_array ? type.length : type.members.count))
        malformed("a constant has {} elements, which does not match its type", items.size());
    for (size_t i = 0; i < items.size(); ++i) {
        const TypeId element = is_array ? type.element : types_.member(type, i);
        const uint64_t place = offset + (is_array ? i * types_[element].size : types_.member_offset(type, i));
        if (constant.kind == Kind::elements)
            initialise_scalar(array, place, types_[element], items[i]);
        else if (values_[items[i]].type == element)
            initialise(array, place, values_[items[i]]);
        else
            malformed("an element of a constant has the wrong type");
    }
}

void Memory::initialise_scalar(ArrayId id, uint64_t offset, const LlvmType& type, uint64_t bits) {
    Array& array = builder_.module().arrays[id];
    const uint32_t unit_size = array.element.bytes();
    if (type.held_as.is_none() || type.size < unit_size || offset % unit_size != 0)
        unsupported("an initial value made of bytes");
    bits = type.held_as.is_bool() ? bits & 1 : held_bits(type, bits);
    for (uint64_t i = 0; i < type.size / unit_size; ++i)
        array.initial[static_cast<size_t>(offset / unit_size + i)] =
            builder_.constant(array.element, bits >> (i * array.element.bits()));
}

Pointer Memory::evaluate_gep(const Value& expression, uint32_t depth, bool may_compute) {
    // The operands are pairs of a type and a value. The pointee type may come before them.
    std::span<const uint64_t> operands = values_.operands(expression);
    operands = operands.subspan(operands.size() % 2);
    if (operands.empty())
        malformed("a getelementptr has no pointer");
    Pointer pointer = pointer_of(values_[operands[1]], depth + 1);
    for (size_t i = 3; i < operands.size(); i += 2) {
        Value& index = values_[operands[i]];
        const std::optional<uint64_t> literal = values_.integer(index);
        if (!literal && (!may_compute || types_[index.type].kind != TypeKind::integer))
            unsupported("a constant expression as an index");
        step(pointer, i == 3, literal, literal ? ValueId::none : scalars_.converted(index, Scalar::i32));
    }
    return pointer;
}

void Memory::step(Pointer& pointer, bool is_first, std::optional<uint64_t> literal, ValueId index) {
    const LlvmType& outer = types_[pointer.pointee];
    if (!is_first && outer.kind == TypeKind::structure && literal) {
        pointer.pointee = types_.member(outer, *literal);
        pointer.offset += static_cast<uint32_t>(types_.member_offset(outer, *literal));
        return;
    }
    if (!is_first && outer.kind != TypeKind::array)
        malformed("a getelementptr indexes something that has no elements");
    if (!is_first)
        pointer.pointee = outer.element;

    const auto stride = static_cast<uint32_t>(types_[pointer.pointee].size);
    if (literal || stride == 0) {
        pointer.offset += static_cast<uint32_t>(literal.value_or(0)) * stride;
        return;
    }
    const uint32_t scale = std::gcd(std::gcd(stride, pointer.scale), unit_of(pointer).bytes());
    index = builder_.multiply(index, stride / scale);
    pointer.index = pointer.index == ValueId::none
                        ? index
                        : builder_.add(builder_.multiply(pointer.index, pointer.scale / scale), index);
    pointer.scale = scale;
}

Pointer Memory::cast(Pointer pointer, TypeId pointer_type) const {
    if (types_[pointer_type].kind != TypeKind::pointer)
        unsupported("casting a pointer to a number");
    pointer.pointee = types_[pointer_type].element;
    return pointer;
}

ValueId Memory::element_index(const Pointer& pointer) {
    const uint32_t unit_size = unit_of(pointer).bytes();
    if (pointer.index != ValueId::none && pointer.scale != unit_size)
        return builder_.divide(builder_.add(builder_.multiply(pointer.index, pointer.scale), pointer.offset),
                               unit_size);
    // The offset may be negative.
    const auto elements = static_cast<uint32_t>(static_cast<int32_t>(pointer.offset) / static_cast<int32_t>(unit_size));
    return pointer.index == ValueId::none ? builder_.uint(elements) : builder_.add(pointer.index, elements);
}

uint32_t Memory::units_in(const Pointer& pointer, Type type) const {
    if (type.bits() < unit_of(pointer).bits() || types_[pointer.pointee].bits == 8)
        unsupported("access to part of an array's element");
    return type.bits() / unit_of(pointer).bits();
}

ValueId Memory::load(const Pointer& pointer, Type type) {
    if (type.is_bool()) {
        const ValueId word = load(pointer, u32);
        return builder_.compare(Op::ine, word, builder_.uint(0));
    }
    const uint32_t count = units_in(pointer, type);
    const ValueId first = element_index(pointer);
    std::array<ValueId, 4> units{};
    for (uint32_t i = 0; i < count; ++i)
        units[i] = builder_.emit(Op::load_array, unit_of(pointer), {builder_.add(first, i)}, number(pointer.array));
    return builder_.bitcast(type, builder_.construct(std::span(units).first(count)));
}

void Memory::check_writable(const Pointer& pointer) const {
    if (is_constant(builder_.module().arrays[pointer.array].storage, builder_.module().properties.stage))
        malformed("the instruction writes to a constant");
}

void Memory::store(const Pointer& pointer, ValueId value) {
    check_writable(pointer);
    if (builder_.type_of(value).is_bool())
        value = builder_.emit(Op::select, u32, {value, builder_.uint(1), builder_.uint(0)});
    const uint32_t count = units_in(pointer, builder_.type_of(value));
    const ValueId first = element_index(pointer);
    const ValueId units = builder_.bitcast(unit_of(pointer).with_count(count), value);
    for (uint32_t i = 0; i < count; ++i)
        builder_.emit(Op::store_array, no_type, {builder_.add(first, i), builder_.extract(units, i)},
                      number(pointer.array));
}

ValueId Memory::atomic(const Pointer& pointer, Atomic operation, ValueId value, ValueId comparand) {
    const Type type = builder_.type_of(value);
    const Storage storage = builder_.module().arrays[pointer.array].storage;
    if ((storage != Storage::shared && storage != Storage::task_payload) || !type.is_integer() || type.bits() < 32)
        malformed("an atomic operation needs a groupshared integer of 32 or 64 bits");
    check_writable(pointer);
    if (unit_of(pointer).as_integer() != type)
        unsupported("an atomic operation on groupshared memory of another width");
    if (unit_of(pointer).is_float())
        atomic_floats_.insert(pointer.array);
    return builder_.emit(Op::atomic_array, type, {element_index(pointer), value, comparand},
                         pack_immediate(pointer.array, operation));
}

void Memory::retype_atomic_floats() {
    if (atomic_floats_.empty())
        return;
    Module& module = builder_.module();
    for (const ArrayId id : atomic_floats_)
        module.arrays[id].element = module.arrays[id].element.as_integer();
    rewrite(builder_, [&](ValueId value) {
        const Instruction access = module.values[value];
        if ((access.op != Op::load_array && access.op != Op::store_array) ||
            !atomic_floats_.contains(ArrayId{access.immediate}))
            return value;
        const Type unit = module.arrays[ArrayId{access.immediate}].element;
        if (access.op == Op::load_array)
            return builder_.bitcast(access.type,
                                    builder_.emit(access.op, unit, {module.operand(value, 0)}, access.immediate));
        const ValueId bits = builder_.bitcast(unit, module.operand(value, 1));
        module.operands(value)[1] = bits;
        return value;
    });
}

} // namespace d3dspv::dxil
