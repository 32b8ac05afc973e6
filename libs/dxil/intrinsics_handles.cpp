// The handlers that create resource handles.
#include "dxil/intrinsics_handles.h"

#include "dxil/intrinsic_handlers.h"
#include "dxil/resource_views.h"

namespace d3dspv::dxil::intrinsics {

using namespace vsir;

Value create_handle(const Call& call) {
    const uint32_t register_class = call.literal(0);
    const uint32_t range = call.literal(1);
    const auto& ranges = call.context.entry_point.ranges;
    if (register_class >= ranges.size() || range >= ranges[register_class].size())
        malformed("range {} of class {} is not declared", range, register_class);
    return handle_result(call, call.builder.handle(ranges[register_class][range], call.word(2), call.literal(3)));
}

Value handle_from_binding(const Call& call) {
    // The fields are the first and last registers, the space and the class.
    const auto field = [&](uint32_t index) {
        return static_cast<uint32_t>(call.context.values.integer_field(call[0], index));
    };
    const ResourceId range = call.context.handles.range_at(field(3), field(2), field(0));
    return handle_result(call, call.builder.handle(range, call.word(1), call.literal(2)));
}

Value handle_from_heap(const Call& call) {
    return {Value::Kind::heap_handle, call.result_type, call.word(0), call.literal(2)};
}

/// For a declared range, the annotation only repeats the metadata. For a descriptor heap, each different annotation
/// declares another view of the heap.
Value annotate_handle(const Call& call) {
    if (call[0].kind != Value::Kind::heap_handle)
        return handle_result(call, handle_argument(call, 0));
    const auto field = [&](uint32_t index) {
        return static_cast<uint32_t>(call.context.values.integer_field(call[1], index));
    };
    return handle_result(call, {call.context.views.heap_view(field(0), field(1)), call[0].id, call[0].data != 0});
}

/// A library also passes a heap's handle through this, after a phi or a select and before it annotates the handle.
Value handle_for_library(const Call& call) {
    return call[0].kind == Value::Kind::heap_handle ? call[0] : handle_result(call, handle_argument(call, 0));
}

} // namespace d3dspv::dxil::intrinsics
