#include "shader-runner/vulkan/transfers.h"

#include "shader-runner/vulkan/images.h"
#include "shader-runner/vulkan/scenes.h"
#include "shader-runner/vulkan/tiles.h"

#include <algorithm>
#include <cstring>

namespace d3dspv::runner {
namespace {

/// Returns every usage that the format and the enabled features allow.
VkBufferUsageFlags usage_of(const Job& job, VkFormat format) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(job.driver().physical_device(), format, &properties);
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    if (properties.bufferFeatures & VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT)
        usage |= VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT;
    if (properties.bufferFeatures & VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT)
        usage |= VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT;
    if (job.has(D3DSPV_FEATURE_BUFFER_DEVICE_ADDRESS))
        usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    if (job.has(D3DSPV_FEATURE_TRANSFORM_FEEDBACK))
        usage |= VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT;
    if (job.has_rays()) {
        usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                 VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR;
    }
    if (job.has(D3DSPV_FEATURE_RAY_TRACING_PIPELINE))
        usage |= VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
    return usage;
}

void copy_buffer(Job& job, VkBuffer source, VkBuffer destination, const Words& words) {
    const VkBufferCopy whole{.size = words.size() * sizeof(uint32_t)};
    vkCmdCopyBuffer(job.commands(), source, destination, 1, &whole);
}

} // namespace

VkBuffer Transfers::create_buffer(const Words& words, VkBufferUsageFlags usage, VkBufferCreateFlags flags) {
    if (words.empty())
        throw Failure("an empty buffer cannot be bound");
    return job_.create(vkCreateBuffer, vkDestroyBuffer,
                       {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                        .flags = flags,
                        .size = words.size() * sizeof(uint32_t),
                        .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT});
}

Transfers::Staging& Transfers::stage(Words& words, VkBufferUsageFlags usage) {
    VkBuffer buffer = create_buffer(words, usage);
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(job_.device(), buffer, &requirements);
    VkDeviceMemory memory =
        job_.allocate(requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(job_.device(), buffer, memory, 0));

    void* address = nullptr;
    check(vkMapMemory(job_.device(), memory, 0, VK_WHOLE_SIZE, 0, &address));
    // Robust access may round a buffer's size up, and then reads the memory that follows it.
    std::memset(address, 0, requirements.size);
    std::copy(words.begin(), words.end(), static_cast<uint32_t*>(address));
    stagings_.push_back({&words, static_cast<uint32_t*>(address), buffer});
    return stagings_.back();
}

const DeviceBuffer& Transfers::upload(Buffer& buffer) {
    if (const auto found = buffers_.find(&buffer); found != buffers_.end())
        return found->second;
    const VkFormat format = buffer.format == VK_FORMAT_UNDEFINED ? VK_FORMAT_R32_UINT : buffer.format;
    const VkBufferUsageFlags usage = usage_of(job_, format);
    Staging& staging = stage(buffer.words, usage);
    if (buffer.mapped_tiles) {
        require_reserved_buffers(job_.driver());
        staging.reserved = create_buffer(buffer.words, usage,
                                         VK_BUFFER_CREATE_SPARSE_BINDING_BIT | VK_BUFFER_CREATE_SPARSE_RESIDENCY_BIT);
        map_tiles(job_, staging.reserved, *buffer.mapped_tiles);
        copy_buffer(job_, staging.handle, staging.reserved, buffer.words);
        job_.barrier();
    }
    return buffers_[&buffer] = {staging.reserved ? staging.reserved : staging.handle,
                                buffer.words.size() * sizeof(uint32_t) - buffer.padding, format, usage, staging.memory};
}

VkImageView Transfers::upload(Image& image) {
    VkImageView& view = views_[&image];
    if (view)
        return view;
    const size_t word_count = (size_in_bytes(image) + 3) / 4;
    if (image.words.size() > word_count)
        throw Failure("an image has more texels than its size allows");
    VkImage handle = create_image(job_, image);
    image.words.resize(word_count);
    Staging& staging = stage(image.words);
    staging.description = &image;
    staging.image = handle;
    fill_image(job_, handle, image, staging.handle);
    job_.barrier();
    return view = create_view(job_, handle, image);
}

VkSampler Transfers::upload(const Sampler& sampler) {
    const VkSamplerReductionModeCreateInfo reduction{VK_STRUCTURE_TYPE_SAMPLER_REDUCTION_MODE_CREATE_INFO, nullptr,
                                                     sampler.reduction};
    return job_.create(vkCreateSampler, vkDestroySampler,
                       {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                        .pNext = sampler.reduction == VK_SAMPLER_REDUCTION_MODE_WEIGHTED_AVERAGE ? nullptr : &reduction,
                        .magFilter = sampler.filter,
                        .minFilter = sampler.min_filter.value_or(sampler.filter),
                        .mipmapMode = sampler.mip_filter,
                        .addressModeU = sampler.address_mode,
                        .addressModeV = sampler.address_mode_v.value_or(sampler.address_mode),
                        .addressModeW = sampler.address_mode_w.value_or(sampler.address_mode),
                        .mipLodBias = sampler.lod_bias,
                        .compareEnable = sampler.comparison.has_value(),
                        .compareOp = sampler.comparison.value_or(VK_COMPARE_OP_NEVER),
                        .minLod = sampler.min_lod,
                        .maxLod = sampler.max_lod,
                        .borderColor = sampler.border});
}

VkAccelerationStructureKHR Transfers::upload(const Scene& scene) {
    VkAccelerationStructureKHR& structure = scenes_[&scene];
    if (!structure)
        structure = build_scene(job_, *this, scene);
    return structure;
}

VkDeviceAddress Transfers::address_of(VkBuffer buffer) const {
    const VkBufferDeviceAddressInfo info{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, buffer};
    return vkGetBufferDeviceAddress(job_.device(), &info);
}

VkDeviceAddress Transfers::address_of(Resource& resource) {
    if (const Scene* scene = std::get_if<Scene>(&resource))
        return runner::address_of(job_, upload(*scene));
    return address_of(upload(std::get<Buffer>(resource)).handle);
}

const DeviceBuffer& Transfers::make_room(VkDeviceSize bytes) {
    return upload(own_buffers_.emplace_back(Buffer{Words((bytes + 3) / 4)}));
}

VkDeviceAddress Transfers::keep(const Words& words) {
    // Vulkan does not let a device require a larger alignment for scratch memory or a shader table.
    constexpr VkDeviceSize alignment = 256;
    const DeviceBuffer& room = make_room(4 * words.size() + alignment);
    const VkDeviceAddress start = address_of(room.handle);
    const VkDeviceSize skipped = (0 - start) % alignment;
    std::ranges::copy(words, room.words + skipped / 4);
    return start + skipped;
}

void Transfers::finish() {
    job_.barrier();
    for (const Staging& staging : stagings_) {
        if (staging.image)
            read_image(job_, staging.image, *staging.description, staging.handle);
        if (staging.reserved)
            copy_buffer(job_, staging.reserved, staging.handle, *staging.words);
    }
    job_.submit_and_wait();
    for (const Staging& staging : stagings_)
        std::copy_n(staging.memory, staging.words->size(), staging.words->begin());
}

} // namespace d3dspv::runner
