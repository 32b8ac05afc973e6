#pragma once

#include <ctime>

namespace d3dspv::bench {

inline double seconds_on(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

/// Returns the thread's CPU time, which excludes the time in which it does not run.
inline double cpu_seconds() {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

/// Returns the wall time. It needs no system call, so it can time short phases.
inline double wall_seconds() {
    return seconds_on(CLOCK_MONOTONIC);
}

} // namespace d3dspv::bench
