// Where the registers that can be written are in the register file.
#pragma once

#include "d3dbc/instruction.h"
#include "vsir/register_file.h"

#include <optional>

namespace d3dspv::d3dbc::slots {

using vsir::Slot;

inline constexpr Slot temps = 0;
/// The registers t# of ps_1_0 to ps_1_3.
inline constexpr Slot textures = temps + 4 * info(RegisterType::temp).count;
inline constexpr Slot outputs = textures + 4 * info(RegisterType::texture).count;
inline constexpr Slot outputs_end = outputs + 4 * info(RegisterType::output).count;
inline constexpr Slot address = outputs_end;
inline constexpr Slot predicate = address + 4;
/// Where the branches of a lookup that depends on late state meet.
inline constexpr Slot texel = predicate + 4;
/// One serves every loop, since each reads it at the start of its body and writes it at the end.
inline constexpr Slot iteration = texel + 4;
inline constexpr Slot count = iteration + 1;

constexpr bool is_output(Slot slot) {
    return slot >= outputs && slot < outputs_end;
}

/// The slot of the register's x, unless it cannot be written. No profile has two outputs that share slots.
[[gnu::always_inline]] constexpr std::optional<Slot> of(RegisterType type, uint32_t number, Profiles profile) {
    switch (type) {
    case RegisterType::temp: return temps + 4 * number;
    case RegisterType::texture: return profile == profiles::ps_1 ? std::optional(textures + 4 * number) : std::nullopt;
    case RegisterType::address: return address;
    case RegisterType::predicate: return predicate;
    case RegisterType::output:
    case RegisterType::coordinate_output:
    case RegisterType::target: return outputs + 4 * number;
    case RegisterType::color_output: return outputs + 4 * (8 + number);
    case RegisterType::position_output:
    case RegisterType::depth: return outputs + 4 * 10;
    case RegisterType::fog_output: return outputs + 4 * 11;
    case RegisterType::point_size_output: return outputs + 4 * 12;
    default: return std::nullopt;
    }
}

} // namespace d3dspv::d3dbc::slots
