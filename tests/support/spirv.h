// Validates and disassembles modules with SPIRV-Tools.
#pragma once

#include "d3dspv.h"
#include "shader-runner/disassemble.h"

#include <cstdint>
#include <span>
#include <string>

namespace d3dspv::test {

/// Returns the validator's error, or an empty string. `features` are those that the module says it needs.
std::string validation_error(std::span<const uint32_t> words,
                             d3dspv_environment environment = D3DSPV_ENVIRONMENT_DEFAULT,
                             std::span<const d3dspv_feature> features = {});

using runner::disassemble;

} // namespace d3dspv::test
