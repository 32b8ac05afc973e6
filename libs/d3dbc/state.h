// What a shader of models 1 to 3 leaves to the device.
#pragma once

#include "d3dbc/semantic.h"
#include "vsir/parameters.h"

#include <optional>
#include <span>

namespace d3dspv::d3dbc {

/// Where a vertex shader's output or a pixel shader's input is.
struct Link {
    static constexpr uint32_t location_count = 32;

    Semantic semantic;
    uint32_t location = 0;
};

struct State {
    /// Of any names. The reader folds the constants, and leaves the rest to load_parameter.
    std::span<const vsir::Parameter> parameters;
    /// With no semantic or location twice. Without a list, each semantic has its usual location.
    std::optional<std::span<const Link>> links;
    /// Zero times an infinity or a NaN is zero.
    bool has_absorbing_zero = true;
    /// The buffer of float constants holds the shader's definitions too, so relative reads need not look for them.
    bool has_definitions_in_buffer = false;
};

} // namespace d3dspv::d3dbc
