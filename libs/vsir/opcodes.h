// VSIR's operations, and the facts about each that opcodes.inc records.
#pragma once

#include "vsir/level.h"
#include "vsir/stage.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace d3dspv::vsir {

enum class Op : uint8_t {
#define VSIR_OP(name, ...) name,
#include "vsir/opcodes.inc"
#undef VSIR_OP
};

// The order of the rows means nothing, so that a new one can go anywhere. Use a family or a trait instead.
bool operator<(Op, Op) = delete;
bool operator<=(Op, Op) = delete;
bool operator>(Op, Op) = delete;
bool operator>=(Op, Op) = delete;

/// What an operation works on. The validator has a group of checks for each family.
enum class Family : uint8_t {
    /// Constants and phis, which are not in a block's list of instructions.
    value,
    /// The result depends only on the operands.
    arithmetic,
    derivative,
    temp,
    array,
    varying,
    system_value,
    stream,
    parameter,
    buffer,
    image,
    synchronisation,
    helper_lane,
    /// Wave operations are defined for any set of active lanes. A derivative or a barrier needs a whole quad or group.
    wave,
    mesh,
    ray,
    ray_query,
    hit_object,
    matrix,
    clock,
    instrumentation,
};

/// What an operation does to state that can change while the shader runs, such as a UAV, a TEMP or a ray query.
/// Reading an input, a constant buffer or a sampled texture counts as none.
enum class MemoryEffect : uint8_t { none, reads, writes, updates };

using Traits = uint16_t;

namespace traits {
inline constexpr Traits none = 0;
/// The instruction can be removed if its result is unused.
inline constexpr Traits removable = 1 << 0;
/// The result is the same wherever the instruction runs, so it can be moved, or shared with an equal instruction.
inline constexpr Traits movable = 1 << 1;
/// The result depends on which lanes run the instruction together.
inline constexpr Traits convergent = 1 << 2;
/// SPIR-V gives Direct3D's result only for some operands, so the pass "lower" must ensure that they are in range.
inline constexpr Traits has_rule = 1 << 3;
/// The instruction may have Flags::guarded.
inline constexpr Traits guardable = 1 << 4;
/// Each component of the result is made of the bits of an operand.
inline constexpr Traits moves_bits = 1 << 5;
/// Vulkan's mode that flushes denormals applies to the result.
inline constexpr Traits flushes = 1 << 6;
/// The result is a float that holds a whole number.
inline constexpr Traits whole = 1 << 7;
/// Neither Direct3D nor SPIR-V has the operation for doubles.
inline constexpr Traits lacks_doubles = 1 << 8;
/// Nothing runs after the instruction, so it must be the last of a block that returns.
inline constexpr Traits ends_shader = 1 << 9;
/// The driver may move the lanes to other waves during the instruction.
inline constexpr Traits repacks = 1 << 10;

// Common combinations.
inline constexpr Traits pure = removable | movable;
inline constexpr Traits transcendental = pure | flushes | lacks_doubles;
} // namespace traits

/// What a part of an instruction's immediate holds. An operation with a detail has 16 bits for each part.
enum class Immediate : uint8_t {
    none,
    number,
    /// A byte for each component of the result: its position in the two operands, laid end to end.
    components,
    temp,
    array,
    varying,
    system_value,
    /// A ResourceId, or from the level `bound` on a BindingId.
    resource,
    atomic,
    reduction,
    ray_state,
};

/// The last three apply only to a texel of floats or halves, whose bits are the operand and the result.
enum class Atomic : uint8_t {
    add,
    bit_and,
    bit_or,
    bit_xor,
    smin,
    smax,
    umin,
    umax,
    exchange,
    compare_exchange,
    fadd,
    fmin,
    fmax
};

constexpr bool is_on_floats(Atomic operation) {
    return operation >= Atomic::fadd;
}

enum class Reduction : uint8_t { iadd, fadd, imul, fmul, smin, umin, fmin, smax, umax, fmax, bit_and, bit_or, bit_xor };

/// The bits of a barrier's immediate.
struct Barrier {
    static constexpr uint32_t wait_for_group = 1;
    static constexpr uint32_t shared_memory = 2;
    static constexpr uint32_t uavs_in_group = 4;
    static constexpr uint32_t uavs_in_device = 8;
    static constexpr uint32_t wait_for_wave = 16;
    /// The barrier waits until a hull shader has written all its control points.
    static constexpr uint32_t wait_for_patch = 32;
};

/// The positions of the operands of `sample`. `gather` and `query_lod` start with the same ones.
struct SampleOperand {
    enum : uint8_t { image, sampler, coordinates, reference, offset, bias, lod, ddx, ddy, min_lod, count };
    static constexpr uint8_t gather_channel = 5;
};

/// The levels at which a module may contain an operation.
struct LevelRange {
    Level first = Level::read;
    Level last = Level::finalised;

    constexpr bool contains(Level level) const { return level >= first && level <= last; }
};

struct OpInfo {
    std::string_view name;
    Family family;
    LevelRange levels;
    StageSet stages;
    MemoryEffect memory;
    Traits traits;
    Immediate subject;
    Immediate detail;
    std::string_view signature;
    /// Separated by spaces.
    std::string_view operand_names;
};

/// The names that the rows of opcodes.inc may use.
namespace op_rows {

using namespace stages;
using namespace traits;
using enum Level;
using enum Stage;

inline constexpr LevelRange all;
constexpr LevelRange from(Level first) {
    return {.first = first};
}
constexpr LevelRange until(Level last) {
    return {.last = last};
}
constexpr StageSet only(Stage stage) {
    return {stage};
}

inline constexpr std::array table = {
#define VSIR_OP(name, family, levels, op_stages, memory, op_traits, subject, detail, signature, operands)              \
    OpInfo{#name,                                                                                                      \
           Family::family,                                                                                             \
           levels,                                                                                                     \
           op_stages,                                                                                                  \
           MemoryEffect::memory,                                                                                       \
           op_traits,                                                                                                  \
           Immediate::subject,                                                                                         \
           Immediate::detail,                                                                                          \
           signature,                                                                                                  \
           operands},
#include "vsir/opcodes.inc"
#undef VSIR_OP
};

/// Copies a column into a dense array, for the facts that passes test on every instruction.
template <typename Field>
constexpr std::array<Field, table.size()> column(Field OpInfo::*field) {
    std::array<Field, table.size()> fields{};
    for (size_t i = 0; i < table.size(); ++i)
        fields[i] = table[i].*field;
    return fields;
}

inline constexpr auto trait_column = column(&OpInfo::traits);
inline constexpr auto family_column = column(&OpInfo::family);
inline constexpr auto subject_column = column(&OpInfo::subject);

} // namespace op_rows

inline constexpr uint32_t op_count = op_rows::table.size();

constexpr const OpInfo& info(Op op) {
    return op_rows::table[static_cast<size_t>(op)];
}

constexpr bool has_trait(Op op, Traits trait) {
    return op_rows::trait_column[static_cast<size_t>(op)] & trait;
}

constexpr Family family_of(Op op) {
    return op_rows::family_column[static_cast<size_t>(op)];
}

/// Whether the operation only renames registers on a GPU.
constexpr bool is_move(Op op) {
    return op == Op::copy || (has_trait(op, traits::moves_bits) && op != Op::select);
}

/// Whether the subject of the immediate is a resource or, from the level `bound` on, a binding.
constexpr bool accesses_resource(Op op) {
    return op_rows::subject_column[static_cast<size_t>(op)] == Immediate::resource;
}

constexpr bool writes_memory(Op op) {
    return info(op).memory == MemoryEffect::writes || info(op).memory == MemoryEffect::updates;
}

/// Whether the operation is a store or an atomic operation on a buffer or an image.
constexpr bool writes_resource(Op op) {
    return (family_of(op) == Family::buffer || family_of(op) == Family::image) && writes_memory(op);
}

/// Whether a lowered operation loads from a buffer or an image that may be a UAV.
constexpr bool loads_from_view(Op op) {
    return op == Op::load_element || op == Op::load_chained || op == Op::load_texel;
}

/// Whether the operation loads a system value that belongs to the whole invocation.
constexpr bool loads_system_value(Op op) {
    return op == Op::load_system || op == Op::load_builtin;
}

/// Returns the position of the operand with this name, or nothing if the operation has none.
constexpr std::optional<uint32_t> find_operand(Op op, std::string_view name) {
    std::string_view names = info(op).operand_names;
    for (uint32_t position = 0; !names.empty(); ++position) {
        const size_t length = std::min(names.find(' '), names.size());
        if (names.substr(0, length) == name)
            return position;
        names.remove_prefix(std::min(length + 1, names.size()));
    }
    return std::nullopt;
}

/// Returns the position of an operand at compile time, where a wrong name is a build error.
consteval uint32_t operand_of(Op op, std::string_view name) {
    return find_operand(op, name).value();
}

} // namespace d3dspv::vsir
