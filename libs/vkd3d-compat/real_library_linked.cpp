// In a Wine that links vkd3d statically, the real library is part of the caller. wrap/wrappers_windows.c tells the
// adapter where.
#include "vkd3d-compat/real_library.h"

#include <atomic>

namespace d3dspv::vkd3d {
namespace {

using SymbolFinder = void* (*)(const char* name);

std::atomic<SymbolFinder> symbol_finder;

} // namespace

void* find_real_symbol(const char* name) {
    const SymbolFinder find = symbol_finder;
    return find ? find(name) : nullptr;
}

extern "C" void d3dspv_vkd3d_set_real_library(SymbolFinder find) {
    symbol_finder = find;
}

} // namespace d3dspv::vkd3d
