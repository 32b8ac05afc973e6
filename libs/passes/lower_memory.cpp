#include "passes/lowering.h"
#include "passes/value_range.h"

#include <bit>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// An access to a raw or structured buffer, as accesses to arrays of integers.
class BufferAccess {
public:
    explicit BufferAccess(const Site& site) : site_(site), builder_(site.builder), stride_(site.resource().size) {
        structure_ = site.operand(1);
        // A product that wrapped would land inside the buffer.
        if (structure_ != ValueId::none) {
            const uint32_t last = 0xffffffff / stride_ - 1;
            if (upper_bound(site.module, structure_) > last)
                structure_ = builder_.reuse_or_emit(Op::umin, u32, {structure_, builder_.uint(last)});
        }
    }

    /// Where the access starts, in elements of this type.
    ValueId index(Type element) const {
        const uint32_t size = element.bytes() * element.count();
        const ValueId offset = site_.operand(2);
        if (structure_ == ValueId::none)
            return builder_.divide(offset, size);
        if (stride_ % size != 0)
            return builder_.divide(builder_.add(builder_.multiply(structure_, stride_), offset), size);
        const ValueId start = builder_.multiply(structure_, stride_ / size);
        return builder_.add(start, builder_.divide(offset, size));
    }

    /// Direct3D checks bounds for each word, so a vector is right only where it lies within one structure.
    bool can_use(Type vector) const {
        const uint32_t size = vector.bytes() * vector.count();
        const auto offset = known_bits(site_.module, site_.operand(2));
        return vector.bits() == 32 && (size == 8 || size == 16) && structure_ != ValueId::none && stride_ % size == 0 &&
               offset && *offset % size == 0;
    }

    ValueId load(Type element, ValueId index) const {
        return emit(Op::load_element, element, {site_.operand(0), index});
    }
    void store(ValueId index, ValueId value) const {
        emit(Op::store_element, no_type, {site_.operand(0), index, value});
    }

private:
    ValueId emit(Op op, Type type, Operands operands) const {
        return builder_.emit(op, type, operands, site_.instruction.subject(), site_.instruction.flags);
    }

    const Site& site_;
    Builder& builder_;
    uint32_t stride_;
    ValueId structure_;
};

/// 64-bit values need only be aligned to 4 bytes, so they move as two words.
Type unit_of(Type type) {
    return type.bits() == 16 ? u16 : u32;
}

} // namespace

/// Out of bounds, a load gives zero and a write is dropped. Games rely on it, and SPIR-V may fault the GPU.
ValueId lower_array_access(const Site& site) {
    Builder& builder = site.builder;
    const uint32_t length = site.module.arrays[ArrayId{site.instruction.subject()}].length;
    const Type type = site.instruction.type;
    const ValueId index = site.operand(0);
    if (upper_bound(site.module, index) < length)
        return site.value;
    if (known_bits(site.module, index))
        return type.is_none() ? ValueId::none : builder.constant(type, 0);

    const ValueId is_inside = builder.reuse_or_emit(Op::ult, boolean, {index, builder.uint(length)});
    const uint32_t immediate = site.instruction.immediate;
    switch (site.instruction.op) {
    case Op::load_array: {
        const ValueId loaded =
            site.emit_in_range({builder.reuse_or_emit(Op::umin, u32, {index, builder.uint(length - 1)})});
        return builder.select(builder.splat(is_inside, type.count()), loaded, builder.constant(type, 0));
    }
    case Op::store_array:
        builder.emit_guarded(is_inside, Op::store_array, type, {index, site.operand(1)}, immediate, Flags::in_range);
        return ValueId::none;
    default:
        return builder.emit_guarded(is_inside, Op::atomic_array, type, {index, site.operand(1), site.operand(2)},
                                    immediate, Flags::in_range);
    }
}

ValueId lower_buffer_load(const Site& site) {
    Builder& builder = site.builder;
    const BufferAccess access(site);
    const Type type = site.instruction.type;
    const uint32_t used = site.instruction.detail();

    ValueId vector = ValueId::none;
    const Type vector_type = type.as_integer().with_count(used > 0b11 ? 4 : 2);
    if (std::popcount(used) > 1 && access.can_use(vector_type)) {
        vector =
            builder.bitcast(type.with_count(vector_type.count()), access.load(vector_type, access.index(vector_type)));
        if (builder.type_of(vector) == type)
            return vector;
    }

    const Type unit = unit_of(type);
    const ValueId first = vector == ValueId::none ? access.index(unit) : ValueId::none;
    const auto load_unit = [&](uint32_t position) { return access.load(unit, builder.add(first, position)); };
    std::array<ValueId, 4> components{};
    for (uint32_t i = 0; i < type.count(); ++i) {
        if (!(used >> i & 1))
            components[i] = builder.constant(type.element(), 0);
        else if (vector != ValueId::none)
            components[i] = builder.extract(vector, i);
        else if (type.bits() == 64)
            components[i] =
                builder.bitcast(type.element(), builder.construct({load_unit(2 * i), load_unit(2 * i + 1)}));
        else
            components[i] = builder.bitcast(type.element(), load_unit(i));
    }
    return builder.construct(std::span(components).first(type.count()));
}

ValueId lower_buffer_store(const Site& site) {
    Builder& builder = site.builder;
    const BufferAccess access(site);
    const ValueId value = site.operand(3);
    const Type type = builder.type_of(value);
    if (access.can_use(type)) {
        const ValueId index = access.index(type);
        access.store(index, builder.bitcast(type.as_integer(), value));
        return ValueId::none;
    }

    const Type unit = unit_of(type);
    const uint32_t units_per_component = type.bits() / unit.bits();
    const ValueId first = access.index(unit);
    for (uint32_t i = 0; i < type.count(); ++i) {
        const ValueId units = builder.bitcast(unit.with_count(units_per_component), builder.extract(value, i));
        for (uint32_t j = 0; j < units_per_component; ++j) {
            const ValueId index = builder.add(first, i * units_per_component + j);
            access.store(index, builder.extract(units, j));
        }
    }
    return ValueId::none;
}

ValueId lower_buffer_atomic(const Site& site) {
    const Instruction& atomic = site.instruction;
    const ValueId index = BufferAccess(site).index(atomic.type);
    return site.builder.emit(Op::atomic_element, atomic.type,
                             {site.operand(0), index, site.operand(3), site.operand(4)}, atomic.immediate,
                             atomic.flags);
}

ValueId lower_buffer_size(const Site& site) {
    Builder& builder = site.builder;
    const ValueId words =
        builder.emit(Op::word_count, u32, {site.operand(0)}, site.instruction.immediate, site.instruction.flags);
    const ValueId bytes = builder.multiply(words, 4);
    if (!site.resource().is_structured())
        return bytes;
    return builder.binary(Op::udiv, bytes, builder.uint(site.resource().size), Flags::in_range);
}

} // namespace d3dspv::passes
