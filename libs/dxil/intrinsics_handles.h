// Resource handles as the arguments and results of DXIL operations.
#pragma once

#include "dxil/call.h"
#include "dxil/handles.h"

namespace d3dspv::dxil::intrinsics {

inline vsir::Handle handle_argument(const Call& call, size_t index) {
    return call.context.handles.handle_of(call[index]);
}

/// Returns the first argument, which must be the handle of a UAV.
inline vsir::Handle uav_argument(const Call& call) {
    const vsir::Handle written = handle_argument(call, 0);
    if (!call.resource(written).is_uav())
        malformed("the resource is not a UAV");
    return written;
}

inline Value handle_result(const Call& call, const vsir::Handle& handle) {
    return call.context.handles.value_of(call.result_type, handle);
}

} // namespace d3dspv::dxil::intrinsics
