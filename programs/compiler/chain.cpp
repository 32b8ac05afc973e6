#include "chain.h"

#include "console.h"

#include <algorithm>

namespace d3dspv::compiler {
namespace {

uint32_t count_of(const auto& list) {
    return static_cast<uint32_t>(list.size());
}

uint32_t colour_flag(const Options& options) {
    const bool is_wanted = options.uses_standard_output() && wants_colour(stdout);
    return options.formatting.colour.value_or(is_wanted) && options.format->output_type == D3DSPV_OUTPUT_D3D_ASM
               ? uint32_t{D3DSPV_COMPILE_COLOUR}
               : 0;
}

} // namespace

uint32_t offsets_flag(const Options& options) {
    return options.formatting.offsets && options.format->output_type == D3DSPV_OUTPUT_D3D_ASM
               ? uint32_t{D3DSPV_COMPILE_LIST_OFFSETS}
               : 0;
}

Chain::Chain(const Options& options, const std::optional<DeviceProfile>& device)
    : info_{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO,
            .output_type = options.format->output_type,
            .environment = options.environment,
            .flags = options.compile_flags | colour_flag(options) | offsets_flag(options) |
                     (options.strips_debug_info ? 0 : uint32_t{D3DSPV_COMPILE_DEBUG_INFO}),
            .materialise = options.materialise,
            .workarounds = options.workarounds,
            .stop_after = options.stop_after ? options.stop_after->c_str() : nullptr,
            .entry_point = options.entry_point ? options.entry_point->c_str() : nullptr,
            .module_entry_point = options.module_entry_point ? options.module_entry_point->c_str() : nullptr,
            .denormals = options.denormals} {
    if (device && options.environment == D3DSPV_ENVIRONMENT_DEFAULT)
        info_.environment = device->environment;
    if (device || options.features) {
        const std::vector<d3dspv_feature>& features = device ? device->features : *options.features;
        // An empty list still needs a pointer, since null means that there is no list.
        static constexpr d3dspv_feature unread{};
        info_.features = features.empty() ? &unread : features.data();
        info_.feature_count = count_of(features);
    }
    if (options.driver != D3DSPV_DRIVER_UNKNOWN)
        add(d3dspv_driver_info{D3DSPV_STRUCTURE_TYPE_DRIVER_INFO, nullptr, options.driver});
    if (!options.parameters.empty())
        add(d3dspv_parameter_info{D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO, nullptr, options.parameters.data(),
                                  count_of(options.parameters)});
    if (options.instrument.checks != 0)
        add(options.instrument);
    if (options.nvapi)
        add(*options.nvapi);
    if (options.usage_locations)
        add(d3dspv_usage_info{D3DSPV_STRUCTURE_TYPE_USAGE_INFO, nullptr, options.usage_locations->data(),
                              count_of(*options.usage_locations)});
    if (!options.captures.empty() || options.rasterised_stream)
        add_stream_output(options);
}

void Chain::add_stream_output(const Options& options) {
    for (const Capture& capture : options.captures) {
        entries_.push_back(capture.entry);
        entries_.back().semantic = capture.semantic.empty() ? nullptr : capture.semantic.c_str();
    }
    d3dspv_stream_output_info output{.type = D3DSPV_STRUCTURE_TYPE_STREAM_OUTPUT_INFO,
                                     .entries = entries_.data(),
                                     .entry_count = count_of(entries_),
                                     .rasterised_stream = options.rasterised_stream.value_or(0)};
    std::copy(options.strides.begin(), options.strides.end(), output.strides);
    add(output);
}

} // namespace d3dspv::compiler
