#include "vkd3d-compat/real_library.h"

#include <dlfcn.h>

namespace d3dspv::vkd3d {
namespace {

const void* library_of(const void* address) {
    Dl_info info{};
    return dladdr(address, &info) ? info.dli_fbase : nullptr;
}

} // namespace

void* find_real_symbol(const char* name) {
    if (void* symbol = dlsym(RTLD_NEXT, name))
        return symbol;
    // A library that a plug-in loaded is not in the program's global scope, so it is looked up by name.
    void* library = dlopen("libvkd3d-shader.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return nullptr;
    void* symbol = dlsym(library, name);
    dlclose(library);
    // The adapter may itself have been installed under that name.
    static const char in_adapter = 0;
    return library_of(symbol) == library_of(&in_adapter) ? nullptr : symbol;
}

} // namespace d3dspv::vkd3d
