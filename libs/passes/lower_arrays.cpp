#include "passes/lowering.h"
#include "passes/value_range.h"

namespace d3dspv::passes {

using namespace vsir;

/// Out of bounds, a load gives zero and a write is dropped. Games rely on it, and SPIR-V may fault the GPU.
ValueId lower_array_access(const Site& site) {
    Builder& builder = site.builder;
    const Array& array = site.module.arrays[ArrayId{site.instruction.subject()}];
    const uint32_t length = array.length;
    const Type type = site.instruction.type;
    const ValueId index = site.operand(0);
    if (upper_bound(site.module, index) < length)
        return site.value;
    if (known_bits(site.module, index))
        return type.is_none() ? ValueId::none : builder.constant(type, 0);

    if (site.options.has(D3DSPV_WORKAROUND_NO_ARRAY_GUARDS) &&
        (array.storage == Storage::local || array.storage == Storage::shared))
        return site.value;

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

} // namespace d3dspv::passes
