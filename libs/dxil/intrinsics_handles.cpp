#include "dxil/intrinsics.h"
#include "dxil/resources.h"
#include "vsir/rewrite.h"

namespace d3dspv::dxil {

using namespace vsir;
using Kind = Value::Kind;

Value Intrinsics::value_of(TypeId type, const Handle& handle) {
    handles_.push_back(handle);
    return {.kind = Kind::handle, .type = type, .data = handles_.size() - 1};
}

Handle Intrinsics::handle_of(const Value& value) const {
    if (value.kind != Kind::handle)
        malformed("an operand is not the handle of a resource");
    return handles_[static_cast<size_t>(value.data)];
}

Handle Intrinsics::uav(const Call& call) const {
    const Handle written = handle(call, 0);
    if (!resource(written).is_uav())
        malformed("the resource is not a UAV");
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

/// For a declared range, the annotation only repeats the metadata. For a descriptor heap, each different annotation
/// declares another view of the heap.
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

/// Returns the view to use for a 64-bit atomic operation. A heap handle's annotation gives a 64-bit texel the type of
/// its 32-bit halves, so only such an operation shows the real width.
Handle Intrinsics::widened(const Handle& view) {
    Resource declared = resource(view);
    if (!declared.is_heap || Type(declared.texel).signless() != u32)
        return view;
    declared.texel = Scalar::u64;
    const ResourceId wide = wide_views_[{view.resource, view.index}] = builder_.module().share_resource(declared);
    return {wide, view.index, view.is_non_uniform};
}

/// Makes the other accesses to the descriptors that widened() has seen use the 64-bit view too. Call it after all the
/// code is translated.
void Intrinsics::widen_heap_textures() {
    if (wide_views_.empty())
        return;
    Module& module = builder_.module();
    rewrite(builder_, [&](ValueId value) {
        const Instruction access = module.values[value];
        if (access.op != Op::load_texel && access.op != Op::store_texel && access.op != Op::dimensions)
            return value;
        const auto wide = wide_views_.find({ResourceId{access.subject()}, module.operand(value, 0)});
        if (wide == wide_views_.end())
            return value;
        if (access.op == Op::load_texel) {
            const std::array operands = {module.operand(value, 0), module.operand(value, 1), module.operand(value, 2)};
            const ValueId texel =
                builder_.emit(access.op, u64.with_count(4), operands, number(wide->second), access.flags);
            return builder_.bitcast(u32x4, builder_.subvector(texel, 0, 2));
        }
        module.values[value].immediate = number(wide->second);
        if (access.op == Op::store_texel) {
            const ValueId texel =
                builder_.splat(builder_.bitcast(u64, builder_.subvector(module.operand(value, 3), 0, 2)), 4);
            module.operands(value)[3] = texel;
        }
        return value;
    });
}

} // namespace d3dspv::dxil
