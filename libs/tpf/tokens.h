// Parts of the encoding that both the decoder and the encoder need.
#pragma once

#include "tpf/opcodes.h"

namespace d3dspv::tpf {

inline constexpr uint32_t extended_bit = 1U << 31;
inline constexpr uint8_t identity_swizzle = 0b11'10'01'00;
/// Direct3D allows a relative index inside a relative index, but no deeper nesting.
inline constexpr uint32_t max_index_depth = 2;

enum class ExtendedOpcode : uint32_t { empty, texel_offsets, dimension, return_type };
enum class IndexRepresentation : uint32_t { literal32, literal64, relative, literal32_relative, literal64_relative };

/// Returns whether the instruction is a table, which may be too long for the length field of its opcode token.
constexpr bool is_table(Opcode opcode) {
    return opcode == Opcode::dcl_function_table || opcode == Opcode::dcl_interface;
}

} // namespace d3dspv::tpf
