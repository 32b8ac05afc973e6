// Small helpers for calling Vulkan.
#pragma once

#include "shader-runner/errors.h"

#include <vulkan/vulkan.h>

#include <cstdint>
#include <iterator>
#include <string>
#include <vector>

namespace d3dspv::runner {

inline void check(VkResult result) {
    if (result != VK_SUCCESS)
        throw Failure("a Vulkan call returned " + std::to_string(result));
}

/// Returns a container's size in 32 bits, as Vulkan takes it.
uint32_t count_of(const auto& container) {
    return static_cast<uint32_t>(std::size(container));
}

/// Calls a function twice: for the count, and then for the items.
template <typename Item>
std::vector<Item> enumerate(auto function, auto... arguments) {
    uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    function(arguments..., &count, items.data());
    return items;
}

} // namespace d3dspv::runner
