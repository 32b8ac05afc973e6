#include "vkd3d-compat/heap.h"
#include "vkd3d-compat/real_library.h"

#include <windows.h>

#include <cstring>
#include <memory>
#include <mutex>
#include <new>
#include <unordered_map>
#include <utility>

namespace d3dspv::vkd3d {
namespace {

void* allocate_from_process(size_t size) {
    return HeapAlloc(GetProcessHeap(), 0, size);
}

void free_to_process(void* memory) {
    HeapFree(GetProcessHeap(), 0, memory);
}

/// A module that imports no free() has its runtime linked in, and Microsoft's then uses the process heap.
struct Runtime {
    void* (*allocate)(size_t) = allocate_from_process;
    void (*free)(void*) = free_to_process;
};

HMODULE module_at(const void* address) {
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       static_cast<LPCWSTR>(address), &module);
    return module;
}

/// Returns the function that a module imports under the name "free", or null.
const void* imported_free(HMODULE module) {
    const char* base = reinterpret_cast<const char*>(module);
    const auto* headers =
        reinterpret_cast<const IMAGE_NT_HEADERS*>(base + reinterpret_cast<const IMAGE_DOS_HEADER*>(base)->e_lfanew);
    const DWORD imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (const auto* library = reinterpret_cast<const IMAGE_IMPORT_DESCRIPTOR*>(base + imports);
         imports && library->OriginalFirstThunk; ++library) {
        const auto* names = reinterpret_cast<const ULONG_PTR*>(base + library->OriginalFirstThunk);
        const auto* functions = reinterpret_cast<const void* const*>(base + library->FirstThunk);
        for (size_t i = 0; names[i]; ++i) {
            if (!IMAGE_SNAP_BY_ORDINAL(names[i]) &&
                std::strcmp(base + names[i] + offsetof(IMAGE_IMPORT_BY_NAME, Name), "free") == 0)
                return functions[i];
        }
    }
    return nullptr;
}

Runtime runtime_of(HMODULE module) {
    const void* free = module ? imported_free(module) : nullptr;
    const FARPROC malloc = free ? GetProcAddress(module_at(free), "malloc") : nullptr;
    if (!malloc)
        return {};
    return {reinterpret_cast<void* (*)(size_t)>(reinterpret_cast<void*>(malloc)),
            reinterpret_cast<void (*)(void*)>(const_cast<void*>(free))};
}

const Runtime& real_runtime() {
    static const Runtime runtime = runtime_of(module_at(find_real_symbol("vkd3d_shader_compile")));
    return runtime;
}

// These have no destructors, because MinGW runs those of a DLL's threads unreliably.
thread_local const void* current_caller;
/// This is found by the first allocation of each call. It is not kept longer, because the caller may be unloaded.
thread_local void* (*caller_allocate)(size_t);
thread_local void (*caller_free)(void*);

Runtime caller_runtime() {
    if (!caller_allocate) {
        const Runtime found = runtime_of(module_at(current_caller));
        caller_allocate = found.allocate;
        caller_free = found.free;
    }
    return {caller_allocate, caller_free};
}

/// The blocks that are not on the real library's heap, with the function that frees each. It stays empty in the usual
/// process, which has one runtime. If a caller frees a block itself, its entry stays until the address is used again.
class ForeignBlocks {
public:
    void add(const void* memory, void (*free)(void*)) {
        const std::lock_guard lock(mutex_);
        blocks_[memory] = free;
    }

    /// Returns null if the block is not among them.
    void (*take(const void* memory))(void*) {
        const std::lock_guard lock(mutex_);
        const auto entry = blocks_.extract(memory);
        return entry ? entry.mapped() : nullptr;
    }

private:
    std::mutex mutex_;
    std::unordered_map<const void*, void (*)(void*)> blocks_;
};

/// It is never destroyed, because other DLLs may still free blocks while the process ends.
ForeignBlocks& foreign_blocks() {
    static ForeignBlocks& blocks = *new ForeignBlocks;
    return blocks;
}

} // namespace

CallerScope::CallerScope(const void* caller) : outer_caller_(std::exchange(current_caller, caller)) {
    caller_allocate = nullptr;
}

CallerScope::~CallerScope() {
    current_caller = outer_caller_;
    caller_allocate = nullptr;
}

bool shares_heap_with_real_library() {
    return caller_runtime().free == real_runtime().free;
}

void* allocate(size_t size) {
    const Runtime runtime = caller_runtime();
    std::unique_ptr<void, void (*)(void*)> memory(runtime.allocate(size), runtime.free);
    if (!memory)
        throw std::bad_alloc();
    if (shares_heap_with_real_library())
        foreign_blocks().take(memory.get());
    else
        foreign_blocks().add(memory.get(), runtime.free);
    return memory.release();
}

void note_real_block(const void* memory) {
    foreign_blocks().take(memory);
}

void release(const void* memory) {
    if (!memory)
        return;
    const auto free = foreign_blocks().take(memory);
    (free ? free : real_runtime().free)(const_cast<void*>(memory));
}

} // namespace d3dspv::vkd3d
