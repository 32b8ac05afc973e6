#pragma once

#include "support/files.h"

#include <dlfcn.h>

#include <filesystem>
#include <set>
#include <string>

namespace d3dspv::test {

/// An argument for env. If the adapter was built with ASan, that runtime must be loaded before it.
inline std::string preload_adapter() {
    Dl_info runtime{};
    const bool has_asan = dladdr(dlsym(RTLD_DEFAULT, "__asan_init"), &runtime) != 0;
    return "LD_PRELOAD=" + (has_asan ? std::string(runtime.dli_fname) + ':' : "") + built_path(D3DSPV_ADAPTER).string();
}

inline std::set<std::filesystem::path> files_in(const std::filesystem::path& folder, const std::string& extension) {
    std::set<std::filesystem::path> files;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
        if (file.extension() == extension)
            files.insert(file);
    }
    return files;
}

} // namespace d3dspv::test
