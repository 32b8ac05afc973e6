#pragma once

#include "container/container.h"
#include "vsir/module.h"

#include <exception>
#include <optional>

namespace d3dspv::dxil {

/// Translates a DXIL or ILDB part that is no library.
vsir::Module read(const container::Part& part);

struct LibraryEntry {
    std::string name;
    std::string mangled_name;
    /// None for a node of a work graph.
    std::optional<vsir::Stage> stage;
    /// In bytes.
    uint32_t payload_size = 0;
    uint32_t attribute_size = 0;
    /// One of these is set: an entry point that cannot be translated does not stop the others.
    std::optional<vsir::Module> module;
    std::exception_ptr refusal;
};

bool is_library(const container::Part& part);

/// Translates each entry point, with the functions that it calls. There is at least one.
std::vector<LibraryEntry> read_library(const container::Part& part);

} // namespace d3dspv::dxil
