#pragma once

#include "api.h"

namespace d3dspv::compiler {

/// The options of --formatting, for text output.
struct Formatting {
    /// By default, only Direct3D assembly that goes to a terminal is coloured.
    std::optional<bool> colour;
    bool indent = true;
    bool offsets = false;
    bool header = true;
    bool raw_ids = false;
};

/// The library's arguments for one input.
struct Call {
    d3dspv_source_info source;
    d3dspv_compile_info info;
    /// This is used if the input is a root signature.
    d3dspv_layout_info layout;
    bool validates;
    Formatting formatting;
    /// The source or its entry point, if it has been parsed already.
    const d3dspv_shader* parsed = nullptr;

    /// Translates the input, and prints the library's warnings.
    Owned<d3dspv_module> translate() const;
};

} // namespace d3dspv::compiler
