#pragma once

#include "library.h"

namespace d3dspv::compiler {

/// The library's arguments for one input.
struct Call {
    d3dspv_source_info source;
    d3dspv_compile_info info;
    /// For an input that is a root signature.
    d3dspv_layout_info layout;
    bool validates;
    /// The source or its entry point, if it has been parsed already.
    const d3dspv_shader* parsed = nullptr;

    /// Prints the library's warnings.
    Owned<d3dspv_module> translate() const;
};

} // namespace d3dspv::compiler
