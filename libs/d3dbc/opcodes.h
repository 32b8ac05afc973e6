#pragma once

#include "d3dbc/version.h"

#include <array>
#include <string_view>

namespace d3dspv::d3dbc {

/// A row of opcodes.inc. It is not the number in a token, whose meaning may depend on the profile.
enum class Opcode : uint8_t {
#define D3DBC_OPCODE(identifier, ...) identifier,
#include "d3dbc/opcodes.inc"
#undef D3DBC_OPCODE
};

struct OpcodeInfo {
    uint32_t code;
    std::string_view mnemonic;
    std::string_view operands;
    Profiles profiles;

    constexpr bool has(char operand) const { return operands.find(operand) != std::string_view::npos; }
};

inline constexpr auto opcode_table = [] {
    using namespace profiles;
    return std::to_array<OpcodeInfo>({
#define D3DBC_OPCODE(identifier, ...) {__VA_ARGS__},
#include "d3dbc/opcodes.inc"
#undef D3DBC_OPCODE
    });
}();

constexpr const OpcodeInfo& info(Opcode opcode) {
    return opcode_table[static_cast<size_t>(opcode)];
}

constexpr bool opens_loop(Opcode opcode) {
    return opcode == Opcode::loop || opcode == Opcode::rep;
}

constexpr bool opens_construct(Opcode opcode) {
    return opens_loop(opcode) || opcode == Opcode::if_ || opcode == Opcode::ifc;
}

constexpr bool closes_construct(Opcode opcode) {
    return opcode == Opcode::endloop || opcode == Opcode::endrep || opcode == Opcode::endif;
}

} // namespace d3dspv::d3dbc
