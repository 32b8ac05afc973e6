#pragma once

#include "container/signature.h"
#include "d3dbc/decoder.h"
#include "d3dbc/state.h"
#include "vsir/module.h"

namespace d3dspv::d3dbc {

/// Translates one variant. The module keeps the code's own nesting, so it is structured.
vsir::Module read(const Program& program, const State& state, std::string& warnings);

/// What a def instruction puts in a float constant.
struct Definition {
    uint32_t register_index = 0;
    std::array<uint32_t, 4> bits{};
};

struct Reflection {
    /// Their semantics are static text. An input of a Direct3D 8 vertex shader, which declares none, has an empty one.
    container::Signatures signatures;
    /// In the order of their registers.
    std::vector<Definition> definitions;
    /// With the default state and nothing linked. It shows what the shader uses.
    vsir::Module module;
};

/// Refuses what read() would with any state.
Reflection reflect(const Program& program);

} // namespace d3dspv::d3dbc
