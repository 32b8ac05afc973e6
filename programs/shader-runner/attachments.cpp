#include "shader-runner/attachments.h"

#include "shader-runner/host_buffers.h"

#include <bit>

namespace d3dspv::runner {
namespace {

/// Returns the initial depths. If the test names no depth buffer, they start at the far plane.
Words first_depths(const Graphics& graphics, const std::vector<HostBuffer>& buffers, const Image& frame) {
    if (graphics.depth)
        return to_buffer(buffers[*graphics.depth].elements[0].bytes).words;
    Words far(size_t{frame.width} * frame.height * frame.layers, std::bit_cast<uint32_t>(1.0F));
    return far;
}

} // namespace

void attach(const Graphics& graphics, const std::vector<HostBuffer>& buffers, Draw& state) {
    for (const size_t target : graphics.targets)
        state.targets.push_back(to_image(buffers[target], 0, VK_IMAGE_VIEW_TYPE_2D_ARRAY));
    for (const size_t buffer : graphics.stream_outputs)
        state.stream_outputs.push_back(to_buffer(buffers[buffer].elements[0].bytes));
    if (graphics.targets.empty() && !graphics.depth && !graphics.stencil)
        return;

    const size_t any =
        graphics.targets.empty() ? graphics.depth.value_or(graphics.stencil.value_or(0)) : graphics.targets[0];
    Image& image = state.depth_stencil.emplace(*buffers[any].shape);
    image.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    image.format = graphics.stencil ? VK_FORMAT_D32_SFLOAT_S8_UINT : VK_FORMAT_D32_SFLOAT;
    image.words = first_depths(graphics, buffers, image);
    if (graphics.stencil) {
        const Words stencil = to_buffer(buffers[*graphics.stencil].elements[0].bytes).words;
        image.words.insert(image.words.end(), stencil.begin(), stencil.end());
    }
}

void copy_back(const Graphics& graphics, const Draw& state, std::vector<HostBuffer>& buffers) {
    for (size_t i = 0; i < graphics.targets.size(); ++i)
        copy_back(state.targets[i].words, buffers[graphics.targets[i]].elements[0]);
    for (size_t i = 0; i < graphics.stream_outputs.size(); ++i)
        copy_back(state.stream_outputs[i].words, buffers[graphics.stream_outputs[i]].elements[0]);
    if (graphics.depth)
        copy_back(state.depth_stencil->words, buffers[*graphics.depth].elements[0]);
    if (graphics.stencil) {
        Values& stencil = buffers[*graphics.stencil].elements[0];
        copy_back(state.depth_stencil->words, stencil, sizeof(float) * stencil.size());
    }
}

} // namespace d3dspv::runner
