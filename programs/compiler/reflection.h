#pragma once

#include "call.h"

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace d3dspv::compiler {

/// Describes what a shader declares and what its module needs, or a root signature and its layout.
nlohmann::ordered_json describe_input(const Call& call);

/// Returns that description as text.
std::string reflect(const Call& call);

} // namespace d3dspv::compiler
