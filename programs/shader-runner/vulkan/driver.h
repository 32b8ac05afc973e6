#pragma once

#include "shader-runner/vulkan/features.h"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace d3dspv::runner {

class Instance {
public:
    using Listener = std::function<void(const char* message)>;

    /// Giving a listener turns on the validation layer, whose warnings and errors it receives.
    explicit Instance(Listener listener);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    bool validates() const { return listener_ != nullptr; }
    std::vector<VkPhysicalDevice> physical_devices() const;
    /// Returns a line for each device, with its number, name and Vulkan version.
    std::string list_devices() const;

private:
    Listener listener_;
    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

VkPhysicalDeviceProperties properties_of(VkPhysicalDevice physical_device);

/// A physical device, and the logical devices that have been made from it.
class Driver {
public:
    /// Selects the first device with Vulkan 1.3 whose number is `choice`, or whose name contains it.
    Driver(const Instance& instance, const std::string& choice);
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver();

    VkPhysicalDevice physical_device() const { return physical_device_; }
    /// The driver's name and release.
    const std::string& name() const { return name_; }
    VkDriverId id() const { return id_; }
    uint32_t queue_family() const { return queue_family_; }
    const Features& features() const { return features_; }
    const VkPhysicalDeviceFeatures& features_1_0() const { return features_1_0_; }
    const VkPhysicalDeviceLimits& limits() const { return limits_; }
    const VkPhysicalDeviceVulkan13Properties& properties_1_3() const { return properties_1_3_; }
    /// Returns the number of lanes in a wave, unless a pipeline asks for another number.
    uint32_t wave_size() const { return wave_size_; }
    /// Returns lavapipe's major release, such as 22 for Mesa 22.3, or nothing for another driver.
    std::optional<uint32_t> lavapipe_release() const { return lavapipe_release_; }

    void require(d3dspv_feature feature) const;

    /// Runs that need the same features share a device. A call may destroy the devices that earlier calls returned.
    VkDevice device_with(const Features& features);

private:
    void destroy_devices();

    VkPhysicalDevice physical_device_;
    std::string name_;
    VkDriverId id_;
    uint32_t queue_family_;
    Features features_;
    VkPhysicalDeviceFeatures features_1_0_{};
    VkPhysicalDeviceLimits limits_;
    VkPhysicalDeviceVulkan13Properties properties_1_3_{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
    uint32_t wave_size_;
    std::optional<uint32_t> lavapipe_release_;
    std::map<Features, VkDevice> devices_;
};

} // namespace d3dspv::runner
