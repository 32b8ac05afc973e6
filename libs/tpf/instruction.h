// One decoded instruction of the tokenized program format (TPF), the code of shader models 4 and 5.
#pragma once

#include "base/bytes.h"
#include "tpf/opcodes.h"

namespace d3dspv::tpf {

enum class ProgramType : uint16_t { pixel, vertex, geometry, hull, domain, compute };

enum class RegisterType : uint8_t {
    temp,
    input,
    output,
    indexable_temp,
    immediate32,
    immediate64,
    sampler,
    resource,
    constant_buffer,
    immediate_constant_buffer,
    label,
    primitive_id,
    depth,
    null,
    rasterizer,
    output_coverage,
    stream,
    function_body,
    function_table,
    interface,
    function_input,
    function_output,
    output_control_point_id,
    fork_instance_id,
    join_instance_id,
    input_control_point,
    output_control_point,
    patch_constant,
    domain_point,
    this_pointer,
    uav,
    group_shared,
    thread_id,
    group_id,
    thread_id_in_group,
    input_coverage,
    flattened_thread_id_in_group,
    gs_instance_id,
    depth_greater_equal,
    depth_less_equal,
    cycle_counter,
    stencil_ref,
    inner_coverage,
};

inline constexpr uint32_t register_type_count = static_cast<uint32_t>(RegisterType::inner_coverage) + 1;

/// The register's name in assembly, such as "cb" or "vThreadID".
std::string_view register_name(RegisterType type);

enum class ResourceDimension : uint8_t {
    unknown,
    buffer,
    texture_1d,
    texture_2d,
    texture_2d_ms,
    texture_3d,
    texture_cube,
    texture_1d_array,
    texture_2d_array,
    texture_2d_ms_array,
    texture_cube_array,
    raw_buffer,
    structured_buffer,
};

enum class ReturnType : uint8_t { unorm = 1, snorm, sint, uint, float32, mixed, float64, continued, unused };

enum class CustomData : uint32_t { comment, debug_info, opaque, immediate_constant_buffer, message, clip_planes };

enum class Selection : uint8_t { mask, swizzle, one };

/// One subscript of a register: a literal, plus the value of another operand if `relative` names one.
struct Index {
    static constexpr uint8_t absolute = 0xff;

    uint32_t offset;
    /// The position of the added operand in Instruction::relatives, or `absolute` if there is none.
    uint8_t relative;

    bool is_relative() const { return relative != absolute; }
};

struct Operand {
    /// The operand token, and the modifier token or zero.
    uint32_t token;
    uint32_t modifier_token;
    /// The selected components, decoded from any selection mode. The mask has one bit per component and the swizzle has
    /// two.
    uint8_t mask;
    uint8_t swizzle;
    std::array<Index, 3> indices;
    /// The values of an immediate operand; other operands leave it unset. A scalar is repeated in every component.
    std::array<uint32_t, 4> immediate;

    RegisterType type() const { return static_cast<RegisterType>(bit_field(token, 12, 8)); }
    /// Returns 0, 1 or 4.
    uint32_t component_count() const { return (token & 2) ? 4 : token & 1; }
    Selection selection() const { return static_cast<Selection>(bit_field(token, 2, 2)); }
    uint32_t index_count() const { return bit_field(token, 20, 2); }
    uint32_t component(uint32_t position) const { return bit_field(swizzle, 2 * position, 2); }

    bool negated() const { return bit_field(modifier_token, 6, 1); }
    bool absolute() const { return bit_field(modifier_token, 7, 1); }
    uint32_t min_precision() const { return bit_field(modifier_token, 14, 3); }
    /// Whether the operand is a min16float or a min10float.
    bool is_minimum_float() const { return min_precision() == 1 || min_precision() == 2; }
    bool non_uniform() const { return bit_field(modifier_token, 17, 1); }
};

struct Instruction {
    Opcode opcode;
    uint32_t token;
    /// The extended opcode tokens, each zero when absent.
    uint32_t offset_token;
    uint32_t dimension_token;
    uint32_t return_type_token;
    /// The word that opcodes.inc marks '#'.
    uint32_t leading_literal;

    /// The destinations, followed by the sources.
    std::array<Operand, 8> operands;
    std::array<Operand, 16> relatives;
    uint8_t operand_count;
    uint8_t relative_count;
    /// The words after the operands. For custom data, its contents.
    Bytes literals;

    uint32_t literal_count() const { return static_cast<uint32_t>(literals.size() / 4); }
    uint32_t literal(uint32_t index) const { return ByteReader(literals, "the instruction").word(4 * uint64_t{index}); }

    /// Returns bits of the opcode token. Their meaning depends on the opcode.
    uint32_t controls(unsigned first, unsigned count) const { return bit_field(token, first, count); }
    bool saturates() const { return controls(13, 1); }
    bool tests_nonzero() const { return controls(18, 1); }
    uint32_t precise_mask() const { return controls(19, 4); }
    CustomData custom_data() const { return CustomData{token >> 11}; }
    int32_t texel_offset(uint32_t axis) const {
        return static_cast<int32_t>(sign_extend(bit_field(offset_token, 9 + 4 * axis, 4), 4));
    }
    ResourceDimension dimension() const { return static_cast<ResourceDimension>(bit_field(dimension_token, 6, 5)); }
    uint32_t stride() const { return bit_field(dimension_token, 11, 12); }
    /// Returns the resource's return types, in four bits for each component.
    uint32_t return_types() const { return bit_field(return_type_token, 6, 16); }
};

} // namespace d3dspv::tpf
