// Maps the writable registers to slots of the register file. A slot holds one component.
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
/// The result of a texture lookup that branches on pipeline state is merged in these four slots.
inline constexpr Slot texel = predicate + 4;
/// The iteration count. One slot serves all loops, since each reads it at the start of its body and writes it at the
/// end.
inline constexpr Slot iteration = texel + 4;
inline constexpr Slot count = iteration + 1;

constexpr bool is_output(Slot slot) {
    return slot >= outputs && slot < outputs_end;
}

/// Returns the slot of a register's x, or nothing if the register cannot be written. Outputs that share slots are never
/// in the same profile.
[[gnu::always_inline]] constexpr std::optional<Slot> of(RegisterType type, uint32_t number, Profiles profile) {
    if (type == RegisterType::temp) [[likely]]
        return temps + 4 * number;
    switch (type) {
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
