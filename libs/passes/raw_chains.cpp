#include "passes/raw_chains.h"

#include "passes/buffer_indices.h"

#include <bit>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// The operands of a raw access chain, and the alignment of its result.
struct Chain {
    ValueId structure;
    ValueId offset;
    uint32_t alignment;
};

/// Returns the chain to `part`, which starts `first` components into the access.
Chain chain_to(const Site& site, Type part, uint32_t first) {
    Builder& builder = site.builder;
    const uint32_t stride = site.resource().stride;
    ValueId offset = as_sum(builder, site.operand(2));
    // Direct3D ignores the low bits of an offset.
    if (alignment_of(site.module, offset) < part.bytes())
        offset = builder.binary(Op::bit_and, offset, builder.uint(0 - part.bytes()));
    offset = builder.add(offset, first * part.bytes());
    const uint32_t alignment =
        std::max(part.bytes(), 1U << std::countr_zero(alignment_of(site.module, offset) | stride));
    if (site.operand(1) == ValueId::none)
        return {ValueId::none, offset, alignment};

    const ValueId structure = clamp_structure(site, site.operand(1), stride);
    const uint32_t end = (first + part.count()) * part.bytes();
    if (end <= stride && site.is_at_most(site.operand(2), stride - end))
        return {structure, offset, alignment};
    // A chain must not leave its structure, so an offset that may do so is taken from the start of the buffer.
    return {ValueId::none, builder.add(builder.multiply(structure, stride), offset), alignment};
}

} // namespace

bool can_chain(const Site& site, Type moved) {
    const Target& target = site.options.target;
    if (!target.lists(D3DSPV_FEATURE_RAW_ACCESS_CHAINS) || !target.allows(D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2))
        return false;
    const Binding& binding = site.binding();
    if (binding.kind == BindingKind::texel_buffer || binding.is_address() || binding.has_offsets())
        return false;
    if (moved.bits() == 16)
        return target.allows(D3DSPV_FEATURE_STORAGE_BUFFER_16BIT) && site.resource().stride % 2 == 0;
    return moved.bits() == 32 && site.resource().stride % 4 == 0;
}

ValueId chain_load(const Site& site) {
    Builder& builder = site.builder;
    const Type type = site.instruction.type;
    const uint32_t used = site.instruction.detail() & ((1U << type.count()) - 1);
    if (used == 0)
        return builder.constant(type, 0);
    const auto first = static_cast<uint32_t>(std::countr_zero(used));
    const Type part = type.with_count(static_cast<uint32_t>(std::bit_width(used)) - first);
    const Chain chain = chain_to(site, part, first);
    const ValueId loaded = builder.bitcast(
        part, builder.emit(Op::load_chained, part.as_integer(), {site.operand(0), chain.structure, chain.offset},
                           pack_immediate(site.instruction.subject(), chain.alignment), site.instruction.flags));
    Components components;
    for (uint32_t i = 0; i < type.count(); ++i)
        components.add(used >> i & 1 ? Component{loaded, i - first}
                                     : Component{builder.constant(type.element(), 0), 0});
    return builder.gather_components(std::span(components.items).first(components.count));
}

ValueId chain_store(const Site& site) {
    Builder& builder = site.builder;
    const Type type = builder.type_of(site.operand(3));
    const Chain chain = chain_to(site, type, 0);
    builder.emit(Op::store_chained, no_type,
                 {site.operand(0), chain.structure, chain.offset, builder.bitcast(type.as_integer(), site.operand(3))},
                 pack_immediate(site.instruction.subject(), chain.alignment), site.instruction.flags);
    return ValueId::none;
}

} // namespace d3dspv::passes
