// Watches the heap on behalf of the library, which is linked in statically.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

namespace d3dspv::test {

/// Counts and governs the allocations of one thread.
struct Heap {
    /// The allocations that fail, counted from 0.
    size_t first_failure = SIZE_MAX, last_failure = SIZE_MAX;
    /// What new memory holds.
    std::optional<uint8_t> filling;

    size_t attempts = 0;
    size_t requested_bytes = 0;
    ptrdiff_t unreleased = 0;

    void watch(const std::function<void()>& action);
};

} // namespace d3dspv::test
