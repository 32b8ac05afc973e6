#pragma once

#include "shader-runner/vulkan/calls.h"
#include "shader-runner/vulkan/driver.h"

#include <functional>
#include <type_traits>
#include <vector>

namespace d3dspv::runner {

/// One command buffer, and the objects that live until it has run.
class Job {
public:
    Job(Driver& driver, Features features);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job();

    const Driver& driver() const { return driver_; }
    bool has(d3dspv_feature feature) const { return features_.contains(feature); }
    bool has_rays() const { return uses_rays(features_); }
    VkDevice device() const { return device_; }
    VkQueue queue() const { return queue_; }
    VkCommandBuffer commands() const { return commands_; }

    template <typename Handle, typename Info>
    Handle create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                  void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                  const std::type_identity_t<Info>& info) {
        Handle handle = VK_NULL_HANDLE;
        check(make(device_, &info, nullptr, &handle));
        return own(handle, destroy);
    }

    template <typename Handle>
    Handle own(Handle handle, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
        destructors_.emplace_back([device = device_, handle, destroy] { destroy(device, handle, nullptr); });
        return handle;
    }

    VkDeviceMemory allocate(const VkMemoryRequirements& requirements,
                            VkMemoryPropertyFlags properties = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);

    /// Makes all earlier commands' writes visible to later ones and to the host.
    void barrier();
    void submit_and_wait();

private:
    const Driver& driver_;
    Features features_;
    VkDevice device_;
    VkQueue queue_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    std::vector<std::function<void()>> destructors_;
};

/// The loader does not export the functions of extensions, so this looks one up.
#define DEVICE_FUNCTION(job, name) reinterpret_cast<PFN_##name>(vkGetDeviceProcAddr((job).device(), #name))

} // namespace d3dspv::runner
