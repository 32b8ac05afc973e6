// What -x and -b select.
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
    /// For --output-dir.
    const char* extension;
    bool is_binary;
    /// What to ask the library for.
    d3dspv_output_type output_type;
    /// Whether --output-dir gets one for each entry point of a library.
    bool is_per_entry;
    /// Gives the file's bytes.
    std::string (*render)(const Call& call);
};

/// The first is the default.
std::span<const Format> formats();

} // namespace d3dspv::compiler
