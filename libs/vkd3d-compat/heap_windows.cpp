#include "vkd3d-compat/heap.h"
#include "vkd3d-compat/real_library.h"

#include <windows.h>

#include <atomic>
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

HMODULE module_at(const void* address) {
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       static_cast<LPCWSTR>(address), &module);
    return module;
}

/// Returns the first function that a module imports for which `matches(function, name)` holds, or null. The name is
/// null for an import by ordinal.
const void* find_import(HMODULE module, auto matches) {
    if (!module)
        return nullptr;
    const char* base = reinterpret_cast<const char*>(module);
    const auto* headers =
        reinterpret_cast<const IMAGE_NT_HEADERS*>(base + reinterpret_cast<const IMAGE_DOS_HEADER*>(base)->e_lfanew);
    const DWORD imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (const auto* library = reinterpret_cast<const IMAGE_IMPORT_DESCRIPTOR*>(base + imports);
         imports && library->OriginalFirstThunk; ++library) {
        const auto* names = reinterpret_cast<const ULONG_PTR*>(base + library->OriginalFirstThunk);
        const auto* functions = reinterpret_cast<const void* const*>(base + library->FirstThunk);
        for (size_t i = 0; functions[i]; ++i) {
            if (matches(functions[i], IMAGE_SNAP_BY_ORDINAL(names[i])
                                          ? nullptr
                                          : base + names[i] + offsetof(IMAGE_IMPORT_BY_NAME, Name)))
                return functions[i];
        }
    }
    return nullptr;
}

Runtime runtime_of(HMODULE module) {
    const void* free =
        find_import(module, [](const void*, const char* name) { return name && std::strcmp(name, "free") == 0; });
    const FARPROC malloc = free ? GetProcAddress(module_at(free), "malloc") : nullptr;
    // A module that imports no free() has its runtime linked in, and Microsoft's then uses the process heap.
    if (!malloc)
        return {allocate_from_process, free_to_process};
    return {reinterpret_cast<void* (*)(size_t)>(reinterpret_cast<void*>(malloc)),
            reinterpret_cast<void (*)(void*)>(const_cast<void*>(free))};
}

const Runtime& real_runtime() {
    static const Runtime runtime = runtime_of(module_at(find_real_symbol("vkd3d_shader_compile")));
    return runtime;
}

/// The usual caller shares the real library's runtime, which shows without reading the names of its imports.
Runtime runtime_at(const void* address) {
    HMODULE module = module_at(address);
    const auto* real_free = reinterpret_cast<const void*>(real_runtime().free);
    const bool is_shared =
        find_import(module, [&](const void* function, const char*) { return function == real_free; });
    return is_shared ? real_runtime() : runtime_of(module);
}

/// Each thread's innermost scope. MinGW's thread_local would create system objects at a thread's first call, and take a
/// lock at every other.
class CurrentScope {
public:
    CurrentScope() = default;
    CurrentScope(const CurrentScope&) = delete;
    CurrentScope& operator=(const CurrentScope&) = delete;
    ~CurrentScope() { TlsFree(std::exchange(slot_, TLS_OUT_OF_INDEXES)); }

    /// Returns null if the process had no slot to spare.
    const CallerScope* get() const { return static_cast<const CallerScope*>(TlsGetValue(slot_)); }
    void set(const CallerScope* scope) const { TlsSetValue(slot_, const_cast<CallerScope*>(scope)); }

private:
    DWORD slot_ = TlsAlloc();
};

CurrentScope current_scope;

/// The blocks that are not on the real library's heap, with the function that frees each. It stays empty in the usual
/// process, which has one runtime. If a caller frees a block itself, its entry stays until the address is used again.
class ForeignBlocks {
public:
    void add(const void* memory, void (*free)(void*)) {
        const std::lock_guard lock(mutex_);
        blocks_[memory] = free;
        was_used_ = true;
    }

    /// Returns null if the block is not among them.
    void (*take(const void* memory))(void*) {
        if (!was_used_)
            return nullptr;
        const std::lock_guard lock(mutex_);
        const auto entry = blocks_.extract(memory);
        return entry ? entry.mapped() : nullptr;
    }

private:
    std::atomic<bool> was_used_ = false;
    std::mutex mutex_;
    std::unordered_map<const void*, void (*)(void*)> blocks_;
};

/// It is never destroyed, because other DLLs may still free blocks while the process ends.
ForeignBlocks& foreign_blocks() {
    static ForeignBlocks& blocks = *new ForeignBlocks;
    return blocks;
}

} // namespace

CallerScope::CallerScope(const void* caller) : caller_(caller), outer_(current_scope.get()) {
    current_scope.set(this);
}

CallerScope::~CallerScope() {
    current_scope.set(outer_);
}

Runtime CallerScope::runtime() {
    const CallerScope* scope = current_scope.get();
    if (!scope)
        return real_runtime();
    if (!scope->runtime_.allocate)
        scope->runtime_ = runtime_at(scope->caller_);
    return scope->runtime_;
}

bool shares_heap_with_real_library() {
    return CallerScope::runtime().free == real_runtime().free;
}

void* allocate(size_t size) {
    const Runtime runtime = CallerScope::runtime();
    std::unique_ptr<void, void (*)(void*)> memory(runtime.allocate(size), runtime.free);
    if (!memory)
        throw std::bad_alloc();
    if (runtime.free == real_runtime().free)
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
