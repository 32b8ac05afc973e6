#pragma once

#include "dxil/composites.h"
#include "dxil/memory.h"
#include "vsir/rays.h"

#include <map>

namespace d3dspv::dxil {

/// A call of a DXIL operation. Its arguments are numbered from the one after the operation's number.
struct Call {
    static constexpr size_t max_arguments = 23;

    std::span<Value* const> arguments;
    TypeId result_type;
    /// What VSIR holds the result in, or its first field.
    vsir::Type type;
    /// From the operation's row in the table; its meaning depends on the handler.
    uint32_t parameter;

    vsir::Op op() const { return static_cast<vsir::Op>(parameter); }
    Value& operator[](size_t index) const {
        if (index >= arguments.size()) [[unlikely]]
            malformed("it has too few arguments");
        return *arguments[index];
    }
};

/// Translates DXIL's operations. Each row of intrinsics.inc names one of these handlers, and the
/// intrinsics_*.cpp files each hold one group of them.
class Intrinsics {
public:
    Intrinsics(Program& program, const EntryPoint& entry_point, Memory& memory, Composites& composites);

    Value translate(uint64_t opcode, TypeId result_type, std::span<Value* const> arguments);

    vsir::Handle handle_of(const Value& value) const;
    Value value_of(TypeId type, const vsir::Handle& handle);
    /// The number of the object, and its index in the shader table.
    std::pair<vsir::ValueId, vsir::ValueId> hit_object_of(const Value& value);

    /// After all the code.
    void widen_heap_textures();

    // intrinsics_library.cpp: a library's code loads its resources from global variables.
    void mark_resource_variables();
    /// A constant expression that leads to one is replaced by its result.
    bool is_resource_variable(Value& value) { return has_resource_variables_ && resolve_resource_variable(value, 0); }
    Value index_resource_variable(const Value& variable, std::span<Value> indices);
    Value load_resource_variable(const Value& variable);

private:
    using ValueId = vsir::ValueId;
    using Type = vsir::Type;
    struct Row;
    static const Row* find_row(uint64_t opcode);
    Value apply(const Row& row, TypeId result_type, std::span<Value* const> arguments);

    ValueId argument(const Call& call, size_t index, Type type) { return scalars_.get(call[index], type); }
    ValueId word(const Call& call, size_t index) { return argument(call, index, vsir::u32); }
    /// Consecutive arguments as one vector.
    ValueId vector(const Call& call, size_t first, uint32_t count, Type element);
    uint32_t literal(const Call& call, size_t index) const;
    static Value result(const Call& call, ValueId id) { return {Value::Kind::scalar, call.result_type, id}; }
    Value fields(const Call& call, ValueId vector) const {
        return {Value::Kind::vector, call.result_type, vector, number(builder_.block())};
    }
    uint8_t float_flags() const { return entry_point_.may_refactor ? 0 : vsir::Flags::precise; }
    static Type scalar_result(const Call& call);
    static Type float_result(const Call& call);
    static Type integer_result(const Call& call);

    // intrinsics_arithmetic.cpp
    Value float_operation(const Call& call);
    Value saturate(const Call& call);
    ValueId float_argument(const Call& call);
    Value float_test(const Call& call);
    Value has_ordinary_exponent(const Call& call);
    Value bit_scan(const Call& call);
    Value integer_extreme(const Call& call);
    Value integer_mad(const Call& call);
    Value masked_distance(const Call& call);
    Value two_results(const Call& call);
    Value with_carry(const Call& call);
    Value bit_field(const Call& call);
    Value dot(const Call& call);
    Value dot_add_halves(const Call& call);
    Value dot_add_bytes(const Call& call);
    Value unpack_bytes(const Call& call);
    Value pack_bytes(const Call& call);
    Value reduce_vector(const Call& call);
    Value dot_vectors(const Call& call);
    Value make_double(const Call& call);
    Value split_double(const Call& call);
    Value bitcast(const Call& call);
    Value convert(const Call& call);

    // intrinsics_stage.cpp
    struct ElementAccess;
    ElementAccess element_access(const Call& call, uint32_t kind);
    template <typename LoadRow>
    Value load_element(const Call& call, uint32_t signature, LoadRow load_row);
    Value load_signature(const Call& call);
    Value load_attribute(const Call& call);
    Value evaluate(const Call& call);
    Value store_signature(const Call& call);
    Value end_vertex(const Call& call);
    Value inner_coverage(const Call& call);
    Value target_sample_count(const Call& call);
    Value target_sample_position(const Call& call);
    Value cycle_counter(const Call& call);
    Value system_value(const Call& call);
    Value discard(const Call& call);
    Value is_helper(const Call& call);
    Value barrier(const Call& call);
    Value scoped_barrier(const Call& call);

    // intrinsics_waves.cpp
    Value wave_test(const Call& call);
    Value wave_ballot(const Call& call);
    Value wave_count(const Call& call);
    Value wave_read(const Call& call);
    Value wave_arithmetic(const Call& call);
    Value wave_bitwise(const Call& call);
    Value wave_match(const Call& call);
    Value wave_multi_prefix(const Call& call);
    Value wave_multi_count(const Call& call);
    Value quad_swap(const Call& call);
    Value quad_vote(const Call& call);

    // intrinsics_handles.cpp
    Value keep(const Call& call, const vsir::Handle& handle) { return value_of(call.result_type, handle); }
    vsir::Handle handle(const Call& call, size_t index) const { return handle_of(call[index]); }
    vsir::Handle uav(const Call& call) const;
    const vsir::Resource& resource(const vsir::Handle& handle) const {
        return builder_.module().resources[handle.resource];
    }
    Value create_handle(const Call& call);
    Value handle_from_binding(const Call& call);
    Value handle_from_heap(const Call& call);
    Value annotate_handle(const Call& call);
    vsir::Handle widened(const vsir::Handle& view);

    // intrinsics_buffers.cpp
    std::pair<ValueId, ValueId> buffer_address(const Call& call, const vsir::Resource& buffer, size_t first);
    Value load_constants(const Call& call);
    Value load_constant(const Call& call);
    Value load_buffer(const Call& call);
    Value load_vector(const Call& call);
    Value store_vector(const Call& call);
    Value is_mapped(const Call& call);
    Value store_buffer(const Call& call);
    Value atomic(const Call& call);
    Value update_counter(const Call& call);

    // intrinsics_library.cpp
    bool resolve_resource_variable(Value& value, uint32_t depth);
    Value handle_for_library(const Call& call);

    // intrinsics_mesh.cpp
    Value set_mesh_counts(const Call& call);
    Value emit_indices(const Call& call);
    Value mesh_payload(const Call& call);
    Value dispatch_mesh(const Call& call);

    // intrinsics_rays.cpp
    ValueId emit_checked(vsir::Op op, Type type, vsir::Operands operands, uint32_t immediate = 0, uint8_t flags = 0);
    void end_shader();
    vsir::Handle scene(const Call& call, size_t index) const;
    std::array<ValueId, 4> ray(const Call& call, size_t first);
    Pointer pass(const Call& call, size_t index, vsir::Storage storage);
    void emit_trace(const Call& call, ValueId hit_object);
    Value state_component(const Call& call, vsir::Op op, ValueId owner, size_t first_index);
    ValueId query(const Call& call);
    Value trace_ray(const Call& call);
    Value call_shader(const Call& call);
    Value report_hit(const Call& call);
    Value end_any_hit(const Call& call);
    Value ray_state(const Call& call);
    Value allocate_query(const Call& call);
    Value begin_query(const Call& call);
    Value step_query(const Call& call);
    Value query_state(const Call& call);

    // intrinsics_hit_objects.cpp
    ValueId new_hit_object();
    Value recorded_hit(const Call& call, ValueId object, ValueId table_index);
    ValueId prepared_hit(const Call& call);
    Value trace_hit(const Call& call);
    Value hit_from_query(const Call& call);
    Value make_miss(const Call& call);
    Value make_empty_hit(const Call& call);
    Value invoke_hit(const Call& call);
    Value reorder(const Call& call);
    Value hit_state(const Call& call);
    Value hit_table_index(const Call& call);
    Value set_table_index(const Call& call);
    Value load_hit_record(const Call& call);
    Value hit_attributes(const Call& call);

    // intrinsics_textures.cpp
    const vsir::Resource& texture(const vsir::Handle& handle) const;
    Type loaded_type(const vsir::Handle& image);
    std::pair<vsir::Handle, vsir::Handle> sampled_handles(const Call& call) const;
    Value emit_texel_load(const Call& call, const vsir::Handle& image, ValueId coordinates, ValueId level_or_sample);
    void emit_texel_store(const Call& call, const vsir::Handle& image, size_t first_value, ValueId sample);
    Value sample(const Call& call);
    Value gather(const Call& call);
    Value gather_raw(const Call& call);
    Value calculate_lod(const Call& call);
    Value load_texture(const Call& call);
    Value store_texture(const Call& call);
    Value dimensions(const Call& call);
    Value sample_position(const Call& call);

    const TypeTable& types_;
    ValueTable& values_;
    vsir::Builder& builder_;
    vsir::StageInterface& interface_;
    const EntryPoint& entry_point_;
    Memory& memory_;
    Composites& composites_;
    Scalars scalars_;
    std::vector<vsir::Handle> handles_;
    bool has_resource_variables_ = false;
    /// By class, space and first register.
    std::map<std::array<uint32_t, 3>, vsir::ResourceId> ranges_by_binding_;
    /// The view of 64-bit texels that stands in for a view of 32-bit ones, at an index of the heap.
    std::map<std::pair<vsir::ResourceId, ValueId>, vsir::ResourceId> wide_views_;
    /// The textures that have given 64-bit texels, and so cannot be declared with narrower ones.
    std::set<vsir::ResourceId> loaded_wide_;
    /// By the two words of their properties.
    std::map<std::array<uint32_t, 2>, vsir::ResourceId> heap_views_;
};

/// The parameter of an operation that asks a ray query about its committed hit.
constexpr uint32_t committed(vsir::RayState state) {
    return vsir::pack_immediate(state, vsir::committed_hit);
}

/// The parameter of a sample operation: what follows its offsets, in this order.
struct SampleForm {
    static constexpr uint32_t reference = 1;
    static constexpr uint32_t bias = 2;
    static constexpr uint32_t lod = 4;
    static constexpr uint32_t gradients = 8;
    static constexpr uint32_t clamp = 16;
    /// No argument: the level is zero.
    static constexpr uint32_t lod_zero = 32;
};

} // namespace d3dspv::dxil
