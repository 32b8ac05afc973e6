// A process has one C runtime here, so every caller shares its heap.
#include "vkd3d-compat/heap.h"

#include <cstdlib>
#include <new>

namespace d3dspv::vkd3d {

CallerScope::CallerScope(const void* /*caller*/) {}

CallerScope::~CallerScope() = default;

void* allocate(size_t size) {
    void* memory = std::malloc(size);
    if (!memory)
        throw std::bad_alloc();
    return memory;
}

void release(const void* memory) {
    std::free(const_cast<void*>(memory));
}

void note_real_block(const void* /*memory*/) {}

bool shares_heap_with_real_library() {
    return true;
}

} // namespace d3dspv::vkd3d
