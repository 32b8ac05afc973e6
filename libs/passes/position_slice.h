#pragma once

#include "vsir/module.h"

namespace d3dspv::passes {

/// Marks each value that the position which the shader writes is computed from, through phis, TEMPs and arrays too.
/// The table is empty if the shader writes no position.
IdVector<vsir::ValueId, uint8_t> position_slice(const vsir::Module& module);

} // namespace d3dspv::passes
