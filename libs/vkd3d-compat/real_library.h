// Finds the libvkd3d-shader that the program would have used, if it has one.
#pragma once

namespace d3dspv::vkd3d {

/// Returns null if no such library is loaded, or if it is too old to have the function.
void* find_real_symbol(const char* name);

} // namespace d3dspv::vkd3d

#define D3DSPV_REAL(function) reinterpret_cast<decltype(&(function))>(::d3dspv::vkd3d::find_real_symbol(#function))
