// The pipeline state that a shader of models 1 to 3 depends on but does not contain.
#pragma once

#include "d3dbc/semantic.h"
#include "vsir/parameters.h"

#include <optional>
#include <span>

namespace d3dspv::d3dbc {

/// The location of a vertex shader's output or a pixel shader's input.
struct Link {
    static constexpr uint32_t location_count = 32;

    Semantic semantic;
    uint32_t location = 0;
};

struct State {
    /// The caller's parameters, which may include ones that the reader does not use. The reader folds constant
    /// parameters, and reads the others with load_parameter.
    std::span<const vsir::Parameter> parameters;
    /// The locations of the semantics. No semantic or location may appear twice. Without a list, each semantic has its
    /// default location.
    std::optional<std::span<const Link>> links;
    /// Whether zero times an infinity or a NaN is zero.
    bool has_absorbing_zero = true;
    /// Whether the buffer of float constants also holds the shader's definitions, so that relative reads need not look
    /// for them.
    bool has_definitions_in_buffer = false;
    /// Whether a relative read compares its index with the number of constants, because the device does not check it.
    bool checks_constant_indices = false;
    bool clamps_fog = true;
    /// Whether a varying that is never written has a w of 0 where default_value() gives 1.
    bool zeroes_unwritten_varyings = false;
    vsir::SharedDebugInfo debug;
};

} // namespace d3dspv::d3dbc
