#pragma once

#include "api.h"

namespace d3dspv::compiler {

/// How listings look.
struct Formatting {
    /// By default only Direct3D assembly on a terminal has it.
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
    /// For an input that is a root signature.
    d3dspv_layout_info layout;
    bool validates;
    Formatting formatting;
    /// The source or its entry point, if it has been parsed already.
    const d3dspv_shader* parsed = nullptr;

    /// Prints the library's warnings.
    Owned<d3dspv_module> translate() const;
};

} // namespace d3dspv::compiler
