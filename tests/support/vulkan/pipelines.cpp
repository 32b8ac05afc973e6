#include "support/vulkan/pipelines.h"

#include "support/vulkan/transfers.h"

namespace d3dspv::test {
namespace {

VkPipelineShaderStageCreateInfo create_stage(Job& job, VkShaderStageFlagBits stage, const Module& module) {
    VkShaderModule handle = job.create(vkCreateShaderModule, vkDestroyShaderModule,
                                       {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = module.words().size_bytes(),
                                        .pCode = module.words().data()});
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = handle,
            .pName = "main"};
}

VkFormat format_if(const std::optional<Image>& image, VkFormat format) {
    return image && image->format == format ? format : VK_FORMAT_UNDEFINED;
}

VkPipelineDepthStencilStateCreateInfo depth_stencil_state(const Draw& state) {
    const VkStencilOpState replace{
        .passOp = VK_STENCIL_OP_REPLACE, .compareOp = VK_COMPARE_OP_ALWAYS, .compareMask = 0xff, .writeMask = 0xff};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = VK_TRUE,
            .depthWriteEnable = VK_TRUE,
            .depthCompareOp = state.depth_test,
            .stencilTestEnable = VK_TRUE,
            .front = replace,
            .back = replace};
}

} // namespace

VkPipeline create_compute_pipeline(Job& job, VkPipelineLayout layout, const Module& module) {
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = create_stage(job, VK_SHADER_STAGE_COMPUTE_BIT, module),
                                           .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(job.device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    return job.own(pipeline, vkDestroyPipeline);
}

VkPipeline create_graphics_pipeline(Job& job, VkPipelineLayout layout, const Module& vertex, const Module& pixel,
                                    const Draw& state) {
    const std::array stages{create_stage(job, VK_SHADER_STAGE_VERTEX_BIT, vertex),
                            create_stage(job, VK_SHADER_STAGE_FRAGMENT_BIT, pixel)};

    std::vector<VkVertexInputBindingDescription> buffers;
    std::vector<VkVertexInputAttributeDescription> attributes;
    for (uint32_t i = 0; i < state.attributes.size(); ++i) {
        buffers.push_back({i, texel_bytes(state.attributes[i].format), VK_VERTEX_INPUT_RATE_VERTEX});
        attributes.push_back({i, i, state.attributes[i].format, 0});
    }
    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = count_of(buffers),
                                                     .pVertexBindingDescriptions = buffers.data(),
                                                     .vertexAttributeDescriptionCount = count_of(attributes),
                                                     .pVertexAttributeDescriptions = attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = state.topology};

    const Image& first = state.targets.at(0);
    const float width = state.viewport_scale * static_cast<float>(first.width);
    const float height = state.viewport_scale * static_cast<float>(first.height);
    const VkViewport y_up{0, height, width, -height, 0, 1};
    const VkRect2D scissor{{}, {first.width, first.height}};
    const VkPipelineViewportStateCreateInfo viewport{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &y_up, 1, &scissor};
    const VkPipelineRasterizationStateCreateInfo rasterization{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .frontFace = VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = first.samples};
    const VkPipelineDepthStencilStateCreateInfo depth_stencil = depth_stencil_state(state);

    const std::vector<VkPipelineColorBlendAttachmentState> writes(state.targets.size(), {.colorWriteMask = 0xf});
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = count_of(writes),
                                                    .pAttachments = writes.data()};
    std::vector<VkFormat> formats;
    for (const Image& target : state.targets)
        formats.push_back(target.format);
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = count_of(formats),
        .pColorAttachmentFormats = formats.data(),
        .depthAttachmentFormat = format_if(state.depth_stencil, VK_FORMAT_D32_SFLOAT),
        .stencilAttachmentFormat = format_if(state.depth_stencil, VK_FORMAT_S8_UINT)};

    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = count_of(stages),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &rasterization,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &depth_stencil,
                                            .pColorBlendState = &blend,
                                            .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(job.device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    return job.own(pipeline, vkDestroyPipeline);
}

} // namespace d3dspv::test
