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

    /// Prints the library's warnings.
    Owned<d3dspv_module> translate() const;
};

} // namespace d3dspv::compiler
