#include "driver-cost/pipeline.h"

#include <stdexcept>

namespace d3dspv::driver_cost {
namespace {

constexpr VkPipelineCreateFlags keeps_statistics = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;

VkPipeline make_compute_pipeline(VkDevice device, VkPipelineLayout layout,
                                 const VkPipelineShaderStageCreateInfo& stage) {
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .flags = keeps_statistics,
                                           .stage = stage,
                                           .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          "the driver refuses the pipeline");
    return pipeline;
}

VkPipeline make_library(VkDevice device, VkPipelineLayout layout, const VkPipelineShaderStageCreateInfo& stage) {
    const VkPipelineRenderingCreateInfo rendering{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO};
    VkGraphicsPipelineLibraryCreateInfoEXT part{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT};
    part.pNext = const_cast<VkPipelineRenderingCreateInfo*>(&rendering);
    part.flags = stage.stage == VK_SHADER_STAGE_VERTEX_BIT
                     ? VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT
                     : VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT;
    const VkPipelineViewportStateCreateInfo viewports{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo rasterizer{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineDepthStencilStateCreateInfo depth{VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
    const std::array states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = states.size(),
                                                   .pDynamicStates = states.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &part,
                                            .flags = keeps_statistics | VK_PIPELINE_CREATE_LIBRARY_BIT_KHR,
                                            .stageCount = 1,
                                            .pStages = &stage,
                                            .pViewportState = &viewports,
                                            .pRasterizationState = &rasterizer,
                                            .pDepthStencilState = &depth,
                                            .pDynamicState = &dynamic,
                                            .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          "the driver refuses the pipeline library");
    return pipeline;
}

} // namespace

void check(VkResult result, const char* otherwise) {
    if (result != VK_SUCCESS)
        throw std::runtime_error(otherwise);
}

VkPipelineLayout make_layout(VkDevice device, const Interface& interface) {
    std::vector<VkDescriptorSetLayout> sets;
    for (const auto& set : interface.sets) {
        std::vector<VkDescriptorSetLayoutBinding> bindings;
        bindings.reserve(set.size());
        for (const auto& each : set)
            bindings.push_back(each.second);
        const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                   .bindingCount = static_cast<uint32_t>(bindings.size()),
                                                   .pBindings = bindings.data()};
        check(vkCreateDescriptorSetLayout(device, &info, nullptr, &sets.emplace_back()),
              "the driver refuses a descriptor set layout");
    }
    const VkPushConstantRange constants{VK_SHADER_STAGE_ALL, 0, 256};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = static_cast<uint32_t>(sets.size()),
                                          .pSetLayouts = sets.data(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &constants};
    VkPipelineLayout layout = VK_NULL_HANDLE;
    check(vkCreatePipelineLayout(device, &info, nullptr, &layout), "the driver refuses the pipeline layout");
    return layout;
}

VkPipeline make_pipeline(VkDevice device, VkPipelineLayout layout, std::span<const uint32_t> words,
                         const Interface& interface) {
    const VkShaderModuleCreateInfo code{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = words.size_bytes(), .pCode = words.data()};
    VkPipelineShaderStageCreateInfo stage{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                          .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                          .pName = interface.entry_point.c_str()};
    check(vkCreateShaderModule(device, &code, nullptr, &stage.module), "the driver refuses the module");
    if (interface.stage == Stage::compute)
        return make_compute_pipeline(device, layout, stage);
    stage.stage = interface.stage == Stage::vertex ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT;
    return make_library(device, layout, stage);
}

} // namespace d3dspv::driver_cost
