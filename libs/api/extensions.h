#pragma once

#include "base/target.h"

#include <span>
#include <vector>

namespace d3dspv::api {

/// The device extensions that bring these features to this version of Vulkan, each once.
std::vector<const char*> extensions_for(std::span<const d3dspv_feature> features, Vulkan version);

} // namespace d3dspv::api
