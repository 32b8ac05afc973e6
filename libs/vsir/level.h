#pragma once

#include <cstdint>

namespace d3dspv::vsir {

/// How far a module has come on its way to SPIR-V. Each level keeps the guarantees of those before it, each pass names
/// the level that it takes and the one that it gives, and the validator enforces them. See doc/vsir.md.
enum class Level : uint8_t {
    /// As a reader leaves it. Operations have Direct3D's meaning, and accesses name the shader's own resources.
    read,
    /// The inputs and outputs have their final locations.
    linked,
    /// Accesses name bindings instead of resources.
    bound,
    /// Every operation can be written as SPIR-V with no further code.
    lowered,
    /// Accesses to rasterizer-ordered views are inside an interlock.
    interlocked,
    /// The module is structured, has no guards, and records every choice that the SPIR-V writer needs.
    finalised,
};

} // namespace d3dspv::vsir
