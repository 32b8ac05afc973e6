// One decoded instruction of shader models 1 to 3.
#pragma once

#include "d3dbc/opcodes.h"
#include "d3dbc/registers.h"
#include "d3dbc/semantic.h"
#include "vsir/comparison.h"

namespace d3dspv::d3dbc {

/// The values of D3DSHADER_PARAM_SRCMOD_TYPE.
enum class Modifier : uint8_t {
    none,
    negate,
    bias,
    negated_bias,
    signed_scale,
    negated_signed_scale,
    invert,
    times_two,
    negated_times_two,
    divide_by_z,
    divide_by_w,
    absolute,
    negated_absolute,
    logical_not,
};

using vsir::Comparison;

/// The values of D3DSAMPLER_TEXTURE_TYPE.
enum class TextureType : uint8_t { unknown, one_d, two_d, cube, volume };

/// The bits of D3DSHADER_PARAM_DSTMOD_TYPE.
struct ResultFlags {
    static constexpr uint8_t saturate = 1;
    static constexpr uint8_t partial_precision = 2;
    static constexpr uint8_t centroid = 4;
};

inline constexpr uint8_t all_components = 0xf;
inline constexpr uint8_t identity_swizzle = 0b11'10'01'00;

struct Operand {
    RegisterType type = RegisterType::temp;
    /// A destination's mask, or a source's swizzle.
    uint8_t components = 0;
    uint16_t number = 0;
    Modifier modifier = Modifier::none;
    /// Whether a0 or aL is added to the number.
    bool is_relative = false;
    RegisterType address = RegisterType::address;
    uint8_t address_swizzle = 0;

    /// Returns the component of the register that a source's swizzle selects at this position.
    uint32_t component(uint32_t position) const { return bit_field(components, 2 * position, 2); }
    /// Returns the register's name, such as "c12".
    std::string name() const;
};

struct Instruction {
    Opcode opcode = Opcode::nop;
    Comparison comparison = Comparison::never;
    bool is_coissued = false;
    bool is_predicated = false;
    uint8_t result_flags = 0;
    /// The result is multiplied by 2 to this power.
    int8_t shift = 0;
    /// What a dcl declares: the texture type of a sampler, or the semantic of an input or output.
    TextureType texture_type = TextureType::unknown;
    Semantic semantic;
    /// The index of the instruction's first word in the bytecode.
    uint32_t position = 0;

    Operand destination;
    Operand predicate;
    std::array<Operand, 4> sources;
    std::array<uint32_t, 4> literals{};
};

/// Whether the declaration of a register names a semantic.
constexpr bool takes_semantic(RegisterType type, Profiles profile) {
    return type == RegisterType::output || (type == RegisterType::input && profile != profiles::ps_2);
}

} // namespace d3dspv::d3dbc
