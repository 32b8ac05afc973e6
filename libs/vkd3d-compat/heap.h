// The memory that the caller will own. Callers pass some of it to free() themselves, and on Windows each C runtime has
// a heap of its own. So a block comes from the caller's runtime, and always goes back to the one that it came from.
#pragma once

#include "vkd3d-compat/abi.h"

namespace d3dspv::vkd3d {

/// The allocator of a C runtime.
struct Runtime {
    void* (*allocate)(size_t) = nullptr;
    void (*free)(void*) = nullptr;
};

/// Tells allocate() which module has called. Each exported function that hands out memory starts with one of these.
class CallerScope {
public:
    /// The default is the address in the caller's code that the exported function returns to.
    explicit CallerScope(const void* caller = __builtin_return_address(0));
    CallerScope(const CallerScope&) = delete;
    CallerScope& operator=(const CallerScope&) = delete;
    ~CallerScope(); // NOLINT(performance-trivially-destructible): it is trivial only outside Windows.

    /// Returns the runtime of the module that made this thread's current call.
    static Runtime runtime();

private:
    [[maybe_unused]] const void* caller_ = nullptr;
    /// An include handler that the real library calls may call the adapter again.
    [[maybe_unused]] const CallerScope* outer_ = nullptr;
    /// This is found by the first allocation of each call. It is not kept longer, because the caller may be unloaded.
    [[maybe_unused]] mutable Runtime runtime_;
};

/// Returns memory that is not initialised, or throws std::bad_alloc.
void* allocate(size_t size);
/// Frees a block that allocate() or the real library has made.
void release(const void* memory);

/// Must be called for each block that the real library hands out, before it goes to release(). The block may have the
/// address of an earlier one from another heap, which the caller has freed itself.
void note_real_block(const void* memory);

/// Whether the real library's blocks are already on the caller's heap.
bool shares_heap_with_real_library();

} // namespace d3dspv::vkd3d
