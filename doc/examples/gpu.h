/* The plain Vulkan of the bindless example. Any failure ends the program, and nothing is destroyed before it ends. */
#ifndef GPU_H
#define GPU_H

#include <d3dspv_vulkan.h>

/* The exit status when no device will do. */
#define GPU_UNAVAILABLE 77

typedef struct gpu {
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue;
    /* Recording from the start. */
    VkCommandBuffer commands;
    /* The device's version, features and properties, and what they point to. */
    d3dspv_vulkan_device description;
    VkPhysicalDeviceFeatures2 features;
    VkPhysicalDeviceVulkan11Features features_1_1;
    VkPhysicalDeviceVulkan12Features features_1_2;
    VkPhysicalDeviceVulkan13Features features_1_3;
    VkPhysicalDeviceRobustness2FeaturesEXT robustness;
    VkPhysicalDeviceProperties2 properties;
    VkPhysicalDeviceVulkan12Properties properties_1_2;
} gpu;

typedef struct gpu_buffer {
    VkBuffer handle;
    VkDeviceAddress address;
    void* data;
} gpu_buffer;

/* Square, of VK_FORMAT_R8G8B8A8_UNORM, and in VK_IMAGE_LAYOUT_GENERAL. */
typedef struct gpu_image {
    VkImage handle;
    VkImageView view;
    uint32_t size;
} gpu_image;

void gpu_check(VkResult result);

/* Opens the first device that has Vulkan 1.3 and descriptor indexing, with all its features. */
void gpu_open(gpu* self);

/* For both, the data may be NULL. */
gpu_buffer gpu_make_buffer(const gpu* self, const void* data, size_t size);
gpu_image gpu_make_image(const gpu* self, const uint32_t* texels, uint32_t size);

/* Takes a vertex and a pixel shader, and draws triangle strips with y up, as Direct3D has it. */
VkPipeline gpu_make_pipeline(const gpu* self, VkPipelineLayout layout, d3dspv_module* const stages[2], uint32_t size);

/* Draws four vertices for each instance, runs all the commands, and returns the target's texels. */
const uint8_t* gpu_draw(const gpu* self, const gpu_image* target, uint32_t instance_count);

#endif
