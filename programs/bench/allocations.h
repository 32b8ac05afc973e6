// Counts what C++ code in this program allocates, by replacing operator new.
#pragma once

#include <cstddef>

namespace d3dspv::bench {

/// Counts the allocations of the current thread while it exists.
class AllocationCounter {
public:
    AllocationCounter();
    AllocationCounter(const AllocationCounter&) = delete;
    AllocationCounter& operator=(const AllocationCounter&) = delete;
    ~AllocationCounter();

    size_t count() const { return count_; }
    /// Returns the most memory that was allocated at one time, whether it was touched or only reserved.
    size_t peak_bytes() const { return peak_bytes_; }

    void note_allocation(size_t bytes);
    void note_release(size_t bytes) { held_bytes_ -= bytes; }

private:
    size_t count_ = 0;
    size_t held_bytes_ = 0;
    size_t peak_bytes_ = 0;
};

} // namespace d3dspv::bench
