#pragma once

#include "base/target.h"

#include <span>
#include <vector>

namespace d3dspv::api {

/// Returns the device extensions that provide these features in this version of Vulkan, without duplicates.
std::vector<const char*> extensions_for(std::span<const d3dspv_feature> features, Vulkan version);

} // namespace d3dspv::api
