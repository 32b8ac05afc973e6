#include "passes/lowering.h"
#include "vsir/rays.h"

namespace d3dspv::passes {

using namespace vsir;

/// Removes the flag that forces two-state opacity micromaps. Without that feature it has no effect and is not allowed.
ValueId lower_ray_flags(const Site& site) {
    Builder& builder = site.builder;
    const ValueId flags = site.operand(1);
    const std::optional<uint64_t> known = known_bits(site.module, flags);
    const Target& target = site.options.target;
    if (known ? !target.allows(D3DSPV_FEATURE_OPACITY_MICROMAP) : !target.lists(D3DSPV_FEATURE_OPACITY_MICROMAP))
        site.set_operand(1, known ? builder.constant(u32, *known & ~RayFlags::two_state_micromaps)
                                  : builder.binary(Op::bit_and, flags, builder.uint(~RayFlags::two_state_micromaps)));
    return site.value;
}

/// Reordering is only a hint, so it is dropped unless the target lists the feature or the shader needs it anyway.
ValueId lower_reorder(const Site& site) {
    const bool is_needed = site.module.properties.hit_object_count > 1 || site.module.properties.has_nv_hit_objects;
    return is_needed || site.options.target.lists(D3DSPV_FEATURE_INVOCATION_REORDER) ? site.value : ValueId::none;
}

} // namespace d3dspv::passes
