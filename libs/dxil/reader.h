#pragma once

#include "container/container.h"
#include "vsir/module.h"

namespace d3dspv::dxil {

/// Translates the DXIL part of a container to an unstructured module.
vsir::Module read(const container::Part& part);

} // namespace d3dspv::dxil
