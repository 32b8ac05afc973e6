#include "passes/lowering.h"
#include "passes/value_range.h"
#include "passes/view_bounds.h"

#include <bit>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Turns `8 * i | 4` back into `8 * i + 4`. Compilers emit the first, in which drivers do not see adjacent words.
ValueId as_sum(Builder& builder, ValueId offset) {
    const Module& module = builder.module();
    const auto either = split_constant(module, offset, Op::bit_or);
    if (!either)
        return offset;
    uint64_t zeros = 0;
    if (const auto shift = split_constant(module, either->operand, Op::shl))
        zeros = shift->constant % 32;
    else if (const auto product = split_constant(module, either->operand, Op::imul))
        zeros = std::countr_zero(product->constant);
    if (std::bit_width(either->constant) > zeros)
        return offset;
    return builder.add(either->operand, static_cast<uint32_t>(either->constant));
}

/// Lowers an access to a raw or structured buffer to accesses to an array of integers.
class BufferAccess {
public:
    explicit BufferAccess(const Site& site)
        : site_(site), builder_(site.builder), stride_(site.resource().stride),
          is_texels_(site.binding().kind == BindingKind::texel_buffer),
          lacks_halves_(is_texels_ || !site.options.target.allows(D3DSPV_FEATURE_STORAGE_BUFFER_16BIT)) {
        if (site.binding().has_offsets())
            view_.emplace(builder_, site.binding(), site.operand(0));
        structure_ = site.operand(1);
        // The index is clamped, because a product that wrapped around would be inside the buffer again.
        if (structure_ != ValueId::none) {
            const uint32_t last = 0xffffffff / stride_ - 1;
            if (upper_bound(site.module, structure_) > last)
                structure_ = builder_.reuse_or_emit(Op::umin, u32, {structure_, builder_.uint(last)});
        }
    }

    /// Returns the index at which the access starts, in elements of this type.
    ValueId index(Type element) const {
        const uint32_t size = element.bytes() * element.count();
        const ValueId offset = site_.operand(2);
        if (structure_ == ValueId::none)
            return builder_.divide(as_sum(builder_, offset), size);
        if (stride_ % size != 0)
            return builder_.divide(builder_.add(builder_.multiply(structure_, stride_), offset), size);
        const ValueId start = builder_.multiply(structure_, stride_ / size);
        return builder_.add(start, builder_.divide(offset, size));
    }

    /// Direct3D checks bounds for each word, so a vector access is correct only if it lies within one structure.
    bool can_use(Type vector) const {
        const uint32_t size = vector.bytes() * vector.count();
        const auto offset = known_bits(site_.module, site_.operand(2));
        return vector.bits() == 32 && (size == 8 || size == 16) && structure_ != ValueId::none && stride_ % size == 0 &&
               offset && *offset % size == 0 && !is_texels_ && !view_;
    }

    ValueId load(Type element, ValueId index) const {
        if (!lacks_halves_ || element.bits() != 16)
            return emit(Op::load_element, element, {site_.operand(0), locate(index, element)});
        const auto [word, shift] = find_half(index);
        const ValueId both = emit(Op::load_element, u32, {site_.operand(0), word});
        return builder_.resize(Op::uresize, Scalar::u16, builder_.binary(Op::ushr, both, shift, Flags::in_range));
    }

    void store(ValueId index, ValueId value) const {
        const Type type = builder_.type_of(value);
        if (!lacks_halves_ || type.bits() != 16) {
            emit(Op::store_element, no_type, {site_.operand(0), locate(index, type), value});
            return;
        }
        // Atomics are needed because another thread may be writing the other half of the word.
        const auto [word, shift] = find_half(index);
        const ValueId mask = builder_.binary(Op::shl, builder_.uint(0xffff), shift, Flags::in_range);
        const ValueId bits =
            builder_.binary(Op::shl, builder_.resize(Op::uresize, Scalar::u32, value), shift, Flags::in_range);
        atomic(Atomic::bit_and, word, builder_.unary(Op::bit_not, mask), ValueId::none);
        atomic(Atomic::bit_or, word, bits, ValueId::none);
    }

    /// The index must be relative to the descriptor, as locate() returns it.
    ValueId atomic(Atomic operation, ValueId index, ValueId value, ValueId comparand) const {
        if (is_texels_ && builder_.type_of(value).bits() == 64)
            unsupported("a 64-bit atomic operation on a buffer that is bound as texels");
        return builder_.emit(Op::atomic_element, builder_.type_of(value), {site_.operand(0), index, value, comparand},
                             pack_immediate(site_.instruction.subject(), operation), site_.instruction.flags);
    }

    /// Converts an index within the view to an index within the descriptor.
    ValueId locate(ValueId index, Type element) const {
        if (!view_)
            return index;
        // The later words of a raw access wrap at 4 GiB, as they do on a driver that is given the byte offset.
        const uint32_t last = 0xffffffff / element.bytes();
        if (structure_ == ValueId::none && upper_bound(site_.module, index) > last)
            index = builder_.binary(Op::bit_and, index, builder_.uint(last));
        return view_->locate(index, element.bytes());
    }

private:
    /// Returns the index of the word that holds a 16-bit element, and the element's bit offset in that word.
    std::pair<ValueId, ValueId> find_half(ValueId index) const {
        const ValueId located = locate(index, u16);
        const ValueId shift = builder_.multiply(builder_.binary(Op::bit_and, located, builder_.uint(1)), 16);
        return {builder_.divide(located, 2), shift};
    }

    ValueId emit(Op op, Type type, Operands operands) const {
        return builder_.emit(op, type, operands, site_.instruction.subject(), site_.instruction.flags);
    }

    const Site& site_;
    Builder& builder_;
    uint32_t stride_;
    bool is_texels_;
    /// Whether the buffer can be accessed only in whole words.
    bool lacks_halves_;
    ValueId structure_;
    std::optional<ViewBounds> view_;
};

/// Returns the type that memory is accessed as. 64-bit values are only aligned to 4 bytes, so they use two words.
Type unit_of(Type type) {
    return type.bits() == 16 ? u16 : u32;
}

} // namespace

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
    const BufferAccess access(site);
    const Type type = site.instruction.type;
    return access.atomic(static_cast<Atomic>(site.instruction.detail()), access.locate(access.index(type), type),
                         site.operand(3), site.operand(4));
}

/// The detail has a bit for each word that is read.
ValueId lower_buffer_status(const Site& site) {
    Builder& builder = site.builder;
    const BufferAccess access(site);
    const ValueId first = access.index(u32);
    ValueId is_mapped = builder.constant(boolean, true);
    for (uint32_t words = site.instruction.detail(); words != 0; words &= words - 1) {
        const ValueId word = access.load(u32, builder.add(first, static_cast<uint32_t>(std::countr_zero(words))));
        is_mapped = builder.binary(Op::logical_and, is_mapped, builder.emit(Op::is_mapped, boolean, {word}));
    }
    return is_mapped;
}

ValueId lower_buffer_size(const Site& site) {
    Builder& builder = site.builder;
    const ValueId bytes = site.binding().has_offsets()
                              ? ViewBounds(builder, site.binding(), site.operand(0)).length()
                              : builder.multiply(builder.emit(Op::word_count, u32, {site.operand(0)},
                                                              site.instruction.immediate, site.instruction.flags),
                                                 4);
    if (!site.resource().is_structured())
        return bytes;
    return builder.binary(Op::udiv, bytes, builder.uint(site.resource().stride), Flags::in_range);
}

} // namespace d3dspv::passes
