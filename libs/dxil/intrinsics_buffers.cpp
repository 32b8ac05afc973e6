// Handles, and the operations on buffers.
#include "dxil/intrinsics.h"

namespace d3dspv::dxil {

using namespace vsir;
using Kind = Value::Kind;

Value Intrinsics::keep(const Call& call, const Handle& handle) {
    handles_.push_back(handle);
    return {.kind = Kind::handle, .type = call.result_type, .data = handles_.size() - 1};
}

Handle Intrinsics::handle(const Call& call, size_t index) const {
    if (call[index].kind != Kind::handle)
        malformed("argument {} is not the handle of a resource", index + 1);
    return handles_[static_cast<size_t>(call[index].data)];
}

Handle Intrinsics::uav(const Call& call) const {
    const Handle written = handle(call, 0);
    if (!resource(written).is_uav())
        malformed("its resource is not a UAV");
    return written;
}

Value Intrinsics::create_handle(const Call& call) {
    const uint32_t register_class = literal(call, 0);
    const uint32_t range = literal(call, 1);
    if (register_class >= entry_point_.ranges.size() || range >= entry_point_.ranges[register_class].size())
        malformed("range {} of class {} is not declared", range, register_class);
    return keep(call, builder_.handle(entry_point_.ranges[register_class][range], word(call, 2), literal(call, 3)));
}

Value Intrinsics::handle_from_binding(const Call& call) {
    if (ranges_by_binding_.empty()) {
        for (const std::vector<ResourceId>& ranges : entry_point_.ranges) {
            for (const ResourceId id : ranges) {
                const Resource& range = builder_.module().resources[id];
                ranges_by_binding_[{number(range.register_class), range.space, range.first_register}] = id;
            }
        }
    }
    // The fields are the first and last registers, the space and the class.
    const auto field = [&](uint32_t index) { return static_cast<uint32_t>(values_.integer_field(call[0], index)); };
    const auto range = ranges_by_binding_.find({field(3), field(2), field(0)});
    if (range == ranges_by_binding_.end())
        malformed("no range of class {} starts at register {} of space {}", field(3), field(0), field(2));
    return keep(call, builder_.handle(range->second, word(call, 1), literal(call, 2)));
}

Value Intrinsics::handle_from_heap(const Call& call) {
    return {Kind::heap_handle, call.result_type, word(call, 0), literal(call, 2)};
}

/// A range's metadata says the same already. For a heap, each different annotation declares one more view.
Value Intrinsics::annotate_handle(const Call& call) {
    if (call[0].kind != Kind::heap_handle)
        return keep(call, handle(call, 0));
    const auto field = [&](uint32_t index) { return static_cast<uint32_t>(values_.integer_field(call[1], index)); };
    const auto [view, is_new] = heap_views_.try_emplace({field(0), field(1)});
    if (is_new) {
        Resource declared = resource_from_properties(field(0), field(1));
        declared.is_heap = true;
        declared.count = Resource::unbounded;
        view->second = builder_.module().add_resource(declared);
    }
    return keep(call, {view->second, call[0].id, call[0].data != 0});
}

Value Intrinsics::load_constants(const Call& call) {
    const Handle buffer = handle(call, 0);
    if (resource(buffer).kind != ResourceKind::constant_buffer)
        malformed("its resource is not a constant buffer");
    const ValueId row = builder_.reuse_or_emit(Op::load_constant, call.type == f32 ? f32x4 : u32x4,
                                               {buffer.index, word(call, 1)}, number(buffer.resource), buffer.flags());
    return {Kind::constant_row, call.result_type, row};
}

/// The structure, which a raw buffer lacks, and the byte offset.
std::pair<ValueId, ValueId> Intrinsics::buffer_address(const Call& call, const Resource& buffer, size_t first) {
    if (!buffer.is_untyped_buffer())
        malformed("its resource is not a buffer");
    if (!buffer.is_structured())
        return {ValueId::none, word(call, first)};
    return {word(call, first), word(call, first + 1)};
}

/// The load starts with no component in use; extractvalue adds each.
Value Intrinsics::load_buffer(const Call& call) {
    const Handle buffer = handle(call, 0);
    if (resource(buffer).kind == ResourceKind::typed_buffer)
        return emit_texel_load(call, buffer, word(call, 1), ValueId::none);
    if (scalar_result(call).is_bool())
        malformed("a buffer holds no bools");
    const auto [structure, offset] = buffer_address(call, resource(buffer), 1);
    return fields(call, builder_.emit(Op::load_buffer, call.type.with_count(4), {buffer.index, structure, offset},
                                      number(buffer.resource), buffer.flags()));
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
        malformed("it must write consecutive numbers from the first");
    const auto [structure, offset] = buffer_address(call, resource(buffer), 1);
    const ValueId value = vector(call, first_value, std::popcount(mask), type);
    builder_.emit(Op::store_buffer, no_type, {buffer.index, structure, offset, value}, number(buffer.resource),
                  buffer.flags());
    return {};
}

/// The parameter says whether it compares. The other form starts with its kind, numbered as Atomic is.
Value Intrinsics::atomic(const Call& call) {
    const Handle target = uav(call);
    const Resource& declared = resource(target);
    const Type type = integer_result(call);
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

/// An increment gives the old value and a decrement the new.
Value Intrinsics::update_counter(const Call& call) {
    const Handle buffer = uav(call);
    if (!resource(buffer).is_untyped_buffer())
        malformed("a typed UAV has no counter");
    const bool increments = literal(call, 1) == 1;
    const ValueId step = builder_.uint(increments ? 1 : 0xffffffff);
    const ValueId old =
        builder_.emit(Op::add_to_counter, u32, {buffer.index, step}, number(buffer.resource), buffer.flags());
    return result(call, increments ? old : builder_.add(old, step));
}

} // namespace d3dspv::dxil
