#include "shader-runner/vulkan/job.h"

namespace d3dspv::runner {

Job::Job(Driver& driver, Features features)
    : driver_(driver), features_(std::move(features)), device_(driver.device_with(features_)) {
    vkGetDeviceQueue(device_, driver.queue_family(), 0, &queue_);
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = create(vkCreateCommandPool, vkDestroyCommandPool,
                              {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, driver.queue_family()}),
        .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device_, &info, &commands_));
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands_, &begin));
}

Job::~Job() {
    for (; !destructors_.empty(); destructors_.pop_back())
        destructors_.back()();
}

VkDeviceMemory Job::allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags properties) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(driver_.physical_device(), &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        const bool is_allowed = requirements.memoryTypeBits >> type & 1;
        if (!is_allowed || (memory.memoryTypes[type].propertyFlags & properties) != properties)
            continue;
        const VkMemoryAllocateFlagsInfo addressable{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                                    VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
        const void* next = has(D3DSPV_FEATURE_BUFFER_DEVICE_ADDRESS) ? &addressable : nullptr;
        return create(vkAllocateMemory, vkFreeMemory,
                      {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, next, requirements.size, type});
    }
    throw Unavailable("the device has no memory of the kind that a resource needs");
}

void Job::barrier() {
    const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    vkCmdPipelineBarrier(commands_, all, all | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

void Job::submit_and_wait() {
    barrier();
    check(vkEndCommandBuffer(commands_));
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check(vkQueueSubmit(queue_, 1, &info, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue_));
}

} // namespace d3dspv::runner
