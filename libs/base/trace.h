#pragma once

#include "d3dspv.h"

namespace d3dspv {

/// Tells the caller's profiler, if there is one.
inline void end_phase(const d3dspv_trace_info* trace, const char* phase) {
    if (trace) [[unlikely]]
        trace->phase_ended(trace->user_data, phase);
}

} // namespace d3dspv
