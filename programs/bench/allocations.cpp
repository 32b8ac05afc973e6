#include "bench/allocations.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace d3dspv::bench {
namespace {

thread_local AllocationCounter* active_counter = nullptr;

} // namespace

AllocationCounter::AllocationCounter() {
    active_counter = this;
}

AllocationCounter::~AllocationCounter() {
    active_counter = nullptr;
}

void AllocationCounter::note_allocation(size_t bytes) {
    ++count_;
    peak_bytes_ = std::max(peak_bytes_, held_bytes_ += bytes);
}

} // namespace d3dspv::bench

// These two are not inlined, because GCC would then warn that free() does not match a caller's new.
[[gnu::noinline]] void* operator new(size_t size) {
    void* memory = std::malloc(size);
    if (!memory)
        throw std::bad_alloc();
    if (auto* counter = d3dspv::bench::active_counter)
        counter->note_allocation(malloc_usable_size(memory));
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    if (auto* counter = d3dspv::bench::active_counter)
        counter->note_release(malloc_usable_size(memory));
    std::free(memory);
}

void operator delete(void* memory, size_t /*size*/) noexcept {
    operator delete(memory);
}

// The standard library's array forms would call the functions above, but a sanitizer's would not.
void* operator new[](size_t size) {
    return operator new(size);
}

void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept try {
    return operator new(size);
} catch (const std::bad_alloc&) {
    return nullptr;
}

void operator delete[](void* memory) noexcept {
    operator delete(memory);
}

void operator delete[](void* memory, size_t /*size*/) noexcept {
    operator delete(memory);
}
