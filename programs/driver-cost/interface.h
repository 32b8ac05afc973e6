// Finds what a pipeline layout must provide for a module, whichever translator wrote it.
#pragma once

#include "driver-cost/cost.h"

#include <vulkan/vulkan.h>

#include <map>
#include <span>
#include <string>
#include <vector>

namespace d3dspv::driver_cost {

struct Interface {
    /// This is empty if the module is of a stage that is not measured.
    std::optional<Stage> stage;
    std::string entry_point;
    /// The bindings, indexed by set and then by binding.
    std::vector<std::map<uint32_t, VkDescriptorSetLayoutBinding>> sets;
};

/// Throws if the words are not SPIR-V.
Interface interface_of(std::span<const uint32_t> words);

} // namespace d3dspv::driver_cost
