// Runs modules on lavapipe. The device has only the features that the modules report, so a message from the validation
// layer, which fails the test, also shows a feature that was used and not reported.
#pragma once

#include "support/translate.h"
#include "support/vulkan/resources.h"

#include <array>

namespace d3dspv::test {

/// Options whose target is all that the device has.
Options device_options();

/// Skips the test if the device lacks the feature.
void require(d3dspv_feature feature);

/// Skips the test unless the device's waves have this many lanes.
void require_wave_size(uint32_t lanes);

/// Skips the test on a lavapipe older than Mesa 25, for the reason given.
void require_current_driver(const std::string& reason);

/// Runs one group with `words` in the storage buffer u0, and returns what it leaves there.
Words run_compute(const Module& module, Words words);

/// Returns the resources as the shader leaves them.
Resources dispatch(const Module& module, Resources resources, std::array<uint32_t, 3> groups = {1, 1, 1});

/// As in Direct3D, y points up in clip space and clockwise triangles face the front.
struct Draw {
    /// Each feeds the input register of its index.
    std::vector<Buffer> attributes;
    Resources resources;
    /// At least one. All have the same size.
    std::vector<Image> targets;
    /// The viewport starts at the targets' top left corner, and is this many times their size.
    float viewport_scale = 1;
    /// D32_SFLOAT, tested with `depth_test` and written; or S8_UINT, replaced with the reference.
    std::optional<Image> depth_stencil;
    VkCompareOp depth_test = VK_COMPARE_OP_ALWAYS;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    uint32_t vertex_count = 3, instance_count = 1, first_vertex = 0, first_instance = 0;
};

/// Returns the draw with its resources and attachments as the shaders leave them.
Draw draw(const Module& vertex, const Module& pixel, Draw state);

} // namespace d3dspv::test
