// What -b selects.
#pragma once

#include "d3dspv.h"

#include <span>
#include <string>

namespace d3dspv::compiler {

struct Format {
    const char* name;
    /// For --output-dir.
    const char* extension;
    bool is_binary;
    /// What to ask the library for.
    d3dspv_output_type output_type;
    /// Turns the library's output into the file's bytes.
    std::string (*render)(const d3dspv_module& module);
};

/// The first is the default.
std::span<const Format> formats();

} // namespace d3dspv::compiler
