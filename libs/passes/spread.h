#pragma once

#include "vsir/module.h"

namespace d3dspv::passes {

/// How a value differs between the lanes of a wave.
enum class Spread : uint8_t { uniform, unknown, divergent };

/// From a short look at how it is computed.
Spread spread_of(const vsir::Module& module, vsir::ValueId value);

} // namespace d3dspv::passes
