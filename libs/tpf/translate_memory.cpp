// The handlers of raw and structured access, atomic operations and barriers. Buffers and groupshared memory use the
// same instructions.
#include "tpf/handlers.h"
#include "tpf/operands.h"
#include "tpf/resources.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

struct Address {
    /// The array that holds groupshared memory; it is unset for a buffer. With an array, `offset` is in 32-bit words.
    std::optional<ArrayId> array;
    Handle buffer;
    ValueId structure = ValueId::none;
    ValueId offset = ValueId::none;
};

bool is_structured(Context& context, const Operand& memory) {
    if (memory.type() == RegisterType::group_shared)
        return find_declared(context.resources.shared_memory, memory).stride != 0;
    return context.module.resources[resource_handle(context, memory).resource].is_structured();
}

/// Returns the index of a word of a structure in groupshared memory.
ValueId word_of_structure(Context& context, const SharedMemory& shared, ValueId structure, ValueId word) {
    Builder& builder = context.builder;
    const uint32_t words_per_structure = shared.stride / 4;
    // The members of a structure share one bounds check only if its start cannot wrap around to the middle of another.
    // That holds by itself for a stride that is a power of two, and otherwise needs a limit on the index.
    if (known_bits(context.module, word) && !known_bits(context.module, structure) &&
        !std::has_single_bit(shared.stride)) {
        const uint32_t count = context.module.arrays[shared.array].length / words_per_structure;
        structure = builder.reuse_or_emit(Op::umin, u32, {structure, builder.uint(count)});
    }
    return builder.add(builder.multiply(structure, words_per_structure), word);
}

/// Computes an address. `structure` is the structure's index, or ValueId::none for raw memory.
Address locate(Context& context, const Operand& memory, ValueId structure, ValueId offset) {
    if (is_structured(context, memory) != (structure != ValueId::none))
        malformed("raw and structured memory have different instructions");
    if (memory.type() == RegisterType::group_shared) {
        const SharedMemory& shared = find_declared(context.resources.shared_memory, memory);
        const ValueId word = context.builder.divide(offset, 4);
        return {.array = shared.array,
                .offset = structure == ValueId::none ? word : word_of_structure(context, shared, structure, word)};
    }
    const Handle buffer = resource_handle(context, memory);
    if (!context.module.resources[buffer.resource].is_untyped_buffer())
        malformed("the resource is not a raw or structured buffer");
    return {std::nullopt, buffer, structure, offset};
}

} // namespace

void translate_buffer_load(Context& context, bool has_structure) {
    const Operand& memory = context.operand(context.source(has_structure ? 2 : 1));
    const ValueId structure = has_structure ? read_uint(context, context.source(0)) : ValueId::none;
    const Address address =
        locate(context, memory, structure, read_uint(context, context.source(has_structure ? 1 : 0)));
    uint32_t used = 0;
    for (uint32_t mask = context.result_mask(0); mask; mask &= mask - 1)
        used |= 1U << memory.component(std::countr_zero(mask));
    const auto count = static_cast<uint32_t>(std::bit_width(used));

    if (!address.array) {
        const std::array operands = {address.buffer.index, structure, address.offset};
        const uint32_t immediate = pack_immediate(address.buffer.resource, used);
        write_swizzled(context,
                       context.builder.emit(Op::load_buffer, u32.with_count(count), operands, immediate,
                                            context.load_flags(address.buffer)),
                       memory);
        if (context.wants_status())
            write_result(
                context, 1,
                context.builder.emit(Op::buffer_is_mapped, boolean, operands, immediate, address.buffer.flags()));
        return;
    }
    std::array<ValueId, 4> words{};
    for (uint32_t i = 0; i < count; ++i)
        words[i] = (used >> i & 1) ? context.builder.emit(Op::load_array, u32, {context.builder.add(address.offset, i)},
                                                          number(*address.array))
                                   : context.builder.uint(0);
    write_swizzled(context, context.builder.construct(std::span(words).first(count)), memory);
}

void translate_buffer_store(Context& context, bool has_structure) {
    const uint32_t mask = context.result_mask(0);
    if (!std::has_single_bit(mask + 1))
        malformed("a store must write consecutive components from x");
    if (context.operand(0).type() != RegisterType::uav && context.operand(0).type() != RegisterType::group_shared)
        malformed("the register {} cannot be written", register_name(context.operand(0).type()));
    const ValueId structure = has_structure ? read_uint(context, 1) : ValueId::none;
    const Address address = locate(context, context.operand(0), structure, read_uint(context, has_structure ? 2 : 1));
    const Components components = read_bits(context, has_structure ? 3 : 2, mask);
    if (!address.array) {
        context.builder.emit(
            Op::store_buffer, no_type,
            {address.buffer.index, structure, address.offset, context.registers.read(components, Scalar::u32)},
            number(address.buffer.resource), address.buffer.flags());
        return;
    }
    for (uint32_t i = 0; i < components.count; ++i)
        context.builder.emit(
            Op::store_array, no_type,
            {context.builder.add(address.offset, i), context.registers.read({{components.items[i]}, 1}, Scalar::u32)},
            number(*address.array));
}

void translate_atomic(Context& context, Atomic atomic) {
    const uint32_t where = context.destination_count();
    const Operand& memory = context.operand(where - 1);
    const bool compares = atomic == Atomic::compare_exchange;
    const ValueId comparand = compares ? read_uint(context, where + 1) : ValueId::none;
    const ValueId value = read_uint(context, where + (compares ? 2 : 1));

    ValueId old = ValueId::none;
    if (const Handle image = memory.type() == RegisterType::group_shared ? Handle{} : uav_handle(context, memory);
        memory.type() == RegisterType::uav && context.module.resources[image.resource].has_texels()) {
        const ValueId coordinates =
            read_operand(context, where, (1U << texture(context, image).coordinate_count()) - 1, Scalar::u32);
        old = context.builder.emit(Op::atomic_texel, u32, {image.index, coordinates, value, comparand},
                                   pack_immediate(image.resource, atomic), image.flags());
    } else {
        const ValueId first = read_uint(context, where);
        const Address address = is_structured(context, memory)
                                    ? locate(context, memory, first, read_operand(context, where, 0b10, Scalar::u32))
                                    : locate(context, memory, ValueId::none, first);
        old = address.array
                  ? context.builder.emit(Op::atomic_array, u32, {address.offset, value, comparand},
                                         pack_immediate(*address.array, atomic))
                  : context.builder.emit(Op::atomic_buffer, u32,
                                         {address.buffer.index, address.structure, address.offset, value, comparand},
                                         pack_immediate(address.buffer.resource, atomic), address.buffer.flags());
    }
    if (where == 2)
        write_result(context, 0, old);
}

void translate_counter(Context& context, Op op) {
    const Handle buffer = uav_handle(context, context.operand(1));
    if (!context.module.resources[buffer.resource].is_untyped_buffer())
        malformed("a typed UAV has no counter");
    write_result(context, 0, context.builder.emit(op, u32, {buffer.index}, number(buffer.resource), buffer.flags()));
}

void translate_buffer_size(Context& context) {
    const Handle buffer = resource_handle(context, context.operand(1));
    const Resource& resource = context.module.resources[buffer.resource];
    if (resource.is_untyped_buffer())
        write_result(
            context, 0,
            context.builder.emit(Op::buffer_size, u32, {buffer.index}, number(buffer.resource), buffer.flags()));
    else if (resource.kind == ResourceKind::typed_buffer)
        write_result(context, 0,
                     context.builder.emit(Op::image_size, u32, {buffer.index, ValueId::none}, number(buffer.resource),
                                          buffer.flags()));
    else
        malformed("the resource is not a buffer");
}

/// The bits of vsir::Barrier are in the same order as the instruction's.
void translate_sync(Context& context) {
    context.builder.emit(Op::barrier, no_type, {}, context.instruction.controls(11, 4));
}

} // namespace d3dspv::tpf
