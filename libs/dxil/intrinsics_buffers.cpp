// The operations on buffers.
#include "dxil/intrinsics.h"

namespace d3dspv::dxil {

using namespace vsir;
using Kind = Value::Kind;

Value Intrinsics::load_constants(const Call& call) {
    const Handle buffer = handle(call, 0);
    if (resource(buffer).kind != ResourceKind::constant_buffer)
        malformed("the resource is not a constant buffer");
    const ValueId row = builder_.reuse_or_emit(Op::load_constant, call.type == f32 ? f32x4 : u32x4,
                                               {buffer.index, word(call, 1)}, number(buffer.resource), buffer.flags());
    return {Kind::constant_row, call.result_type, row};
}

/// Translates CBufferLoad, which addresses a constant by its byte offset instead of its row.
Value Intrinsics::load_constant(const Call& call) {
    const Handle buffer = handle(call, 0);
    const Type type = scalar_result(call);
    if (resource(buffer).kind != ResourceKind::constant_buffer || type.is_bool())
        malformed("the operation must load a number from a constant buffer");
    const auto word_at = [&](ValueId offset) {
        const ValueId row =
            builder_.reuse_or_emit(Op::load_constant, u32x4, {buffer.index, builder_.divide(offset, 16)},
                                   number(buffer.resource), buffer.flags());
        if (const auto known = known_bits(builder_.module(), offset))
            return builder_.extract(row, *known / 4 % 4);
        const ValueId column = builder_.binary(Op::bit_and, offset, builder_.uint(12));
        ValueId chosen = builder_.extract(row, 0);
        for (uint32_t i = 1; i < 4; ++i) {
            const ValueId is_meant = builder_.compare(Op::ieq, column, builder_.uint(4 * i));
            chosen = builder_.select(is_meant, builder_.extract(row, i), chosen);
        }
        return chosen;
    };
    const ValueId offset = word(call, 1);
    ValueId bits = word_at(offset);
    if (type.bits() == 64) {
        bits = builder_.construct({bits, word_at(builder_.add(offset, 4))});
    } else if (type.bits() == 16) {
        const ValueId shift = builder_.multiply(builder_.binary(Op::bit_and, offset, builder_.uint(2)), 8);
        bits = builder_.resize(Op::uresize, Scalar::u16, builder_.binary(Op::ushr, bits, shift));
    }
    return result(call, builder_.bitcast(type, bits));
}

/// Returns the structure's index, which is ValueId::none for a raw buffer, and the byte offset.
std::pair<ValueId, ValueId> Intrinsics::buffer_address(const Call& call, const Resource& buffer, size_t first) {
    if (!buffer.is_untyped_buffer())
        malformed("the resource is not a buffer");
    if (!buffer.is_structured())
        return {ValueId::none, word(call, first)};
    return {word(call, first), word(call, first + 1)};
}

/// The load starts with an empty mask of used components. Each extractvalue of the result adds its component.
Value Intrinsics::load_buffer(const Call& call) {
    const Handle buffer = handle(call, 0);
    if (resource(buffer).kind == ResourceKind::typed_buffer)
        return emit_texel_load(call, buffer, word(call, 1), ValueId::none);
    if (scalar_result(call).is_bool())
        malformed("a buffer cannot hold bools");
    const auto [structure, offset] = buffer_address(call, resource(buffer), 1);
    return fields(call, builder_.emit(Op::load_buffer, call.type.with_count(4), {buffer.index, structure, offset},
                                      number(buffer.resource), buffer.flags()));
}

/// The result is a structure that holds a vector of any length and a status.
Value Intrinsics::load_vector(const Call& call) {
    const Handle buffer = handle(call, 0);
    const TypeId vector_type = types_.member(types_[call.result_type], 0);
    const LlvmType& declared = types_[vector_type];
    const Type type = types_[declared.element].held_as;
    if (!declared.is_vector || type.is_none() || type.is_bool())
        malformed("the result must be a vector of numbers");
    const std::pair<ValueId, ValueId> address = buffer_address(call, resource(buffer), 1);
    const auto emit = [&](Op op, Type loaded, uint64_t element, uint32_t mask) {
        const ValueId offset = builder_.add(address.second, static_cast<uint32_t>(element * type.bytes()));
        return builder_.emit(op, loaded, {buffer.index, address.first, offset}, pack_immediate(buffer.resource, mask),
                             buffer.flags());
    };
    ValueId four = ValueId::none;
    const Value elements = composites_.make(vector_type, [&](uint32_t index) {
        if (const auto count = static_cast<uint32_t>(std::min<uint64_t>(4, declared.length - index)); index % 4 == 0)
            four = emit(Op::load_buffer, type.with_count(count), index, (1U << count) - 1);
        return Value{Kind::scalar, declared.element, builder_.extract(four, index % 4)};
    });
    return composites_.make(call.result_type, [&](uint32_t index) {
        return index == 0 ? elements : Value{Kind::status, types_.int_type(), four, number(builder_.block())};
    });
}

Value Intrinsics::store_vector(const Call& call) {
    const Handle buffer = uav(call);
    const LlvmType& declared = types_[call[3].type];
    const Type type = types_[declared.element].held_as;
    if (!declared.is_vector || type.is_none() || type.is_bool())
        malformed("the stored value must be a vector of numbers");
    const auto [structure, offset] = buffer_address(call, resource(buffer), 1);
    for (uint32_t first = 0; first < declared.length; first += 4) {
        std::array<ValueId, 4> four{};
        const auto count = static_cast<uint32_t>(std::min<uint64_t>(4, declared.length - first));
        for (uint32_t i = 0; i < count; ++i) {
            Value element = composites_.part(call[3], first + i);
            four[i] = scalars_.get(element, type);
        }
        builder_.emit(Op::store_buffer, no_type,
                      {buffer.index, structure, builder_.add(offset, first * type.bytes()),
                       builder_.construct(std::span(four).first(count))},
                      number(buffer.resource), buffer.flags());
    }
    return {};
}

/// The reader represents a status as nonzero if everything was mapped, and as zero otherwise.
Value Intrinsics::is_mapped(const Call& call) {
    return result(call, scalars_.convert(word(call, 0), boolean, false));
}

Value Intrinsics::store_buffer(const Call& call) {
    constexpr size_t first_value = 3;
    const Handle buffer = uav(call);
    if (resource(buffer).kind == ResourceKind::typed_buffer) {
        emit_texel_store(call, buffer, first_value, ValueId::none);
        return {};
    }
    const uint32_t mask = literal(call, first_value + 4);
    const Type type = builder_.type_of(scalars_.get(call[first_value]));
    if (mask == 0 || mask > 0b1111 || !std::has_single_bit(mask + 1) || type.is_bool())
        malformed("a store must write numbers to consecutive components from x");
    const auto [structure, offset] = buffer_address(call, resource(buffer), 1);
    const ValueId value = vector(call, first_value, std::popcount(mask), type);
    builder_.emit(Op::store_buffer, no_type, {buffer.index, structure, offset, value}, number(buffer.resource),
                  buffer.flags());
    return {};
}

/// The parameter is true for AtomicCompareExchange. AtomicBinOp has the kind of operation after its handle, numbered as
/// vsir::Atomic is.
Value Intrinsics::atomic(const Call& call) {
    const Type type = integer_result(call);
    const Handle target = type.bits() == 64 ? widened(uav(call)) : uav(call);
    const Resource& declared = resource(target);
    const bool compares = call.parameter;
    if (type.bits() < 32 || (!compares && literal(call, 1) > number(Atomic::exchange)))
        malformed("there is no such atomic operation");
    const size_t first_coordinate = compares ? 1 : 2;
    const uint32_t immediate =
        pack_immediate(target.resource, compares ? number(Atomic::compare_exchange) : literal(call, 1));
    const ValueId comparand = compares ? argument(call, 4, type) : ValueId::none;
    const ValueId value = argument(call, 5, type);

    if (!declared.has_texels()) {
        const auto [structure, offset] = buffer_address(call, declared, first_coordinate);
        return result(call, builder_.emit(Op::atomic_buffer, type, {target.index, structure, offset, value, comparand},
                                          immediate, target.flags()));
    }
    if (Type(declared.texel).bits() != type.bits() || declared.is_multisampled())
        unsupported("a {}-bit atomic operation on this kind of texture", type.bits());
    const ValueId coordinates = vector(call, first_coordinate, declared.coordinate_count(), u32);
    return result(call, builder_.emit(Op::atomic_texel, type, {target.index, coordinates, value, comparand}, immediate,
                                      target.flags()));
}

Value Intrinsics::update_counter(const Call& call) {
    const Handle buffer = uav(call);
    if (!resource(buffer).is_untyped_buffer())
        malformed("a typed UAV has no counter");
    const Op op = literal(call, 1) == 1 ? Op::increment_counter : Op::decrement_counter;
    return result(call, builder_.emit(op, u32, {buffer.index}, number(buffer.resource), buffer.flags()));
}

} // namespace d3dspv::dxil
