#include "shader-runner/vulkan/pipelines.h"

#include "shader-runner/vulkan/formats.h"

#include <algorithm>
#include <deque>

namespace d3dspv::runner {
namespace {

/// A pipeline's stages, and all that they point to.
class StageInfos {
public:
    StageInfos(Job& job, const std::vector<Module>& modules, const Setup& setup);
    StageInfos(const StageInfos&) = delete;
    StageInfos& operator=(const StageInfos&) = delete;

    const std::vector<VkPipelineShaderStageCreateInfo>& infos() const { return infos_; }

private:
    const void* choose_wave_size(const Driver& driver, const d3dspv_shader_properties& properties);

    std::vector<VkSpecializationMapEntry> entries_;
    Words values_;
    VkSpecializationInfo constants_;
    std::deque<VkPipelineShaderStageRequiredSubgroupSizeCreateInfo> wave_sizes_;
    std::vector<VkPipelineShaderStageCreateInfo> infos_;
};

VkShaderStageFlagBits stage_bit(d3dspv_stage stage) {
    switch (stage) {
    case D3DSPV_STAGE_VERTEX: return VK_SHADER_STAGE_VERTEX_BIT;
    case D3DSPV_STAGE_HULL: return VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT;
    case D3DSPV_STAGE_DOMAIN: return VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT;
    case D3DSPV_STAGE_GEOMETRY: return VK_SHADER_STAGE_GEOMETRY_BIT;
    case D3DSPV_STAGE_PIXEL: return VK_SHADER_STAGE_FRAGMENT_BIT;
    case D3DSPV_STAGE_COMPUTE: return VK_SHADER_STAGE_COMPUTE_BIT;
    case D3DSPV_STAGE_AMPLIFICATION: return VK_SHADER_STAGE_TASK_BIT_EXT;
    case D3DSPV_STAGE_MESH: return VK_SHADER_STAGE_MESH_BIT_EXT;
    case D3DSPV_STAGE_RAY_GENERATION: return VK_SHADER_STAGE_RAYGEN_BIT_KHR;
    case D3DSPV_STAGE_INTERSECTION: return VK_SHADER_STAGE_INTERSECTION_BIT_KHR;
    case D3DSPV_STAGE_ANY_HIT: return VK_SHADER_STAGE_ANY_HIT_BIT_KHR;
    case D3DSPV_STAGE_CLOSEST_HIT: return VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR;
    case D3DSPV_STAGE_MISS: return VK_SHADER_STAGE_MISS_BIT_KHR;
    case D3DSPV_STAGE_CALLABLE: return VK_SHADER_STAGE_CALLABLE_BIT_KHR;
    default: throw Failure("the runner does not know stage " + std::to_string(stage));
    }
}

StageInfos::StageInfos(Job& job, const std::vector<Module>& modules, const Setup& setup) {
    for (const auto& [id, value] : setup.specialisation_constants) {
        entries_.push_back({id, 4 * count_of(values_), sizeof value});
        values_.push_back(value);
    }
    constants_ = {count_of(entries_), entries_.data(), 4 * values_.size(), values_.data()};
    for (const Module& module : modules) {
        VkShaderModule handle = job.create(vkCreateShaderModule, vkDestroyShaderModule,
                                           {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = module.words().size_bytes(),
                                            .pCode = module.words().data()});
        infos_.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .pNext = choose_wave_size(job.driver(), module.properties()),
                          .stage = stage_bit(module.properties().stage),
                          .module = handle,
                          .pName = "main",
                          .pSpecializationInfo = entries_.empty() ? nullptr : &constants_});
    }
}

const void* StageInfos::choose_wave_size(const Driver& driver, const d3dspv_shader_properties& properties) {
    if (properties.min_wave_size == 0)
        return nullptr;
    const VkPhysicalDeviceVulkan13Properties& device = driver.properties_1_3();
    const uint32_t lanes = std::max(properties.min_wave_size, device.minSubgroupSize);
    if (lanes > std::min(properties.max_wave_size, device.maxSubgroupSize))
        throw Unavailable("the device has no waves of " + std::to_string(properties.min_wave_size) + " lanes");
    if (device.minSubgroupSize == device.maxSubgroupSize)
        return nullptr;
    wave_sizes_.push_back({VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO, nullptr, lanes});
    return &wave_sizes_.back();
}

VkFormat format_with(const std::optional<Image>& image, VkImageAspectFlags aspect) {
    return image && aspects_of(image->format) & aspect ? image->format : VK_FORMAT_UNDEFINED;
}

VkPipelineDepthStencilStateCreateInfo depth_stencil_state(const Draw& state) {
    const VkStencilOpState replace{.passOp = VK_STENCIL_OP_REPLACE,
                                   .compareOp = VK_COMPARE_OP_ALWAYS,
                                   .compareMask = 0xff,
                                   .writeMask = 0xff,
                                   .reference = state.stencil_reference};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = VK_TRUE,
            .depthWriteEnable = VK_TRUE,
            .depthCompareOp = state.depth_test,
            .stencilTestEnable = VK_TRUE,
            .front = replace,
            .back = replace};
}

VkPipelineColorBlendAttachmentState blend_state(const Driver& driver, const Draw& state) {
    if (std::max(state.source_blend, state.target_blend) >= VK_BLEND_FACTOR_SRC1_COLOR &&
        !driver.features_1_0().dualSrcBlend)
        throw Unavailable("the device lacks dualSrcBlend");
    return {.blendEnable = state.source_blend != VK_BLEND_FACTOR_ONE || state.target_blend != VK_BLEND_FACTOR_ZERO,
            .srcColorBlendFactor = state.source_blend,
            .dstColorBlendFactor = state.target_blend,
            .srcAlphaBlendFactor = state.source_blend,
            .dstAlphaBlendFactor = state.target_blend,
            .colorWriteMask = 0xf};
}

/// Returns viewports with a negative height, so that y points up as in Direct3D.
std::vector<VkViewport> viewports_of(const Draw& state) {
    std::vector<VkViewport> viewports = state.viewports;
    if (viewports.empty()) {
        viewports.push_back({0, 0, state.viewport_scale * static_cast<float>(state.frame().width),
                             state.viewport_scale * static_cast<float>(state.frame().height), 0, 1});
    }
    for (VkViewport& viewport : viewports) {
        viewport.y += viewport.height;
        viewport.height = -viewport.height;
    }
    return viewports;
}

} // namespace

VkPipeline create_compute_pipeline(Job& job, VkPipelineLayout layout, const Module& module, const Setup& setup) {
    const StageInfos stages(job, {module}, setup);
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stages.infos()[0], .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(job.device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    return job.own(pipeline, vkDestroyPipeline);
}

VkPipeline create_graphics_pipeline(Job& job, VkPipelineLayout layout, const std::vector<Module>& modules,
                                    const Draw& state) {
    const StageInfos stages(job, modules, state.setup);

    std::vector<VkVertexInputBindingDescription> buffers;
    std::vector<VkVertexInputAttributeDescription> attributes;
    for (uint32_t i = 0; i < state.attributes.size(); ++i) {
        if (state.attributes[i].words.empty())
            continue;
        const bool is_per_instance = state.instance_attributes.contains(i);
        buffers.push_back({i, describe(state.attributes[i].format).bytes,
                           is_per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX});
        attributes.push_back({i, i, state.attributes[i].format, 0});
    }
    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = count_of(buffers),
                                                     .pVertexBindingDescriptions = buffers.data(),
                                                     .vertexAttributeDescriptionCount = count_of(attributes),
                                                     .pVertexAttributeDescriptions = attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = state.topology};
    const VkPipelineTessellationStateCreateInfo tessellation{VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
                                                             nullptr, 0, state.patch_control_points};

    const Image& frame = state.frame();
    const std::vector<VkViewport> viewports = viewports_of(state);
    const std::vector<VkRect2D> scissors(viewports.size(), {{}, {frame.width, frame.height}});
    const VkPipelineViewportStateCreateInfo viewport{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                     .viewportCount = count_of(viewports),
                                                     .pViewports = viewports.data(),
                                                     .scissorCount = count_of(scissors),
                                                     .pScissors = scissors.data()};
    const VkPipelineRasterizationStateStreamCreateInfoEXT stream{
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_STREAM_CREATE_INFO_EXT, nullptr, 0, state.rasterised_stream};
    const bool has_pixel_shader = modules.back().properties().stage == D3DSPV_STAGE_PIXEL;
    const VkPipelineRasterizationStateCreateInfo rasterization{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .pNext = state.rasterised_stream ? &stream : nullptr,
        .rasterizerDiscardEnable = !has_pixel_shader && !state.depth_stencil,
        .cullMode = state.cull_mode,
        .frontFace = state.front_face,
        .lineWidth = 1};
    const bool writes_coverage = modules.back().properties().traits & D3DSPV_TRAIT_WRITES_COVERAGE;
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = frame.samples,
        .pSampleMask = &state.sample_mask,
        .alphaToCoverageEnable = state.alpha_to_coverage && !writes_coverage};
    const VkPipelineDepthStencilStateCreateInfo depth_stencil = depth_stencil_state(state);

    const std::vector<VkPipelineColorBlendAttachmentState> writes(state.targets.size(),
                                                                  blend_state(job.driver(), state));
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = count_of(writes),
                                                    .pAttachments = writes.data()};
    std::vector<VkFormat> formats;
    for (const Image& target : state.targets)
        formats.push_back(target.format);
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .viewMask = state.view_mask,
        .colorAttachmentCount = count_of(formats),
        .pColorAttachmentFormats = formats.data(),
        .depthAttachmentFormat = format_with(state.depth_stencil, VK_IMAGE_ASPECT_DEPTH_BIT),
        .stencilAttachmentFormat = format_with(state.depth_stencil, VK_IMAGE_ASPECT_STENCIL_BIT)};

    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = count_of(stages.infos()),
                                            .pStages = stages.infos().data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pTessellationState = state.patch_control_points ? &tessellation : nullptr,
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

bool has_own_group(const Module& module) {
    const d3dspv_stage stage = module.properties().stage;
    return stage == D3DSPV_STAGE_RAY_GENERATION || stage == D3DSPV_STAGE_MISS || stage == D3DSPV_STAGE_CALLABLE;
}

VkPipeline create_ray_pipeline(Job& job, VkPipelineLayout layout, const std::vector<Module>& modules,
                               const Trace& state) {
    constexpr uint32_t none = VK_SHADER_UNUSED_KHR;
    constexpr VkStructureType group_info = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR;
    std::vector<VkRayTracingShaderGroupCreateInfoKHR> groups;
    for (const HitGroup& group : state.hit_groups) {
        const auto type = group.intersection == none ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                                                     : VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR;
        groups.push_back({group_info, nullptr, type, none, group.closest_hit, group.any_hit, group.intersection});
    }
    for (uint32_t i = 0; i < modules.size(); ++i) {
        if (has_own_group(modules[i]))
            groups.push_back({group_info, nullptr, VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, i, none, none, none});
    }
    const StageInfos stages(job, modules, state.setup);
    const VkRayTracingPipelineCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                                 .stageCount = count_of(stages.infos()),
                                                 .pStages = stages.infos().data(),
                                                 .groupCount = count_of(groups),
                                                 .pGroups = groups.data(),
                                                 .maxPipelineRayRecursionDepth = state.max_recursion,
                                                 .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    const auto create = DEVICE_FUNCTION(job, vkCreateRayTracingPipelinesKHR);
    check(create(job.device(), VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    return job.own(pipeline, vkDestroyPipeline);
}

} // namespace d3dspv::runner
