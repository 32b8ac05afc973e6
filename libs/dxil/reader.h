#pragma once

#include "container/container.h"
#include "vsir/module.h"

#include <exception>
#include <optional>

namespace d3dspv::dxil {

/// Translates a DXIL or ILDB part that is not a library.
vsir::Module read(const container::Part& part, vsir::SharedDebugInfo debug = nullptr);

struct LibraryEntry {
    std::string name;
    std::string mangled_name;
    /// The stage, which is unset for a node of a work graph.
    std::optional<vsir::Stage> stage;
    /// The sizes of the ray payload and the hit attributes, in bytes.
    uint32_t payload_size = 0;
    uint32_t attribute_size = 0;
    /// Either the module or the refusal is set, so that an entry point that cannot be translated does not stop the
    /// others.
    std::optional<vsir::Module> module;
    std::exception_ptr refusal;
};

bool is_library(const container::Part& part);

/// Translates each entry point, with the functions that it calls. The result has at least one entry.
std::vector<LibraryEntry> read_library(const container::Part& part, vsir::SharedDebugInfo debug = nullptr);

} // namespace d3dspv::dxil
