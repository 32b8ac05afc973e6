#pragma once

namespace d3dspv {

/// The caller's profiler, if it has one.
struct Trace {
    void (*phase_ended)(void* user_data, const char* phase) = nullptr;
    void* user_data = nullptr;

    void end_phase(const char* phase) const {
        if (phase_ended) [[unlikely]]
            phase_ended(user_data, phase);
    }
};

} // namespace d3dspv
