// The source types that -x selects, and the output formats that -b selects.
#pragma once

#include "call.h"

#include <span>
#include <string>

namespace d3dspv::compiler {

struct SourceType {
    const char* name;
    d3dspv_source_type type;
    const char* description;
};

/// The first is the default.
std::span<const SourceType> source_types();

struct Format {
    const char* name;
    const char* description;
    /// The extension of the files that --output-dir gets.
    const char* extension;
    bool is_binary;
    /// The type of output to request from the library.
    d3dspv_output_type output_type;
    /// Whether --output-dir gets one file for each entry point of a library.
    bool is_per_entry;
    /// Returns the contents of the output file.
    std::string (*render)(const Call& call);
};

/// The first is the default.
std::span<const Format> formats();

} // namespace d3dspv::compiler
