#include "shader-runner/vulkan/run.h"

#include "shader-runner/vulkan/descriptors.h"
#include "shader-runner/vulkan/formats.h"
#include "shader-runner/vulkan/images.h"
#include "shader-runner/vulkan/pipelines.h"
#include "shader-runner/vulkan/shader_tables.h"

#include <algorithm>

namespace d3dspv::runner {
namespace {

bool is_only_reported(d3dspv_feature feature) {
    return feature == D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2 || feature == D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2 ||
           feature == D3DSPV_FEATURE_NULL_DESCRIPTOR;
}

Features features_for(const Driver& driver, const std::vector<Module>& modules, const Resources& resources,
                      Features features = {}) {
    // Slots that a run leaves empty get null descriptors.
    features.insert(D3DSPV_FEATURE_NULL_DESCRIPTOR);
    for (const Module& module : modules) {
        for (const d3dspv_feature feature : module.features())
            features.insert(feature);
    }
    const bool has_scene =
        std::ranges::any_of(resources, [](const auto& entry) { return std::holds_alternative<Scene>(entry.second); });
    if (has_scene && !uses_rays(features))
        features.insert(D3DSPV_FEATURE_RAY_QUERY);
    if (uses_rays(features))
        features.insert(D3DSPV_FEATURE_BUFFER_DEVICE_ADDRESS);
    std::erase_if(features, [&](d3dspv_feature feature) {
        return is_only_reported(feature) && !driver.features().contains(feature);
    });
    for (const d3dspv_feature feature : features)
        driver.require(feature);
    return features;
}

Features features_of_state(const Draw& state) {
    const bool has_adjacency = state.topology >= VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY &&
                               state.topology <= VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY;
    const std::pair<bool, d3dspv_feature> needs[] = {
        {has_adjacency, D3DSPV_FEATURE_GEOMETRY_SHADER},
        {state.viewports.size() > 1, D3DSPV_FEATURE_MULTI_VIEWPORT},
        {state.view_mask != 0, D3DSPV_FEATURE_MULTIVIEW},
        {!state.stream_outputs.empty(), D3DSPV_FEATURE_TRANSFORM_FEEDBACK},
        {state.rasterised_stream != 0, D3DSPV_FEATURE_GEOMETRY_STREAMS},
    };
    Features features;
    for (const auto& [is_needed, feature] : needs) {
        if (is_needed)
            features.insert(feature);
    }
    return features;
}

VkRenderingAttachmentInfo attach(Job& job, Transfers& transfers, Image& image, VkImageUsageFlags use) {
    if (!(usage_of(job, image) & use))
        throw Unavailable("the device cannot draw to " + std::string(describe(image.format).name));
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = transfers.upload(image),
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
            .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}

void begin_rendering(Job& job, Transfers& transfers, Draw& state) {
    std::vector<VkRenderingAttachmentInfo> targets;
    for (Image& target : state.targets)
        targets.push_back(attach(job, transfers, target, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT));
    const Image& frame = state.frame();
    VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                         .renderArea = {{}, {frame.width, frame.height}},
                         .layerCount = frame.layers,
                         .viewMask = state.view_mask,
                         .colorAttachmentCount = count_of(targets),
                         .pColorAttachments = targets.data()};
    VkRenderingAttachmentInfo depth_stencil{};
    if (state.depth_stencil) {
        depth_stencil = attach(job, transfers, *state.depth_stencil, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        const VkImageAspectFlags aspects = aspects_of(state.depth_stencil->format);
        info.pDepthAttachment = aspects & VK_IMAGE_ASPECT_DEPTH_BIT ? &depth_stencil : nullptr;
        info.pStencilAttachment = aspects & VK_IMAGE_ASPECT_STENCIL_BIT ? &depth_stencil : nullptr;
    }
    vkCmdBeginRendering(job.commands(), &info);
}

void bind_geometry(Job& job, Transfers& transfers, Draw& state) {
    const VkDeviceSize start = 0;
    for (uint32_t i = 0; i < state.attributes.size(); ++i) {
        if (!state.attributes[i].words.empty())
            vkCmdBindVertexBuffers(job.commands(), i, 1, &transfers.upload(state.attributes[i]).handle, &start);
    }
    if (state.indices) {
        const bool is_short = state.indices->format == VK_FORMAT_R16_UINT;
        vkCmdBindIndexBuffer(job.commands(), transfers.upload(*state.indices).handle, 0,
                             is_short ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
    }
    for (uint32_t i = 0; i < state.stream_outputs.size(); ++i) {
        const DeviceBuffer& buffer = transfers.upload(state.stream_outputs[i]);
        const auto bind = DEVICE_FUNCTION(job, vkCmdBindTransformFeedbackBuffersEXT);
        bind(job.commands(), i, 1, &buffer.handle, &start, &buffer.size);
    }
}

void record_draw(Job& job, const Draw& state) {
    if (!state.stream_outputs.empty())
        DEVICE_FUNCTION(job, vkCmdBeginTransformFeedbackEXT)(job.commands(), 0, 0, nullptr, nullptr);
    if (job.has(D3DSPV_FEATURE_MESH_SHADER)) {
        DEVICE_FUNCTION(job, vkCmdDrawMeshTasksEXT)(job.commands(), state.groups[0], state.groups[1], state.groups[2]);
    } else if (state.indices) {
        vkCmdDrawIndexed(job.commands(), state.vertex_count, state.instance_count, state.first_vertex,
                         state.base_vertex, state.first_instance);
    } else {
        vkCmdDraw(job.commands(), state.vertex_count, state.instance_count, state.first_vertex, state.first_instance);
    }
    if (!state.stream_outputs.empty())
        DEVICE_FUNCTION(job, vkCmdEndTransformFeedbackEXT)(job.commands(), 0, 0, nullptr, nullptr);
}

} // namespace

void run(Driver& driver, const Module& module, Dispatch& state) {
    constexpr VkPipelineBindPoint compute = VK_PIPELINE_BIND_POINT_COMPUTE;
    Job job(driver, features_for(driver, {module}, state.resources));
    Transfers transfers(job);
    VkPipelineLayout layout = bind_resources(job, transfers, compute, {module}, state.resources, state.setup);
    vkCmdBindPipeline(job.commands(), compute, create_compute_pipeline(job, layout, module, state.setup));
    vkCmdDispatch(job.commands(), state.groups[0], state.groups[1], state.groups[2]);
    transfers.finish();
}

void run(Driver& driver, const std::vector<Module>& modules, Draw& state) {
    constexpr VkPipelineBindPoint graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
    Job job(driver, features_for(driver, modules, state.resources, features_of_state(state)));
    Transfers transfers(job);
    VkPipelineLayout layout = bind_resources(job, transfers, graphics, modules, state.resources, state.setup);
    vkCmdBindPipeline(job.commands(), graphics, create_graphics_pipeline(job, layout, modules, state));
    bind_geometry(job, transfers, state);
    begin_rendering(job, transfers, state);
    record_draw(job, state);
    vkCmdEndRendering(job.commands());
    transfers.finish();
}

void run(Driver& driver, const std::vector<Module>& modules, Trace& state) {
    constexpr VkPipelineBindPoint rays = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
    Job job(driver, features_for(driver, modules, state.resources));
    Transfers transfers(job);
    VkPipelineLayout layout = bind_resources(job, transfers, rays, modules, state.resources, state.setup);
    VkPipeline pipeline = create_ray_pipeline(job, layout, modules, state);
    vkCmdBindPipeline(job.commands(), rays, pipeline);
    trace_rays(job, transfers, pipeline, modules, state);
    transfers.finish();
}

} // namespace d3dspv::runner
