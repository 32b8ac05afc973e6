#pragma once

#include "container/container.h"
#include "vsir/module.h"

#include <memory>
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
    /// The number of its metadata node.
    uint32_t node = 0;
};

bool is_library(const container::Part& part);

class ModuleReader;

/// Reads a library's declarations at once, and the code of an entry point only when asked. It keeps a copy of the part.
class LibraryReader {
public:
    LibraryReader(const container::Part& part, vsir::SharedDebugInfo debug);
    ~LibraryReader();

    const std::vector<LibraryEntry>& entries() const { return entries_; }
    /// Translates an entry point, with the functions that it calls. A failure does not affect later calls.
    vsir::Module translate(uint32_t entry);

private:
    std::vector<uint8_t> bytes_;
    std::unique_ptr<ModuleReader> reader_;
    std::vector<LibraryEntry> entries_;
};

} // namespace d3dspv::dxil
