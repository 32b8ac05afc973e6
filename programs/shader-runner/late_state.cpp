#include "shader-runner/late_state.h"

#include "shader-runner/host_buffers.h"
#include "shader-runner/vulkan/formats.h"

#include <algorithm>

namespace d3dspv::runner {
namespace {

/// The first set after those of the automatic bindings and of any root signature.
constexpr uint32_t parameter_set = 5;
/// This is above the ids that a test may use itself.
constexpr uint32_t first_constant_id = 1000;

bool is_second_source(VkBlendFactor factor) {
    return factor >= VK_BLEND_FACTOR_SRC1_COLOR && factor <= VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA;
}

/// Returns the width of a normalised format's first channel, or 0 for other formats. It is not the alpha's width,
/// because a 2-bit alpha is tested at the colour's 10 bits.
uint32_t alpha_test_precision(const HostBuffer& target) {
    const std::string_view name = describe(texel_format_of(target, false)).name;
    if (name.find("NORM") == std::string_view::npos)
        return 0;
    return name.starts_with("R16") ? 16 : name.starts_with("R10") ? 10 : 8;
}

std::vector<Parameter> parameters_of(const Test& test) {
    std::vector<Parameter> parameters = test.parameters;
    const auto imply = [&](const Parameter& parameter) {
        if (std::ranges::count(parameters, parameter.name, &Parameter::name) == 0)
            parameters.push_back(parameter);
    };
    const Graphics& graphics = test.graphics;
    if (!graphics.targets.empty())
        imply({D3DSPV_PARAMETER_SAMPLE_COUNT, {test.buffers[graphics.targets[0]].shape->samples}});
    if (!graphics.targets.empty() &&
        std::ranges::count(parameters, D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION, &Parameter::name) != 0)
        imply({D3DSPV_PARAMETER_ALPHA_TEST_PRECISION, {alpha_test_precision(test.buffers[graphics.targets[0]])}});
    if (is_second_source(graphics.state.source_blend) || is_second_source(graphics.state.target_blend))
        imply({D3DSPV_PARAMETER_DUAL_SOURCE_BLENDING, {1}, D3DSPV_PARAMETER_CONSTANT});
    return parameters;
}

/// Returns the offset of the value, in bytes.
uint32_t append_row(Words& words, const std::array<uint32_t, 4>& value) {
    words.resize((words.size() + 3) / 4 * 4);
    words.insert(words.end(), value.begin(), value.end());
    return static_cast<uint32_t>(4 * (words.size() - value.size()));
}

} // namespace

std::vector<d3dspv_parameter> place_parameters(const Test& test, const Target& target, Setup& setup,
                                               Resources& resources) {
    std::vector<d3dspv_parameter> placed;
    Words buffer;
    for (const Parameter& parameter : parameters_of(test)) {
        // Only a constant gets its value here, so that the test catches a module that wrongly uses the default.
        d3dspv_parameter entry{parameter.name, parameter.source.value_or(target.parameter_source)};
        switch (entry.source) {
        case D3DSPV_PARAMETER_SPECIALISATION_CONSTANT:
            entry.constant_id = first_constant_id + 4 * static_cast<uint32_t>(placed.size());
            for (uint32_t i = 0; i < 4; ++i)
                setup.specialisation_constants[entry.constant_id + i] = parameter.value[i];
            break;
        case D3DSPV_PARAMETER_BUFFER:
            entry.set = parameter_set;
            entry.offset = append_row(buffer, parameter.value);
            break;
        case D3DSPV_PARAMETER_PUSH_CONSTANT: entry.offset = append_row(setup.push_constants, parameter.value); break;
        default: std::ranges::copy(parameter.value, entry.value);
        }
        placed.push_back(entry);
    }
    if (buffer.empty())
        return placed;
    const Slot slot{Slot::state, 0, parameter_set};
    resources[slot] = Buffer{buffer};
    if (setup.layout && setup.descriptors) {
        setup.layout->push_back({parameter_set, 0, 1, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}});
        (*setup.descriptors)[{parameter_set, 0}] = {slot};
    }
    return placed;
}

} // namespace d3dspv::runner
