#include "robustness/heap.h"

#include <cstdlib>
#include <cstring>
#include <new>

namespace d3dspv::test {
namespace {

thread_local Heap* watcher;

bool may_allocate(size_t size) {
    if (!watcher)
        return true;
    watcher->requested_bytes += size;
    const size_t attempt = watcher->attempts++;
    return attempt < watcher->first_failure || attempt > watcher->last_failure;
}

} // namespace

void Heap::watch(const std::function<void()>& action) {
    watcher = this;
    action();
    watcher = nullptr;
}

// The linker's option --wrap sends this program's calls here.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

void* __real_malloc(size_t size);
void* __real_realloc(void* memory, size_t size);
void __real_free(void* memory);

void* __wrap_malloc(size_t size) {
    if (!may_allocate(size))
        return nullptr;
    void* memory = __real_malloc(size);
    if (watcher && memory) {
        ++watcher->unreleased;
        if (watcher->filling)
            std::memset(memory, *watcher->filling, size);
    }
    return memory;
}

void* __wrap_realloc(void* memory, size_t size) {
    if (!memory)
        return __wrap_malloc(size);
    return may_allocate(size) ? __real_realloc(memory, size) : nullptr;
}

void __wrap_free(void* memory) {
    if (watcher && memory)
        --watcher->unreleased;
    __real_free(memory);
}
}
// NOLINTEND(readability-identifier-naming)

} // namespace d3dspv::test

// A sanitizer replaces each of these on its own, so each must be replaced here.

void* operator new(size_t size, const std::nothrow_t&) noexcept {
    return std::malloc(size);
}

void* operator new(size_t size) {
    if (void* memory = std::malloc(size))
        return memory;
    throw std::bad_alloc();
}

void* operator new[](size_t size) {
    return operator new(size);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, size_t) noexcept {
    std::free(memory);
}

void operator delete[](void* memory) noexcept {
    std::free(memory);
}

void operator delete[](void* memory, size_t) noexcept {
    std::free(memory);
}

void* operator new[](size_t size, const std::nothrow_t&) noexcept {
    return std::malloc(size);
}
