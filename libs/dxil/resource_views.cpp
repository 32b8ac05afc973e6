#include "dxil/resource_views.h"

#include "dxil/resources.h"
#include "vsir/rewrite.h"

namespace d3dspv::dxil {

using namespace vsir;

ResourceId ResourceViews::heap_view(uint32_t basic, uint32_t extra) {
    const auto [view, is_new] = heap_views_.try_emplace({basic, extra});
    if (is_new) {
        Resource declared = resource_from_properties(basic, extra);
        declared.is_heap = true;
        declared.count = Resource::unbounded;
        view->second = builder_.module().add_resource(declared);
    }
    return view->second;
}

Handle ResourceViews::widened(const Handle& view) {
    Resource declared = builder_.module().resources[view.resource];
    if (!declared.has_texels() || Type(declared.texel).signless() != u32)
        return view;
    if (!declared.is_heap) {
        builder_.module().resources[view.resource].texel = declared.texel == Scalar::i32 ? Scalar::i64 : Scalar::u64;
        wide_ranges_.insert(view.resource);
        return view;
    }
    declared.texel = Scalar::u64;
    const ResourceId wide = wide_views_[{view.resource, view.index}] = builder_.module().share_resource(declared);
    return {wide, view.index, view.is_non_uniform};
}

/// Returns the 64-bit view that an access must use instead, if it still takes each texel as two 32-bit halves.
std::optional<ResourceId> ResourceViews::wide_view_for(ValueId access) const {
    const Module& module = builder_.module();
    const ResourceId resource{module.values[access].subject()};
    const ValueId texel = module.values[access].op == Op::store_texel ? module.operand(access, 3) : access;
    if (wide_ranges_.contains(resource) && module.type_of(texel).bits() == 32)
        return resource;
    const auto wide = wide_views_.find({resource, module.operand(access, 0)});
    return wide == wide_views_.end() ? std::nullopt : std::optional(wide->second);
}

void ResourceViews::widen_textures() {
    if (wide_views_.empty() && wide_ranges_.empty())
        return;
    Module& module = builder_.module();
    rewrite(builder_, [&](ValueId value) {
        const Instruction access = module.values[value];
        if (access.op == Op::atomic_texel && access.type == u32 && wide_ranges_.contains(ResourceId{access.subject()}))
            malformed("a texture has atomic operations of both 32 and 64 bits");
        // A load that has been widened is a copy by now.
        if (access.op == Op::is_mapped && module.values[module.operand(value, 0)].op == Op::copy)
            unsupported("the status of a tiled resource whose texels have 64 bits");
        if (access.op != Op::load_texel && access.op != Op::store_texel && access.op != Op::dimensions)
            return value;
        const std::optional<ResourceId> wide = wide_view_for(value);
        if (!wide)
            return value;
        if (access.op == Op::load_texel) {
            const std::array operands = {module.operand(value, 0), module.operand(value, 1), module.operand(value, 2)};
            const ValueId texel = builder_.emit(access.op, u64.with_count(4), operands, number(*wide), access.flags);
            return builder_.bitcast(u32x4, builder_.subvector(texel, 0, 2));
        }
        module.values[value].immediate = number(*wide);
        if (access.op == Op::store_texel) {
            const ValueId texel =
                builder_.splat(builder_.bitcast(u64, builder_.subvector(module.operand(value, 3), 0, 2)), 4);
            module.operands(value)[3] = texel;
        }
        return value;
    });
}

Type ResourceViews::loaded_type(const Handle& image) {
    const Type type = builder_.module().resources[image.resource].texel_type();
    if (type.bits() == 64)
        loaded_wide_.insert(image.resource);
    return type;
}

} // namespace d3dspv::dxil
