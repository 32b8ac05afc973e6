#pragma once

#include "shader-runner/vulkan/job.h"
#include "shader-runner/vulkan/resources.h"

#include <deque>

namespace d3dspv::runner {

struct DeviceBuffer {
    VkBuffer handle;
    VkDeviceSize size;
    /// The format of a texel buffer view of it.
    VkFormat format;
    VkBufferUsageFlags usage;
    /// The initial contents, which may be changed until the job is submitted.
    uint32_t* words;
};

/// Uploads a job's resources to the device, and reads them back.
class Transfers {
public:
    explicit Transfers(Job& job) : job_(job) {}

    /// A buffer or image is uploaded once, and must not move until finish() has written the results to it.
    const DeviceBuffer& upload(Buffer& buffer);
    VkImageView upload(Image& image);
    VkSampler upload(const Sampler& sampler);
    VkAccelerationStructureKHR upload(const Scene& scene);

    /// Uploads a buffer or a scene, and returns its device address.
    VkDeviceAddress address_of(Resource& resource);

    /// These allocate memory that lasts as long as the job. The address is aligned for any use.
    const DeviceBuffer& make_room(VkDeviceSize bytes);
    VkDeviceAddress keep(const Words& words);

    /// Runs the job, and reads back every buffer and image.
    void finish();

private:
    /// Host-visible memory, and the words that are copied to and from it, if there are any.
    struct Staging {
        Words* words;
        uint32_t* memory;
        VkBuffer handle;
        VkBuffer reserved;
        const Image* description;
        VkImage image;
    };

    VkBuffer create_buffer(const Words& words, VkBufferUsageFlags usage, VkBufferCreateFlags flags = 0);
    Staging& stage(Words& words, VkBufferUsageFlags usage = 0);

    VkDeviceAddress address_of(VkBuffer buffer) const;

    Job& job_;
    std::deque<Buffer> own_buffers_;
    std::map<const Scene*, VkAccelerationStructureKHR> scenes_;
    std::vector<Staging> stagings_;
    std::map<const Buffer*, DeviceBuffer> buffers_;
    std::map<const Image*, VkImageView> views_;
};

} // namespace d3dspv::runner
