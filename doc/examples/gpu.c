#include "gpu.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { most_items = 16 };

static const VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
static const char* const robustness_extension = VK_EXT_ROBUSTNESS_2_EXTENSION_NAME;

void gpu_check(VkResult result) {
    if (result < 0) {
        fprintf(stderr, "Vulkan failed with VkResult %d\n", (int)result);
        exit(1);
    }
}

static bool describe(gpu* self, VkPhysicalDevice candidate) {
    *self = (gpu){
        .physical_device = candidate,
        .description = {VK_API_VERSION_1_3, &self->features, &self->properties, &robustness_extension, 1},
        .features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &self->features_1_1},
        .features_1_1 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &self->features_1_2},
        .features_1_2 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &self->features_1_3},
        .features_1_3 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .pNext = &self->robustness},
        .robustness = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT},
        .properties = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &self->properties_1_2},
        .properties_1_2 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES}};
    vkGetPhysicalDeviceProperties(candidate, &self->properties.properties);
    if (self->properties.properties.apiVersion < VK_API_VERSION_1_3)
        return false;
    vkGetPhysicalDeviceProperties2(candidate, &self->properties);
    vkGetPhysicalDeviceFeatures2(candidate, &self->features);
    return self->features_1_2.descriptorIndexing && self->robustness.nullDescriptor;
}

static bool choose_device(gpu* self) {
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pApplicationInfo = &application};
    VkInstance instance;
    VkPhysicalDevice candidates[most_items];
    uint32_t count = most_items;
    if (vkCreateInstance(&info, NULL, &instance) < 0 || vkEnumeratePhysicalDevices(instance, &count, candidates) < 0)
        return false;
    for (uint32_t i = 0; i < count; ++i) {
        if (describe(self, candidates[i]))
            return true;
    }
    return false;
}

static uint32_t graphics_family(VkPhysicalDevice physical_device) {
    VkQueueFamilyProperties families[most_items];
    uint32_t count = most_items;
    uint32_t family = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families);
    while (family + 1 < count && !(families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT))
        ++family;
    return family;
}

void gpu_open(gpu* self) {
    if (!choose_device(self)) {
        fputs("no device has Vulkan 1.3, descriptor indexing and null descriptors\n", stderr);
        exit(GPU_UNAVAILABLE);
    }
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = graphics_family(self->physical_device),
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .pNext = &self->features,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue,
                                       .enabledExtensionCount = 1,
                                       .ppEnabledExtensionNames = &robustness_extension};
    gpu_check(vkCreateDevice(self->physical_device, &device, NULL, &self->device));
    vkGetDeviceQueue(self->device, queue.queueFamilyIndex, 0, &self->queue);

    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = queue.queueFamilyIndex};
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    gpu_check(vkCreateCommandPool(self->device, &pool, NULL, &commands.commandPool));
    gpu_check(vkAllocateCommandBuffers(self->device, &commands, &self->commands));
    gpu_check(vkBeginCommandBuffer(self->commands, &begin));
}

static VkDeviceMemory allocate(const gpu* self, const VkMemoryRequirements* needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(self->physical_device, &memory);
    uint32_t type = 0;
    while (type + 1 < memory.memoryTypeCount &&
           (!(needs->memoryTypeBits >> type & 1) || (memory.memoryTypes[type].propertyFlags & flags) != flags))
        ++type;
    const VkMemoryAllocateFlagsInfo addressed = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                                 .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &addressed, needs->size, type};
    VkDeviceMemory result;
    gpu_check(vkAllocateMemory(self->device, &info, NULL, &result));
    return result;
}

gpu_buffer gpu_make_buffer(const gpu* self, const void* data, size_t size) {
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = size,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                              VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                              VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    gpu_buffer buffer;
    gpu_check(vkCreateBuffer(self->device, &info, NULL, &buffer.handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(self->device, buffer.handle, &needs);
    VkDeviceMemory memory =
        allocate(self, &needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    gpu_check(vkBindBufferMemory(self->device, buffer.handle, memory, 0));
    gpu_check(vkMapMemory(self->device, memory, 0, VK_WHOLE_SIZE, 0, &buffer.data));
    if (data)
        memcpy(buffer.data, data, size);
    const VkBufferDeviceAddressInfo address = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL, buffer.handle};
    buffer.address = vkGetBufferDeviceAddress(self->device, &address);
    return buffer;
}

static void barrier(const gpu* self, const VkImageMemoryBarrier* image) {
    const VkMemoryBarrier all = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                                 VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(self->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0, NULL,
                         image ? 1 : 0, image);
}

static VkBufferImageCopy all_texels(uint32_t size) {
    return (VkBufferImageCopy){.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                               .imageExtent = {size, size, 1}};
}

gpu_image gpu_make_image(const gpu* self, const uint32_t* texels, uint32_t size) {
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = format,
                                    .extent = {size, size, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                             VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    gpu_image image = {.size = size};
    gpu_check(vkCreateImage(self->device, &info, NULL, &image.handle));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(self->device, image.handle, &needs);
    gpu_check(vkBindImageMemory(self->device, image.handle, allocate(self, &needs, 0), 0));
    const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = image.handle,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = format,
                                        .subresourceRange = whole_image};
    gpu_check(vkCreateImageView(self->device, &view, NULL, &image.view));

    const VkImageMemoryBarrier to_general = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                             .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                             .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .image = image.handle,
                                             .subresourceRange = whole_image};
    barrier(self, &to_general);
    if (texels) {
        const VkBufferImageCopy region = all_texels(size);
        const gpu_buffer source = gpu_make_buffer(self, texels, sizeof *texels * size * size);
        vkCmdCopyBufferToImage(self->commands, source.handle, image.handle, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    }
    return image;
}

static VkPipelineShaderStageCreateInfo make_stage(const gpu* self, VkShaderStageFlagBits kind,
                                                  const d3dspv_module* module) {
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
    code.pCode = d3dspv_module_get_code(module, &code.codeSize);
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind, .pName = "main"};
    gpu_check(vkCreateShaderModule(self->device, &code, NULL, &stage.module));
    return stage;
}

VkPipeline gpu_make_pipeline(const gpu* self, VkPipelineLayout layout, d3dspv_module* const stages[2], uint32_t size) {
    const VkPipelineShaderStageCreateInfo shaders[] = {make_stage(self, VK_SHADER_STAGE_VERTEX_BIT, stages[0]),
                                                       make_stage(self, VK_SHADER_STAGE_FRAGMENT_BIT, stages[1])};
    const VkPipelineRenderingCreateInfo rendering = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                     .colorAttachmentCount = 1,
                                                     .pColorAttachmentFormats = &format};
    const VkPipelineVertexInputStateCreateInfo input = {.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkViewport upside_down = {0, (float)size, (float)size, -(float)size, 0, 1};
    const VkRect2D scissor = {{0, 0}, {size, size}};
    const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, &upside_down, 1, &scissor};
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {.sType =
                                                              VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                          .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState replace = {.colorWriteMask = 0xf};
    const VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                           VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = 1,
                                                       .pAttachments = &replace};
    const VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .pNext = &rendering,
                                               .stageCount = 2,
                                               .pStages = shaders,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pColorBlendState = &blend,
                                               .layout = layout};
    VkPipeline pipeline;
    gpu_check(vkCreateGraphicsPipelines(self->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

const uint8_t* gpu_draw(const gpu* self, const gpu_image* target, uint32_t instance_count) {
    const uint32_t size = target->size;
    const VkRenderingAttachmentInfo colour = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                              .imageView = target->view,
                                              .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                              .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    const VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                       .renderArea = {{0, 0}, {size, size}},
                                       .layerCount = 1,
                                       .colorAttachmentCount = 1,
                                       .pColorAttachments = &colour};
    barrier(self, NULL);
    vkCmdBeginRendering(self->commands, &rendering);
    vkCmdDraw(self->commands, 4, instance_count, 0, 0);
    vkCmdEndRendering(self->commands);
    barrier(self, NULL);

    const gpu_buffer picture = gpu_make_buffer(self, NULL, sizeof(uint32_t) * size * size);
    const VkBufferImageCopy region = all_texels(size);
    vkCmdCopyImageToBuffer(self->commands, target->handle, VK_IMAGE_LAYOUT_GENERAL, picture.handle, 1, &region);
    barrier(self, NULL);
    gpu_check(vkEndCommandBuffer(self->commands));
    const VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &self->commands};
    gpu_check(vkQueueSubmit(self->queue, 1, &submit, VK_NULL_HANDLE));
    gpu_check(vkQueueWaitIdle(self->queue));
    return picture.data;
}
