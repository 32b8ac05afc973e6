#pragma once

#include "d3dbc/version.h"

#include <array>
#include <string_view>

namespace d3dspv::d3dbc {

/// A row of register_table. It is not the number in a token, whose meaning may depend on the profile.
enum class RegisterType : uint8_t {
    temp,
    input,
    float_constant,
    address,
    texture,
    position_output,
    fog_output,
    point_size_output,
    color_output,
    coordinate_output,
    output,
    integer_constant,
    target,
    depth,
    sampler,
    bool_constant,
    loop_counter,
    pixel_position,
    face,
    label,
    predicate,
};

struct RegisterInfo {
    static constexpr uint8_t numbered = 0xff;

    std::string_view name;
    /// The register type as a token encodes it.
    uint8_t code;
    Profiles profiles;
    /// The largest number of these registers in any profile.
    uint16_t count;
    /// For a register with a name of its own, such as oFog, the number in its token. Operand::number is then zero.
    uint8_t own_number = numbered;

    constexpr bool is_numbered() const { return own_number == numbered; }
};

inline constexpr auto register_table = [] {
    using namespace profiles;
    return std::to_array<RegisterInfo>({
        {"r", 0, all, 32},
        {"v", 1, all, 16},
        {"c", 2, all, 8192},
        {"a", 3, vs, 1},
        {"t", 3, ps_1 | ps_1_4 | ps_2, 8},
        {"oPos", 4, vs_1 | vs_2, 1, 0},
        {"oFog", 4, vs_1 | vs_2, 1, 1},
        {"oPts", 4, vs_1 | vs_2, 1, 2},
        {"oD", 5, vs_1 | vs_2, 2},
        {"oT", 6, vs_1 | vs_2, 8},
        {"o", 6, vs_3, 16},
        {"i", 7, from_2, 2048},
        {"oC", 8, ps_2 | ps_3, 4},
        {"oDepth", 9, ps_2 | ps_3, 1, 0},
        {"s", 10, ps_2 | model_3, 16},
        {"b", 14, from_2, 2048},
        {"aL", 15, from_2, 1, 0},
        {"vPos", 17, ps_3, 1, 0},
        {"vFace", 17, ps_3, 1, 1},
        {"l", 18, from_2, 2048},
        {"p", 19, from_2, 1},
    });
}();

constexpr const RegisterInfo& info(RegisterType type) {
    return register_table[static_cast<size_t>(type)];
}

} // namespace d3dspv::d3dbc
