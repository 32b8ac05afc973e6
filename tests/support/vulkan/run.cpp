#include "support/vulkan/run.h"

#include "support/stop.h"
#include "support/vulkan/descriptors.h"
#include "support/vulkan/pipelines.h"

namespace d3dspv::test {
namespace {

bool is_only_reported(d3dspv_feature feature) {
    return feature == D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2 || feature == D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2 ||
           feature == D3DSPV_FEATURE_NULL_DESCRIPTOR;
}

VkDevice device_for(const std::vector<Module>& modules) {
    Driver& driver = Driver::get();
    // Slots that a test leaves empty get null descriptors.
    Features features{D3DSPV_FEATURE_NULL_DESCRIPTOR};
    for (const Module& module : modules) {
        for (const d3dspv_feature feature : module.features()) {
            if (!is_only_reported(feature))
                require(feature);
            features.insert(feature);
        }
    }
    std::erase_if(features, [&](d3dspv_feature feature) { return !driver.features().contains(feature); });
    return driver.device_with(features);
}

VkRenderingAttachmentInfo attach(Transfers& transfers, Image& image) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = transfers.upload(image).image_view,
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
            .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}

void begin_rendering(Job& job, Transfers& transfers, Draw& state) {
    std::vector<VkRenderingAttachmentInfo> targets;
    for (Image& target : state.targets)
        targets.push_back(attach(transfers, target));
    const Image& first = state.targets.at(0);
    VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                         .renderArea = {{}, {first.width, first.height}},
                         .layerCount = first.layers,
                         .colorAttachmentCount = count_of(targets),
                         .pColorAttachments = targets.data()};
    VkRenderingAttachmentInfo depth_stencil{};
    if (state.depth_stencil) {
        depth_stencil = attach(transfers, *state.depth_stencil);
        const bool is_stencil = state.depth_stencil->format == VK_FORMAT_S8_UINT;
        (is_stencil ? info.pStencilAttachment : info.pDepthAttachment) = &depth_stencil;
    }
    vkCmdBeginRendering(job.commands(), &info);
}

} // namespace

Options device_options() {
    const Features& features = Driver::get().features();
    return {.features = std::vector(features.begin(), features.end())};
}

void require(d3dspv_feature feature) {
    if (!Driver::get().features().contains(feature))
        skip_test(std::string("this lavapipe lacks ") + d3dspv_feature_name(feature));
}

void require_wave_size(uint32_t lanes) {
    if (Driver::get().wave_size() != lanes)
        skip_test("this lavapipe's waves do not have " + std::to_string(lanes) + " lanes");
}

void require_current_driver(const std::string& reason) {
    if (Driver::get().mesa_release() < 25)
        skip_test("this lavapipe is old: " + reason);
}

Words run_compute(const Module& module, Words words) {
    const Slot u0{Slot::u, 0};
    return words_of(dispatch(module, {{u0, Buffer{std::move(words)}}}).at(u0));
}

Resources dispatch(const Module& module, Resources resources, std::array<uint32_t, 3> groups) {
    Job job(device_for({module}));
    Transfers transfers(job);
    VkPipelineLayout layout = bind_resources(job, transfers, VK_PIPELINE_BIND_POINT_COMPUTE, {module}, resources);
    vkCmdBindPipeline(job.commands(), VK_PIPELINE_BIND_POINT_COMPUTE, create_compute_pipeline(job, layout, module));
    vkCmdDispatch(job.commands(), groups[0], groups[1], groups[2]);
    transfers.finish();
    return resources;
}

Draw draw(const Module& vertex, const Module& pixel, Draw state) {
    Job job(device_for({vertex, pixel}));
    Transfers transfers(job);
    VkPipelineLayout layout =
        bind_resources(job, transfers, VK_PIPELINE_BIND_POINT_GRAPHICS, {vertex, pixel}, state.resources);
    vkCmdBindPipeline(job.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS,
                      create_graphics_pipeline(job, layout, vertex, pixel, state));
    for (uint32_t i = 0; i < state.attributes.size(); ++i) {
        const Uploaded uploaded = transfers.upload(state.attributes[i]);
        const VkDeviceSize offset = 0;
        vkCmdBindVertexBuffers(job.commands(), i, 1, &uploaded.buffer, &offset);
    }
    begin_rendering(job, transfers, state);
    vkCmdDraw(job.commands(), state.vertex_count, state.instance_count, state.first_vertex, state.first_instance);
    vkCmdEndRendering(job.commands());
    transfers.finish();
    return state;
}

} // namespace d3dspv::test
