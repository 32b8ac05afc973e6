// Turns the caller's structures, which have been checked, into the types that the readers and the passes take.
#pragma once

#include "api/chain.h"
#include "passes/options.h"

namespace d3dspv::api {

std::vector<vsir::Parameter> convert_parameters(const Chain& chain);

/// Converts every option except those that depend on the shader's signatures.
passes::Options convert_options(const Chain& chain);

} // namespace d3dspv::api
