#pragma once

#include "support/vulkan/job.h"
#include "support/vulkan/resources.h"

namespace d3dspv::test {

uint32_t texel_bytes(VkFormat format);

/// A resource on the device. Handles that do not apply are null. Images stay in the general layout.
struct Uploaded {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkBufferView buffer_view = VK_NULL_HANDLE;
    VkImageView image_view = VK_NULL_HANDLE;
    VkSampler sampler = VK_NULL_HANDLE;
};

/// Takes a job's resources to the device and back.
class Transfers {
public:
    explicit Transfers(Job& job) : job_(job) {}

    /// The buffer or image must stay where it is until finish() has written to it.
    Uploaded upload(Buffer& buffer);
    Uploaded upload(Image& image);
    Uploaded upload(const Sampler& sampler);

    /// Runs the job, and brings back every buffer and image.
    void finish();

private:
    struct MappedWords {
        Words* words;
        const uint32_t* memory;
    };
    struct StagedImage {
        const Image* description;
        VkImage image;
        VkBuffer staging;
    };

    VkDeviceMemory allocate(VkDeviceSize size);
    VkBuffer create_buffer(Words& words);
    VkImage create_image(const Image& description);
    void download(const StagedImage& staged);

    Job& job_;
    std::vector<MappedWords> mapped_;
    std::vector<StagedImage> images_;
};

} // namespace d3dspv::test
