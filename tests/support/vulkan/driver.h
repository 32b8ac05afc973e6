// lavapipe under the validation layer, opened once for the process.
#pragma once

#include "support/vulkan/features.h"

#include <cstdint>
#include <map>

namespace d3dspv::test {

/// Ends the test unless a call succeeded.
void check(VkResult result);

/// Vulkan counts in 32 bits.
uint32_t count_of(const auto& container) {
    return static_cast<uint32_t>(std::size(container));
}

class Driver {
public:
    /// Skips the test if there is no lavapipe with Vulkan 1.3, or no validation layer.
    static Driver& get();

    VkPhysicalDevice physical_device() const { return physical_device_; }
    const Features& features() const { return features_; }
    uint32_t wave_size() const { return wave_size_; }
    /// Such as 22 for Mesa 22.3.
    uint32_t mesa_release() const { return mesa_release_; }

    /// Tests that need the same features share a device.
    VkDevice device_with(const Features& features);

private:
    Driver();
    bool try_device(VkPhysicalDevice candidate);

    VkInstance instance_ = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device_ = VK_NULL_HANDLE;
    Features features_;
    uint32_t wave_size_ = 0;
    uint32_t mesa_release_ = 0;
    std::map<Features, VkDevice> devices_;
};

} // namespace d3dspv::test
