// Reads the file that `vulkaninfo --json` writes, which describes a device in the schema of Vulkan's profiles.
#pragma once

#include "d3dspv.h"

#include <filesystem>
#include <vector>

namespace d3dspv::compiler {

struct DeviceProfile {
    d3dspv_environment environment;
    std::vector<d3dspv_feature> features;
};

/// Returns the device's version and every feature that it supports. A mistake in the file throws a Refusal.
DeviceProfile read_device_profile(const std::filesystem::path& file);

} // namespace d3dspv::compiler
