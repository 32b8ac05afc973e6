#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace d3dspv::vsir {

enum class Op : uint8_t {
#define VSIR_OP(name, ...) name,
#include "vsir/opcodes.inc"
#undef VSIR_OP
};

namespace traits {

/// May be dropped when its result is unused.
inline constexpr uint8_t pure = 0;
inline constexpr uint8_t effect = 1;
/// Its result depends on which lanes run it together.
inline constexpr uint8_t convergent = 2;
inline constexpr uint8_t lowered = 4;
inline constexpr uint8_t unlisted = 8;
/// Convergent, and defined for any set of lanes. A derivative or a barrier needs a whole quad or group.
inline constexpr uint8_t wave = 16;

} // namespace traits

/// What a part of an instruction's immediate holds. An operation with a detail has 16 bits for each part.
enum class Immediate : uint8_t {
    none,
    number,
    /// A byte for each component of the result: its position in the two operands, laid end to end.
    lanes,
    temp,
    array,
    varying,
    system_value,
    resource,
    atomic,
    reduction,
    ray_state,
};

enum class Atomic : uint8_t { add, bit_and, bit_or, bit_xor, smin, smax, umin, umax, exchange, compare_exchange };

enum class Reduction : uint8_t { iadd, fadd, imul, fmul, smin, umin, fmin, smax, umax, fmax, bit_and, bit_or, bit_xor };

/// The bits of a barrier's immediate.
struct Barrier {
    static constexpr uint32_t wait_for_group = 1;
    static constexpr uint32_t shared_memory = 2;
    static constexpr uint32_t uavs_in_group = 4;
    static constexpr uint32_t uavs_in_device = 8;
    static constexpr uint32_t wait_for_wave = 16;
    /// A hull shader's control points are all written.
    static constexpr uint32_t wait_for_patch = 32;
};

struct SampleOperand {
    enum : uint8_t { image, sampler, coordinates, reference, offset, bias, lod, ddx, ddy, min_lod, count };
    static constexpr uint8_t gather_channel = 5;
};

struct OpInfo {
    std::string_view name;
    std::string_view signature;
    uint8_t traits;
    Immediate subject;
    Immediate detail;
};

namespace traits {
inline constexpr std::array op_table = {
#define VSIR_OP(name, signature, op_traits, subject, detail)                                                           \
    OpInfo{#name, signature, op_traits, Immediate::subject, Immediate::detail},
#include "vsir/opcodes.inc"
#undef VSIR_OP
};
/// The same column again, densely, for the passes that test every instruction.
inline constexpr std::array<uint8_t, op_table.size()> traits_by_op = {
#define VSIR_OP(name, signature, op_traits, ...) op_traits,
#include "vsir/opcodes.inc"
#undef VSIR_OP
};
} // namespace traits

inline constexpr uint32_t op_count = traits::op_table.size();

constexpr const OpInfo& info(Op op) {
    return traits::op_table[static_cast<size_t>(op)];
}

constexpr bool has_trait(Op op, uint8_t trait) {
    return traits::traits_by_op[static_cast<size_t>(op)] & trait;
}

/// Whether the operation is none, a value that no block lists, arithmetic, or the load that stands in for a phi.
constexpr bool is_plain(Op op) {
    return op < Op::ddx_coarse || op == Op::load_temp;
}

constexpr bool is_derivative(Op op) {
    return op == Op::ddx_coarse || op == Op::ddy_coarse || op == Op::ddx_fine || op == Op::ddy_fine;
}

/// Neither Direct3D nor SPIR-V has these for doubles.
constexpr bool is_transcendental(Op op) {
    return op >= Op::exp2 && op <= Op::tanh;
}

} // namespace d3dspv::vsir
