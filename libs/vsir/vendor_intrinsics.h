#pragma once

#include "vsir/module.h"

namespace d3dspv::vsir {

/// NVAPI's intrinsics, and those of AGS for Direct3D 11, are written as accesses to a UAV that the driver recognises.
/// This refuses a shader that has them, since as ordinary code they would compute nothing.
void refuse_vendor_intrinsics(const Module& module);

} // namespace d3dspv::vsir
