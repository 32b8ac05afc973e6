// The adapter takes the real library's file name, so the user keeps that library beside it under another.
#include "vkd3d-compat/real_library.h"

#include <windows.h>

#include <filesystem>

namespace d3dspv::vkd3d {
namespace {

HMODULE load_real_library() {
    static const char in_adapter = 0;
    HMODULE adapter = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       reinterpret_cast<LPCWSTR>(&in_adapter), &adapter);
    constexpr DWORD longest_path = 32768;
    std::wstring own_path(longest_path, 0);
    own_path.resize(GetModuleFileNameW(adapter, own_path.data(), longest_path));
    const std::filesystem::path path = std::filesystem::path(own_path).replace_filename("libvkd3d-shader-real.dll");
    const HMODULE library = LoadLibraryExW(path.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    // A second copy of the adapter under that name would forward each request to itself for ever.
    return library == adapter ? nullptr : library;
}

} // namespace

void* find_real_symbol(const char* name) {
    static const HMODULE library = load_real_library();
    return library ? reinterpret_cast<void*>(GetProcAddress(library, name)) : nullptr;
}

} // namespace d3dspv::vkd3d
