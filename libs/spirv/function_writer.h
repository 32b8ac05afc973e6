#pragma once

#include "spirv/descriptors.h"
#include "spirv/direct_instructions.h"
#include "spirv/modes.h"
#include "spirv/stage_variables.h"
#include "spirv/writer.h"
#include "vsir/rays.h"

#include <map>

namespace d3dspv::spirv {

/// Writes a finalised module as SPIR-V. The passes have made the decisions, so each instruction is written on its own.
/// Each write_*.cpp file holds one group of the methods.
class FunctionWriter {
public:
    FunctionWriter(const vsir::Module& module, const Target& target);
    Output run(std::string_view entry_name, std::string_view label);

private:
    using Instruction = vsir::Instruction;
    using ValueId = vsir::ValueId;
    using BlockId = vsir::BlockId;

    struct BlockState {
        Id label = 0;
        uint32_t predecessor_count = 0;
        uint32_t filled_count = 0;
        /// The offset of the block's first OpPhi in the code.
        size_t phi_offset = 0;
    };

    struct ArrayVariable {
        Id variable = 0;
        Id pointer_type = 0;
    };

    /// A pointer into an array, and the label of the block that computes it.
    struct ElementPointer {
        Id label;
        Id variable;
        Id index;
        Id pointer;
    };

    /// The variables for ray queries or hit objects. Each has its own, unless a computed index requires one array.
    struct OpaqueVariables {
        bool is_array = false;
        std::vector<Id> variables;
    };

    Id id_of(ValueId value) {
        const Id id = ids_[value];
        return id ? id : write_constant(value);
    }
    ValueId operand(const Instruction& instruction, uint32_t index) const {
        return module_.operand_pool[instruction.first_operand + index];
    }
    ValueId last_operand(const Instruction& instruction) const {
        return operand(instruction, instruction.operand_count - 1U);
    }
    /// Returns the type of the value that an access loads or stores.
    vsir::Type moved_type(const Instruction& instruction) const {
        return instruction.type.is_none() ? module_.type_of(last_operand(instruction)) : instruction.type;
    }
    Id operand_id(const Instruction& instruction, uint32_t index) { return id_of(operand(instruction, index)); }
    /// Returns the id of an operand, or 0 if it is absent.
    Id optional_id(const Instruction& instruction, uint32_t index) {
        return operand(instruction, index) == ValueId::none ? 0 : operand_id(instruction, index);
    }
    Id result_type(const Instruction& instruction) { return out_.type(instruction.type); }
    /// Converts between a value's type and a declaration's type, which may be signed.
    Id bitcast(vsir::Type to, vsir::Type from, Id id) {
        return to == from ? id : out_.compute(spv::Op::OpBitcast, out_.type(to), id);
    }

    // write_blocks.cpp
    void write_block(BlockId id);
    void reserve_phis(BlockId id);
    void fill_phis();
    void write_terminator(const vsir::Block& block);

    // write_instructions.cpp
    /// Writes an instruction, and returns the id of its result, or 0 if it has none.
    using Method = Id (FunctionWriter::*)(const Instruction& instruction);
    static constexpr std::optional<Method> method_for(vsir::Op op);
    static constexpr bool has_right_writers(vsir::Op op);
    void write_instructions(BlockId block);
    Id write_direct(const Instruction& instruction, DirectInstruction direct);
    [[gnu::noinline]] void mark_precision(const Instruction& instruction, Id id);

    // write_debug_info.cpp
    Id write_string(std::string_view text);
    void write_source(std::string_view name);
    void write_name(Id id, std::string_view name);
    void write_names();
    [[gnu::noinline]] void write_line(ValueId value);

    // write_values.cpp
    [[gnu::noinline]] Id write_constant(ValueId value);
    Id write_extract(const Instruction& instruction);
    Id write_specialised(const Instruction& instruction);
    Id write_shuffle(const Instruction& instruction);
    Id write_high_product(const Instruction& instruction);
    Id write_byte_dot(const Instruction& instruction);
    Id write_derivative(const Instruction& instruction);

    // write_variables.cpp
    Id temp_variable(const Instruction& instruction);
    ArrayVariable declare_array(const vsir::Array& array);
    const ArrayVariable& array_variable(vsir::ArrayId id);
    Id array_pointer(const Instruction& instruction);
    Id write_variable_access(const Instruction& instruction);

    // write_stage.cpp
    Id write_varying_access(const Instruction& instruction);
    Id write_interpolation(const Instruction& instruction);
    Id write_system_access(const Instruction& instruction);
    Id stage_pointer(vsir::Direction direction, vsir::Type type, Id variable, Id vertex, Id component);
    Id vertex_of(const Instruction& instruction, bool has_vertices);
    Id write_stream_operation(const Instruction& instruction);

    // write_buffers.cpp
    DescriptorRef descriptor(const Instruction& instruction, uint32_t index = 0);
    Id write_resource_access(const Instruction& instruction);
    uint32_t stated_alignment(const Instruction& instruction) const;
    Id buffer_pointer(const Instruction& instruction);
    Id write_element_access(const Instruction& instruction, const vsir::Binding& binding);
    Id write_atomic(const Instruction& instruction, vsir::Type type, Id pointer, spv::Scope scope,
                    uint32_t value_index);

    // write_images.cpp
    class ImageOperands;
    Id write_image_access(const Instruction& instruction, const vsir::Resource& resource);
    Id write_sample(const Instruction& instruction, const vsir::Resource& resource);
    Id write_texel_access(const Instruction& instruction, const vsir::Resource& resource);
    Id write_texel_atomic(const Instruction& instruction, const vsir::Resource& resource);
    Id write_float_atomic(const Instruction& instruction, vsir::Type texel, Id pointer);
    Id write_image_query(const Instruction& instruction, const vsir::Resource& resource);
    Id write_texel_element(const Instruction& instruction, const vsir::Resource& resource);
    Id emit_image_load(const Instruction& instruction, spv::Op op, vsir::Type type, ImageOperands operands);
    void add_texel_visibility(ImageOperands& operands, const Instruction& instruction);
    Id write_is_mapped(const Instruction& instruction);
    void add_offset(ImageOperands& operands, const Instruction& instruction);

    // write_rays.cpp
    void emit_with(spv::Op op, const Instruction& instruction, std::initializer_list<Id> before, uint32_t first,
                   uint32_t count, Id after = 0);
    Id write_ray_operation(const Instruction& instruction);
    Id write_hit_object_operation(const Instruction& instruction);
    void write_trace(const Instruction& instruction);
    void write_mesh_dispatch(const Instruction& instruction);
    void clear_empty_hit_object();
    Id write_ray_state(const Instruction& instruction);
    Id query(const Instruction& instruction, uint32_t index);
    Id hit_object(const Instruction& instruction, uint32_t index);
    Id opaque_pointer(OpaqueVariables& variables, Id type, ValueId index);

    // write_nv_hit_objects.cpp
    spv::Op hit_opcode(spv::Op common) const;
    void write_nv_miss(const Instruction& instruction, Id object);
    Id write_recorded_hit(const Instruction& instruction);

    // write_matrices.cpp
    void require_matrices();
    Id write_matrix_access(const Instruction& instruction);
    Id write_matrix_arithmetic(const Instruction& instruction);
    Id write_matrix_element(const Instruction& instruction);
    Id to_component(vsir::MatrixType matrix, Id element);

    // write_memory_model.cpp
    Id write_load_or_store(const Instruction& instruction);
    Id write_modelled_access(const Instruction& instruction, spv::Op op, Id pointer,
                             std::initializer_list<Id> after_pointer);

    // write_lanes.cpp
    Id write_clock(const Instruction& instruction);
    Id write_barrier(const Instruction& instruction);
    Id write_interlock(const Instruction& instruction);
    Id write_discard(const Instruction& instruction);
    Id write_is_helper(const Instruction& instruction);
    Id write_wave_operation(const Instruction& instruction);

    const vsir::Module& module_;
    Assembler out_;
    Usage usage_;
    Descriptors descriptors_;
    StageVariables stage_;
    IdVector<ValueId, Id> ids_;
    IdVector<BlockId, BlockState> blocks_;
    IdVector<vsir::TempId, Id> temps_;
    IdVector<vsir::ArrayId, ArrayVariable> arrays_;
    static constexpr uint32_t recent_pointer_count = 256;
    FlatVector<ElementPointer> recent_pointers_{arrays_.size() == 0 ? 0 : recent_pointer_count};
    uint64_t initial_count_ = 0;
    /// The id of the residency code of each of Usage::sparse_loads.
    std::vector<Id> residency_codes_;
    OpaqueVariables queries_{usage_.computes_queries, std::vector<Id>(module_.properties.query_count)};
    OpaqueVariables hit_objects_{usage_.computes_hit_objects, std::vector<Id>(module_.properties.hit_object_count)};
    std::array<Id, vsir::ray_state_count> ray_built_ins_{};
    /// A variable for each type of matrix, through which its elements are indexed.
    std::map<Id, Id> matrix_variables_;
    /// The flags of an instruction that become decorations.
    uint8_t precision_flags_ =
        vsir::Flags::precise | (module_.properties.declares_relaxed_precision ? vsir::Flags::relaxed : 0);
    Id label_ = 0;
    /// The HLSL line that applies to the block's next instruction, and the OpString of each file that has one.
    const SourceLines::Line* line_ = nullptr;
    std::map<uint32_t, Id> files_;
};

} // namespace d3dspv::spirv
