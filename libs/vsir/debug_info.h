// What a shader's bytecode says for debuggers. A module has it only on request.
#pragma once

#include "base/source_lines.h"
#include "vsir/declarations.h"

#include <map>
#include <memory>
#include <tuple>

namespace d3dspv::vsir {

/// A range of registers, given by its class, its space and its first register.
using RangeKey = std::tuple<RegisterClass, uint32_t, uint32_t>;

/// An element of a signature.
struct SemanticName {
    Direction direction;
    bool is_patch;
    uint32_t stream;
    uint32_t location;
    uint32_t mask;
    std::string name;
};

/// The variants of a shader, and the entry points of a library, share one of these. Its names may hold any bytes.
struct DebugInfo {
    /// Names are cut to this length, so that a hostile one costs little.
    static constexpr size_t longest_name = 256;

    uint64_t hash = 0;
    /// The extension that the adapters give the shader's file, such as ".dxil".
    const char* extension = "";
    std::map<RangeKey, std::string> resources;
    std::vector<SemanticName> semantics;
    SourceLines lines;
};

using SharedDebugInfo = std::shared_ptr<const DebugInfo>;

/// Says that the values from `first_value` up to the next Origin's were made for one instruction of the bytecode.
struct Origin {
    /// The offset of the values that belong to no instruction.
    static constexpr uint32_t none = 0;

    uint32_t first_value;
    /// The instruction's offset in the bytecode, in bytes.
    uint32_t offset;
};

} // namespace d3dspv::vsir
