// The CTAB comment, in which the compiler names the constants and samplers.
#pragma once

#include "d3dbc/decoder.h"

namespace d3dspv::d3dbc {

/// The values of D3DXREGISTER_SET.
enum class RegisterSet : uint8_t { bools, integers, floats, samplers };

constexpr RegisterType register_type_of(RegisterSet set) {
    constexpr std::array types = {RegisterType::bool_constant, RegisterType::integer_constant,
                                  RegisterType::float_constant, RegisterType::sampler};
    return types[static_cast<size_t>(set)];
}

/// One entry of the table. A variable may have an entry for each register set that it is in.
struct NamedConstant {
    /// The name, which points into the bytecode.
    std::string_view name;
    RegisterSet set = RegisterSet::floats;
    uint32_t first_register = 0;
    uint32_t register_count = 0;
    /// A D3DXPARAMETER_CLASS and a D3DXPARAMETER_TYPE.
    uint32_t variable_class = 0;
    uint32_t variable_type = 0;
    uint32_t rows = 0;
    uint32_t columns = 0;
    /// The array's length, or 1 if the variable is not an array.
    uint32_t elements = 0;
};

/// Reads the table from `bytes`, which the program was decoded from. Direct3D runs a shader whose table is damaged, so
/// a damaged table gives a warning and no entries.
std::vector<NamedConstant> read_constant_table(Bytes bytes, const Program& program, std::string& warnings);

} // namespace d3dspv::d3dbc
