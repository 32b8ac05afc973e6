// Writes a report to the caller's d3dspv_fault_buffer.
#include "passes/lowering.h"

#include <cstddef>

namespace d3dspv::passes {
namespace {

using namespace vsir;

constexpr uint32_t word_at(size_t offset) {
    return static_cast<uint32_t>(offset / sizeof(uint32_t));
}

BindingId bind_fault_buffer(Module& module, const Instrumentation& place) {
    const uint32_t earlier_count = module.bindings.size();
    const BindingId id = module.share_binding(
        {.role = Role::faults, .kind = BindingKind::descriptor, .set = place.set, .binding = place.binding});
    const auto collides = [&](const Binding& other) {
        return other.role != Role::faults && other.has_descriptors() && other.set == place.set &&
               other.binding == place.binding;
    };
    if (number(id) == earlier_count && std::any_of(module.bindings.begin(), module.bindings.end(), collides))
        fail(Fault::invalid_argument, "the fault buffer is at set {}, binding {}, which the shader already uses",
             place.set, place.binding);
    return id;
}

ValueId update_word(Builder& builder, BindingId buffer, ValueId condition, Atomic operation, ValueId word,
                    ValueId value) {
    return builder.emit_guarded(condition, Op::atomic_element, u32, {ValueId::none, word, value, ValueId::none},
                                pack_immediate(buffer, operation));
}

/// Sets the fault's bit among those that were seen, and returns whether this invocation was the first to do so.
ValueId claim_fault(const Site& site, BindingId buffer, uint32_t seed) {
    constexpr uint32_t kind_count = 8, multiplier = 0x9e3779b1, hash_bits = 16, word_bits = 32;
    static_assert(8 * sizeof(d3dspv_fault_buffer::seen) == 1U << hash_bits);
    Builder& builder = site.builder;
    const ValueId condition = site.operand(0);
    const ValueId key = builder.add(builder.add(builder.multiply(site.operand(2), kind_count), site.operand(1)), seed);
    const ValueId position = builder.divide(builder.multiply(key, multiplier), 1U << (word_bits - hash_bits));
    const ValueId in_word = builder.binary(Op::bit_and, position, builder.uint(word_bits - 1));
    const ValueId bit = builder.binary(Op::shl, builder.uint(1), in_word, Flags::in_range);
    const ValueId word = builder.add(builder.divide(position, word_bits), word_at(offsetof(d3dspv_fault_buffer, seen)));
    const ValueId earlier = update_word(builder, buffer, condition, Atomic::bit_or, word, bit);
    const ValueId was_set = builder.binary(Op::bit_and, earlier, bit);
    return builder.binary(Op::logical_and, condition, builder.compare(Op::ieq, was_set, builder.uint(0)));
}

} // namespace

ValueId lower_fault_report(const Site& site) {
    Builder& builder = site.builder;
    const BindingId buffer = bind_fault_buffer(site.module, site.options.instrumentation);
    const uint64_t hash = site.module.debug ? site.module.debug->hash : 0;
    const ValueId is_new = claim_fault(site, buffer, static_cast<uint32_t>(hash ^ hash >> 32));
    const ValueId count_word = builder.uint(word_at(offsetof(d3dspv_fault_buffer, count)));
    const ValueId slot = update_word(builder, buffer, is_new, Atomic::add, count_word, builder.uint(1));
    const ValueId has_room =
        builder.binary(Op::logical_and, is_new, builder.compare(Op::ult, slot, builder.uint(D3DSPV_MAX_FAULTS)));

    // These are the fields of d3dspv_fault, in order.
    const std::array fields = {site.operand(1),
                               builder.uint(static_cast<uint32_t>(hash)),
                               builder.uint(static_cast<uint32_t>(hash >> 32)),
                               site.operand(2),
                               site.operand(3),
                               site.operand(4)};
    static_assert(sizeof fields == sizeof(d3dspv_fault));
    const ValueId start = builder.multiply(slot, size32(fields));
    for (uint32_t i = 0; i < fields.size(); ++i) {
        const ValueId word = builder.add(start, word_at(offsetof(d3dspv_fault_buffer, faults)) + i);
        builder.emit_guarded(has_room, Op::store_element, no_type, {ValueId::none, word, fields[i]}, number(buffer));
    }
    return ValueId::none;
}

} // namespace d3dspv::passes
