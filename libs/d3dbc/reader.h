#pragma once

#include "container/signature.h"
#include "d3dbc/decoder.h"
#include "d3dbc/state.h"
#include "vsir/module.h"

namespace d3dspv::d3dbc {

/// Translates the shader for one pipeline state. The module keeps the code's own nesting, so it is structured.
vsir::Module read(const Program& program, const State& state, std::string& warnings);

/// The value that a def instruction gives a float constant.
struct Definition {
    uint32_t register_index = 0;
    std::array<uint32_t, 4> bits{};
};

struct Reflection {
    /// The signatures, whose semantic names are static strings. A Direct3D 8 vertex shader declares no semantics, so
    /// its inputs have empty names.
    container::Signatures signatures;
    /// The float definitions, in the order of their registers.
    std::vector<Definition> definitions;
    /// The module for the default state with nothing linked, which shows what the shader uses.
    vsir::Module module;
};

/// Reflects a shader. It refuses the shaders that read() would refuse under every state.
Reflection reflect(const Program& program);
/// Finds the declared inputs, the outputs and the definitions without translating the code. The module is empty.
Reflection reflect_declarations(const Program& program);

} // namespace d3dspv::d3dbc
