// Raw and structured access. Buffers and groupshared memory use the same instructions.
#include "tpf/translator.h"

namespace d3dspv::tpf {

using namespace vsir;

struct Translator::Address {
    /// The array that holds groupshared memory; it is unset for a buffer. With an array, `offset` is in 32-bit words.
    std::optional<ArrayId> array;
    Handle buffer;
    ValueId structure = ValueId::none;
    ValueId offset = ValueId::none;
};

Handle Translator::uav(const Operand& name) {
    if (name.type() != RegisterType::uav)
        malformed("the register {} is not a UAV", register_name(name.type()));
    return handle(name);
}

bool Translator::is_structured(const Operand& memory) {
    if (memory.type() == RegisterType::group_shared)
        return find_declared(shared_memory_, memory).stride != 0;
    return module_.resources[handle(memory).resource].is_structured();
}

/// Computes an address. `structure` is the structure's index, or ValueId::none for raw memory.
Translator::Address Translator::locate(const Operand& memory, ValueId structure, ValueId offset) {
    if (is_structured(memory) != (structure != ValueId::none))
        malformed("raw and structured memory have different instructions");
    if (memory.type() == RegisterType::group_shared) {
        const SharedMemory& shared = find_declared(shared_memory_, memory);
        ValueId word = builder_.divide(offset, 4);
        if (structure != ValueId::none)
            word = builder_.add(builder_.multiply(structure, shared.stride / 4), word);
        return {.array = shared.array, .offset = word};
    }
    const Handle buffer = handle(memory);
    if (!module_.resources[buffer.resource].is_untyped_buffer())
        malformed("the resource is not a raw or structured buffer");
    return {std::nullopt, buffer, structure, offset};
}

void Translator::translate_load(bool has_structure) {
    const Operand& memory = operand(source(has_structure ? 2 : 1));
    const ValueId structure = has_structure ? read_uint(source(0)) : ValueId::none;
    const Address address = locate(memory, structure, read_uint(source(has_structure ? 1 : 0)));
    uint32_t used = 0;
    for (uint32_t mask = result_mask(0); mask; mask &= mask - 1)
        used |= 1U << memory.component(std::countr_zero(mask));
    const auto count = static_cast<uint32_t>(std::bit_width(used));

    if (!address.array) {
        const std::array operands = {address.buffer.index, structure, address.offset};
        const uint32_t immediate = pack_immediate(address.buffer.resource, used);
        write_swizzled(
            builder_.emit(Op::load_buffer, u32.with_count(count), operands, immediate, load_flags(address.buffer)),
            memory);
        if (wants_status())
            write(1, builder_.emit(Op::buffer_is_mapped, boolean, operands, immediate, address.buffer.flags()));
        return;
    }
    std::array<ValueId, 4> words{};
    for (uint32_t i = 0; i < count; ++i)
        words[i] = (used >> i & 1)
                       ? builder_.emit(Op::load_array, u32, {builder_.add(address.offset, i)}, number(*address.array))
                       : builder_.uint(0);
    write_swizzled(builder_.construct(std::span(words).first(count)), memory);
}

void Translator::translate_store(bool has_structure) {
    const uint32_t mask = result_mask(0);
    if (!std::has_single_bit(mask + 1))
        malformed("a store must write consecutive components from x");
    if (operand(0).type() != RegisterType::uav && operand(0).type() != RegisterType::group_shared)
        malformed("the register {} cannot be written", register_name(operand(0).type()));
    const ValueId structure = has_structure ? read_uint(1) : ValueId::none;
    const Address address = locate(operand(0), structure, read_uint(has_structure ? 2 : 1));
    const Components components = read_bits(has_structure ? 3 : 2, mask);
    if (!address.array) {
        builder_.emit(Op::store_buffer, no_type,
                      {address.buffer.index, structure, address.offset, registers_.read(components, Scalar::u32)},
                      number(address.buffer.resource), address.buffer.flags());
        return;
    }
    for (uint32_t i = 0; i < components.count; ++i)
        builder_.emit(Op::store_array, no_type,
                      {builder_.add(address.offset, i), registers_.read({{components.items[i]}, 1}, Scalar::u32)},
                      number(*address.array));
}

void Translator::translate_atomic(Atomic atomic) {
    const uint32_t where = destination_count();
    const Operand& memory = operand(where - 1);
    const bool compares = atomic == Atomic::compare_exchange;
    const ValueId comparand = compares ? read_uint(where + 1) : ValueId::none;
    const ValueId value = read_uint(where + (compares ? 2 : 1));

    ValueId old = ValueId::none;
    if (const Handle image = memory.type() == RegisterType::group_shared ? Handle{} : uav(memory);
        memory.type() == RegisterType::uav && module_.resources[image.resource].has_texels()) {
        const ValueId coordinates = read(where, (1U << texture(image).coordinate_count()) - 1, Scalar::u32);
        old = builder_.emit(Op::atomic_texel, u32, {image.index, coordinates, value, comparand},
                            pack_immediate(image.resource, atomic), image.flags());
    } else {
        const ValueId first = read_uint(where);
        const Address address = is_structured(memory) ? locate(memory, first, read(where, 0b10, Scalar::u32))
                                                      : locate(memory, ValueId::none, first);
        old = address.array ? builder_.emit(Op::atomic_array, u32, {address.offset, value, comparand},
                                            pack_immediate(*address.array, atomic))
                            : builder_.emit(Op::atomic_buffer, u32,
                                            {address.buffer.index, address.structure, address.offset, value, comparand},
                                            pack_immediate(address.buffer.resource, atomic), address.buffer.flags());
    }
    if (where == 2)
        write(0, old);
}

void Translator::translate_counter(Op op) {
    const Handle buffer = uav(operand(1));
    if (!module_.resources[buffer.resource].is_untyped_buffer())
        malformed("a typed UAV has no counter");
    write(0, builder_.emit(op, u32, {buffer.index}, number(buffer.resource), buffer.flags()));
}

void Translator::translate_buffer_size() {
    const Handle buffer = handle(operand(1));
    const Resource& resource = module_.resources[buffer.resource];
    if (resource.is_untyped_buffer())
        write(0, builder_.emit(Op::buffer_size, u32, {buffer.index}, number(buffer.resource), buffer.flags()));
    else if (resource.kind == ResourceKind::typed_buffer)
        write(0, builder_.emit(Op::image_size, u32, {buffer.index, ValueId::none}, number(buffer.resource),
                               buffer.flags()));
    else
        malformed("the resource is not a buffer");
}

bool Translator::translate_memory_access() {
    switch (instruction_.opcode) {
    case Opcode::ld_raw:
    case Opcode::ld_raw_s: translate_load(false); break;
    case Opcode::ld_structured:
    case Opcode::ld_structured_s: translate_load(true); break;
    case Opcode::store_raw: translate_store(false); break;
    case Opcode::store_structured: translate_store(true); break;
    case Opcode::atomic_iadd:
    case Opcode::imm_atomic_iadd: translate_atomic(Atomic::add); break;
    case Opcode::atomic_and:
    case Opcode::imm_atomic_and: translate_atomic(Atomic::bit_and); break;
    case Opcode::atomic_or:
    case Opcode::imm_atomic_or: translate_atomic(Atomic::bit_or); break;
    case Opcode::atomic_xor:
    case Opcode::imm_atomic_xor: translate_atomic(Atomic::bit_xor); break;
    case Opcode::atomic_imin:
    case Opcode::imm_atomic_imin: translate_atomic(Atomic::smin); break;
    case Opcode::atomic_imax:
    case Opcode::imm_atomic_imax: translate_atomic(Atomic::smax); break;
    case Opcode::atomic_umin:
    case Opcode::imm_atomic_umin: translate_atomic(Atomic::umin); break;
    case Opcode::atomic_umax:
    case Opcode::imm_atomic_umax: translate_atomic(Atomic::umax); break;
    case Opcode::atomic_cmp_store:
    case Opcode::imm_atomic_cmp_exch: translate_atomic(Atomic::compare_exchange); break;
    case Opcode::imm_atomic_exch: translate_atomic(Atomic::exchange); break;
    case Opcode::imm_atomic_alloc: translate_counter(Op::increment_counter); break;
    case Opcode::imm_atomic_consume: translate_counter(Op::decrement_counter); break;
    case Opcode::bufinfo: translate_buffer_size(); break;
    // Barrier's bits are in the order of the instruction's.
    case Opcode::sync: builder_.emit(Op::barrier, no_type, {}, instruction_.controls(11, 4)); break;
    default: return false;
    }
    return true;
}

} // namespace d3dspv::tpf
