#include "dxil/stored_handles.h"

namespace d3dspv::dxil {

using namespace vsir;

[[noreturn]] static void refuse_mixed_handles() {
    unsupported("choosing at run time between handles of different ranges in a local variable");
}

/// Returns the origin that covers both. Different views of a heap join to the heap itself, which is enough because the
/// code annotates such a handle again before it uses it.
StoredHandles::Origin StoredHandles::join(Origin first, Origin second) const {
    if (first.kind == Origin::Kind::nothing || first == second)
        return second;
    if (second.kind == Origin::Kind::nothing)
        return first;
    const auto is_in_heap = [&](Origin origin) {
        return origin.kind == Origin::Kind::heap ||
               (origin.kind == Origin::Kind::resource && builder_.module().resources[origin.resource].is_heap);
    };
    return {is_in_heap(first) && is_in_heap(second) ? Origin::Kind::heap : Origin::Kind::mixed};
}

/// Returns the origin that a later store must have to be valid for both loads. No store is valid for `mixed`.
StoredHandles::Origin StoredHandles::narrower(Origin first, Origin second) const {
    if (first.kind == Origin::Kind::nothing || second.kind == Origin::Kind::nothing)
        return join(first, second);
    const Origin wider = join(first, second);
    if (wider.kind == Origin::Kind::mixed || (wider != first && wider != second))
        return {Origin::Kind::mixed};
    return wider == first ? second : first;
}

void StoredHandles::store(const Pointer& pointer, const Value& value) {
    if (builder_.module().arrays[pointer.array].storage != Storage::local)
        unsupported("keeping a handle in memory that other threads or shaders share");
    if (value.kind == Value::Kind::undefined || value.kind == Value::Kind::null)
        return;
    Origin origin{Origin::Kind::heap};
    ValueId index = value.id;
    if (value.kind != Value::Kind::heap_handle) {
        const Handle handle = handles_.handle_of(value);
        origin = {Origin::Kind::resource, handle.resource};
        index = handle.index;
    }
    if (index != ValueId::none)
        memory_.store(pointer, index);

    types_.insert({pointer.array, pointer.pointee});
    Variable& variable = variables_[pointer.array];
    const bool is_indexed = pointer.index != ValueId::none;
    Traffic* own = &variable.indexed;
    if (is_indexed) {
        ++variable.indexed_stores;
    } else {
        Element& element = variable.elements[pointer.offset];
        element = {element.traffic, value, builder_.block(), variable.indexed_stores};
        own = &element.traffic;
    }
    own->stored = join(own->stored, origin);
    variable.all.stored = join(variable.all.stored, origin);

    // In a loop, a load that has been translated already may read this handle.
    const Origin expected = is_indexed ? variable.all.loaded : narrower(own->loaded, variable.indexed.loaded);
    const bool fits = expected.kind != Origin::Kind::mixed && join(expected, origin) == expected;
    if (expected.kind != Origin::Kind::nothing && !fits)
        refuse_mixed_handles();
}

Value StoredHandles::load(const Pointer& pointer) {
    Variable& variable = variables_[pointer.array];
    Traffic* own = &variable.indexed;
    Origin origin = variable.all.stored;
    if (pointer.index == ValueId::none) {
        Element& element = variable.elements[pointer.offset];
        if (element.block == builder_.block() && element.indexed_stores == variable.indexed_stores)
            return element.latest;
        own = &element.traffic;
        origin = join(own->stored, variable.indexed.stored);
    }
    if (origin.kind == Origin::Kind::mixed)
        refuse_mixed_handles();
    if (origin.kind == Origin::Kind::nothing)
        origin = variable.all.stored.kind == Origin::Kind::resource ? variable.all.stored : Origin{Origin::Kind::heap};

    own->loaded = narrower(own->loaded, origin);
    variable.all.loaded = narrower(variable.all.loaded, origin);

    // As with a phi, the result is non-uniform, because a stored handle may be marked so and the lanes of a wave may
    // choose differently.
    constexpr bool is_non_uniform = true;
    if (origin.kind == Origin::Kind::heap)
        return {Value::Kind::heap_handle, pointer.pointee, memory_.load(pointer, u32), is_non_uniform};
    if (!builder_.module().resources[origin.resource].is_array())
        return handles_.value_of(pointer.pointee, {origin.resource});
    return handles_.value_of(pointer.pointee, {origin.resource, memory_.load(pointer, u32), is_non_uniform});
}

} // namespace d3dspv::dxil
