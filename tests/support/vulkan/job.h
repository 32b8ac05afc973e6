#pragma once

#include "support/vulkan/driver.h"

#include <functional>
#include <type_traits>
#include <vector>

namespace d3dspv::test {

/// One command buffer, and the objects that live until it has run.
class Job {
public:
    explicit Job(VkDevice device);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job();

    VkDevice device() const { return device_; }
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

    /// Makes all earlier commands' writes visible to later ones and to the host.
    void barrier();
    void submit_and_wait();

private:
    VkDevice device_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    std::vector<std::function<void()>> destructors_;
};

} // namespace d3dspv::test
