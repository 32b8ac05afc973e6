#include "base/bytes.h"
#include "vsir/constants.h"
#include "vsir/names.h"
#include "vsir/validator.h"

#include <algorithm>

namespace d3dspv::vsir {
namespace {

bool is_of_kind(Type type, char kind, Type result, Type previous) {
    const bool same_count = type.count() == result.count();
    switch (kind) {
    case 'f': return type.is_float();
    case 'i': return type.is_integer();
    case 'b': return type.is_bool();
    case 'F': return type.is_float() && same_count;
    case 'I': return type.is_integer() && same_count;
    case 'B': return type.is_bool() && same_count;
    case 'm': return type.is_matrix();
    case 's': return type == f32;
    case 'p': return type == f32.with_count(3);
    case 'u': return type == u32;
    case 'c': return type == boolean;
    case '=': return type == result;
    case '~': return type == previous;
    case '-': return type.is_none();
    default: return !type.is_none();
    }
}

Storage passed_storage(Op op) {
    if (op == Op::record_query || op == Op::record_hit || op == Op::get_attributes)
        return Storage::hit_object_attributes;
    return op == Op::call_shader ? Storage::callable_data : Storage::payload;
}

class InstructionValidator {
public:
    InstructionValidator(const Module& module, ValueId value)
        : module_(module), instruction_(module.values[value]), type_(instruction_.type),
          operands_(module.operands(value)) {}

    void run() {
        if (instruction_.flags & Flags::guarded) {
            require(!operands_.empty() && module_.type_of(operands_.back()) == boolean, "its guard is not a bool");
            require(takes_guard(), "it takes no guard");
            operands_ = operands_.first(operands_.size() - 1);
        }
        if (accesses_resource(instruction_.op))
            find_resource();
        check_signature();
        check_level();
        require(info(instruction_.op).stages.contains(module_.properties.stage), "the stage does not have it");
        check_family();
        check_matrices(module_, instruction_, operands_);
        if (info(instruction_.op).detail == Immediate::atomic)
            check_atomic();
    }

private:
    void require(bool holds, const char* otherwise) const {
        if (!holds)
            malformed("{}: {}", info(instruction_.op).name, otherwise);
    }

    Type operand_type(uint32_t index) const { return module_.type_of(operands_[index]); }
    /// Returns the type of the value that is loaded or stored.
    Type moved_type() const { return type_.is_none() ? module_.type_of(operands_.back()) : type_; }

    Resource resource_named(uint32_t id) const {
        return module_.level < Level::bound ? module_.resources[ResourceId{id}]
                                            : module_.view_of(module_.bindings[BindingId{id}]);
    }

    /// Before binding, every resource counts as having the usual descriptor.
    BindingKind kind_named(uint32_t id) const {
        return module_.level < Level::bound ? BindingKind::descriptor : module_.bindings[BindingId{id}].kind;
    }

    void find_resource() {
        resource_ = resource_named(instruction_.subject());
        kind_ = kind_named(instruction_.subject());
        require(kind_ != BindingKind::none, "its binding has the kind none");
        // An address replaces the descriptor index that the opcode's signature lists.
        has_address_ = kind_ == BindingKind::address && !operands_.empty() && operand_type(0) == u32x2;
        require(has_address_ == (kind_ == BindingKind::address),
                "it lacks an address, which must be a u32x2 in its first operand");
    }

    void check_level() const {
        if (!info(instruction_.op).levels.contains(module_.level))
            malformed("{}: a module at the level {} cannot contain it", info(instruction_.op).name,
                      name_of(module_.level));
        if (instruction_.flags & Flags::in_range)
            require(can_be_in_range(), "it cannot be marked in_range");
        else
            require(module_.level < Level::lowered || !has_trait(instruction_.op, traits::has_rule),
                    "it has not been lowered");
        require(module_.level < Level::finalised || !(instruction_.flags & Flags::guarded),
                "its guard has not been expanded");
    }

    void check_family() const {
        switch (family_of(instruction_.op)) {
        case Family::temp:
            require(moved_type() == module_.temps[TempId{instruction_.immediate}].type, "its type is not the TEMP's");
            break;
        case Family::array: check_array(module_.arrays[ArrayId{instruction_.subject()}]); break;
        case Family::varying: check_varying(module_.varyings[VaryingId{instruction_.subject()}]); break;
        case Family::system_value: check_system_value(static_cast<SystemValue>(instruction_.subject())); break;
        case Family::buffer:
        case Family::image: accesses_resource(instruction_.op) ? check_resource() : check_vector_shapes(); break;
        case Family::mesh:
        case Family::ray:
        case Family::ray_query:
        case Family::hit_object: check_ray_operation(); break;
        case Family::matrix:
            if (accesses_resource(instruction_.op))
                check_resource();
            break;
        case Family::clock: require(type_ == u32x2, "its result must be a u32x2"); break;
        case Family::synchronisation:
            require(!(instruction_.immediate & Barrier::wait_for_patch) || module_.properties.stage == Stage::hull,
                    "the stage does not have it");
            break;
        case Family::value:
        case Family::arithmetic:
        case Family::derivative:
        case Family::stream:
        case Family::parameter:
        case Family::instrumentation:
        case Family::helper_lane:
        case Family::wave: check_vector_shapes(); break;
        }
    }

    void check_signature() const {
        std::string_view kinds = info(instruction_.op).signature;
        require(is_of_kind(type_, kinds[0], type_, type_) && !type_.is_signed(), "its result has the wrong type");
        kinds.remove_prefix(2);
        Type previous;
        for (uint32_t i = 0; i < operands_.size(); ++i) {
            require(!kinds.empty(), "it has too many operands");
            const bool is_optional = kinds[0] == '?';
            kinds.remove_prefix(is_optional ? 1 : 0);
            const Type type = i == 0 && has_address_ ? u32 : operand_type(i);
            if (!(is_optional && operands_[i] == ValueId::none) && !is_of_kind(type, kinds[0], type_, previous))
                malformed("{}: operand {} ({}) cannot have the type {}", info(instruction_.op).name, i,
                          word_at(info(instruction_.op).operand_names, kinds[0] == '+' ? 0 : i), type_name(type));
            kinds.remove_prefix(kinds[0] == '+' ? 0 : 1);
            previous = type;
        }
        require(kinds.empty() || kinds == "+", "it has too few operands");
    }

    bool takes_guard() const {
        // A lowering would drop the guard.
        return has_trait(instruction_.op, traits::guardable) &&
               (!has_trait(instruction_.op, traits::has_rule) || (instruction_.flags & Flags::in_range));
    }

    bool can_be_in_range() const {
        switch (instruction_.op) {
        case Op::bit_reverse:
        case Op::bit_count:
        case Op::find_low_bit: return type_.bits() == 32 && operand_type(0) == type_;
        case Op::quad_read_lane: return module_.values[operands_[1]].is_constant();
        default: return has_trait(instruction_.op, traits::has_rule);
        }
    }

    void check_atomic() const {
        require(type_ == u32 || type_ == u64, "it needs a u32 or a u64");
        require((static_cast<Atomic>(instruction_.detail()) == Atomic::compare_exchange) ==
                    (operands_.back() != ValueId::none),
                "only compare_exchange has a comparand");
        const auto operation = static_cast<Atomic>(instruction_.detail());
        if (resource_.halves != 0)
            require(is_on_floats(operation), "a texel of halves takes only fadd, fmin and fmax");
        else if (is_on_floats(operation))
            require(operation == Atomic::fadd && resource_.texel == Scalar::f32, "it does not fit its resource");
    }

    bool fits_reduction() const {
        using enum Reduction;
        const auto reduction = static_cast<Reduction>(instruction_.immediate);
        const bool takes_floats = reduction == fadd || reduction == fmul || reduction == fmin || reduction == fmax;
        return takes_floats ? type_.is_float() : type_.is_integer();
    }

    void check_vector_shapes() const {
        const auto is_vector_of_result = [&](Type type) { return type.count() > 1 && type.scalar() == type_.scalar(); };
        bool fits = true;
        switch (instruction_.op) {
        case Op::extract:
            fits = type_.count() == 1 && is_vector_of_result(operand_type(0)) &&
                   instruction_.immediate < operand_type(0).count();
            break;
        case Op::shuffle:
            fits = type_.count() > 1 && is_vector_of_result(operand_type(0)) && is_vector_of_result(operand_type(1));
            for (uint32_t i = 0; i < type_.count(); ++i)
                fits = fits &&
                       bit_field(instruction_.immediate, 8 * i, 8) < operand_type(0).count() + operand_type(1).count();
            break;
        case Op::construct:
            fits = type_.count() > 1 && operands_.size() == type_.count() &&
                   std::all_of(operands_.begin(), operands_.end(),
                               [&](ValueId value) { return module_.type_of(value) == type_.element(); });
            break;
        case Op::bitcast:
            fits = !type_.is_bool() && !operand_type(0).is_bool() &&
                   type_.bits() * type_.count() == operand_type(0).bits() * operand_type(0).count();
            break;
        case Op::fscale: fits = type_.count() > 1 && operand_type(1) == type_.element(); break;
        case Op::dot: fits = type_.count() == 1 && is_vector_of_result(operand_type(0)); break;
        case Op::uresize:
        case Op::sresize:
        case Op::fresize: fits = type_ != operand_type(0); break;
        case Op::bit_count:
        case Op::find_low_bit:
        case Op::find_high_bit:
        case Op::find_high_signed:
        case Op::find_umsb:
        case Op::find_smsb:
        case Op::masked_distance: fits = type_.scalar() == Scalar::u32; break;
        case Op::fused_fma: fits = type_.bits() == 64; break;
        case Op::pack_halves: fits = operand_type(0) == f32x2; break;
        case Op::unpack_halves:
        case Op::sample_position: fits = type_ == f32x2; break;
        case Op::specialised:
            fits = type_.bits() == 32 && type_.count() == 1 && module_.values[operands_[0]].is_constant() &&
                   module_.values[operands_[1]].is_constant();
            break;
        case Op::is_mapped: {
            const Op load = module_.values[module_.resolve(operands_[0])].op;
            fits = load == Op::sample || load == Op::gather || load == Op::load_texel || load == Op::load_element;
            break;
        }
        case Op::load_parameter: fits = type_.bits() == 32 && module_.values[operands_[0]].is_constant(); break;
        case Op::emit_vertex:
        case Op::end_primitive: fits = instruction_.immediate < stream_count; break;
        case Op::wave_reduce:
        case Op::subgroup_reduce:
        case Op::subgroup_prefix:
        case Op::wave_prefix: fits = fits_reduction(); break;
        case Op::subgroup_multi_prefix:
        case Op::wave_multi_prefix: fits = fits_reduction() && type_.count() == 1 && operand_type(1) == u32x4; break;
        case Op::quad_swap: fits = instruction_.immediate <= 2; break;
        case Op::subgroup_match:
        case Op::wave_match: fits = type_ == u32x4 && operand_type(0).count() == 1; break;
        case Op::subgroup_ballot:
        case Op::wave_ballot: fits = type_ == u32x4; break;
        case Op::ballot_count:
        case Op::ballot_prefix:
        case Op::ballot_last:
        case Op::ballot_first: fits = operand_type(0) == u32x4; break;
        default: fits = !has_trait(instruction_.op, traits::lacks_doubles) || type_.bits() != 64;
        }
        require(fits, "its types do not fit together");
    }

    void check_ray_operation() const {
        const OpInfo& op = info(instruction_.op);
        const auto state = static_cast<RayState>(op.subject == Immediate::ray_state ? instruction_.subject() : 0);
        require(is_available(instruction_.op, state, module_.properties.stage), "the stage does not have it");
        require(op.subject != Immediate::ray_state || type_ == type_of(state), "its type is not the state's");
        if (instruction_.op == Op::set_mesh_counts && module_.level >= Level::linked) {
            const auto count = [&](uint32_t i) {
                return known_bits(module_, module_.resolve(operands_[i])).value_or(0);
            };
            require(count(0) <= module_.properties.output_vertices && count(1) <= module_.properties.output_primitives,
                    "a count is past the declared one");
        }
        if (op.subject == Immediate::array || op.detail == Immediate::array) {
            const ArrayId passed{op.subject == Immediate::array ? instruction_.subject() : instruction_.detail()};
            require(module_.arrays[passed].storage == passed_storage(instruction_.op), "it does not fit its array");
        }
        if (op.subject == Immediate::resource)
            require(resource_.kind == ResourceKind::acceleration_structure &&
                        (has_address_ || resource_.is_array() == (operands_[0] != ValueId::none)),
                    "it does not fit its resource");
        require(instruction_.op != Op::load_hit_record || operand_type(0) == u32x2, "its address must be a u32x2");
    }

    void check_array(const Array& array) const {
        require(moved_type() == array.element, "its type is not the array's");
        require(instruction_.op == Op::load_array || !is_constant(array.storage, module_.properties.stage),
                "the array is constant");
        require(instruction_.op != Op::atomic_array || array.storage == Storage::shared ||
                    array.storage == Storage::task_payload,
                "the array is not shared");
    }

    /// Whether a store writes the whole variable, or the one component that its detail names.
    bool fits_store(Type whole) const {
        return moved_type() == whole ? instruction_.detail() == 0
                                     : moved_type() == whole.element() && instruction_.detail() < whole.count();
    }

    bool names_vertex() const { return !operands_.empty() && operands_[0] != ValueId::none; }

    void check_varying(const Varying& varying) const {
        const Op op = instruction_.op;
        const bool stores = type_.is_none();
        require(!stores || (op == Op::store_mesh_output) == (module_.properties.stage == Stage::mesh),
                "it is for another stage");
        require((stores || op == Op::load_output) == (varying.direction == Direction::output),
                "the varying has the other direction");
        require(stores ? fits_store(varying.type.signless()) : type_ == varying.type.signless(),
                "its type is not the varying's");
        require(op != Op::load_at_offset || operand_type(0) == f32x2, "its offset must be an f32x2");
        const bool has_vertices = module_.properties.has_input_vertices() && !varying.is_patch;
        if (op == Op::load_output)
            require(module_.properties.stage == Stage::hull && names_vertex() == has_vertices,
                    "only a hull shader can read an output, with a vertex unless it is per patch");
        else if (!stores)
            require(op == Op::load_vertex_input ? has_vertices || varying.is_per_vertex : !has_vertices,
                    "a per-vertex input must be read with a vertex, and any other input without one");
    }

    void check_system_value(SystemValue value) const {
        const Op op = instruction_.op;
        const bool stores = type_.is_none();
        require(!stores || (op == Op::store_mesh_system) == (module_.properties.stage == Stage::mesh),
                "it is for another stage");
        const Direction direction = stores || op == Op::load_system_output ? Direction::output : Direction::input;
        const Properties& properties = module_.properties;
        require(is_available(value, properties.stage, direction), "the stage has no such system value");
        require(stores || names_vertex() == (properties.has_input_vertices() && belongs_to_vertex(value)),
                "a per-vertex system value must be read with a vertex, and any other without one");
        if (is_indexed(value)) {
            require(moved_type() == f32 && instruction_.detail() < length_of(value, properties, direction),
                    "there is no such distance or factor");
        } else {
            require(stores ? fits_store(type_of(value)) : type_ == type_of(value),
                    "its type is not the system value's");
        }
    }

    void check_resource() const {
        require(has_address_ || resource_.is_array() == (operands_[0] != ValueId::none),
                "a range needs an index, and a single register must not have one");
        require(!writes_memory(instruction_.op) || resource_.is_uav(), "it writes a resource that is not a UAV");
        require(fits_resource(resource_), "it does not fit its resource");
        if (info(instruction_.op).detail == Immediate::resource && kind_ != BindingKind::combined_sampler) {
            const Resource sampler = resource_named(instruction_.detail());
            require(kind_named(instruction_.detail()) != BindingKind::none, "its sampler's binding has the kind none");
            require(sampler.kind == ResourceKind::sampler && sampler.is_array() == (operands_[1] != ValueId::none),
                    "it does not fit its sampler");
        }
    }

    bool holds_words() const { return Binding{.kind = kind_}.holds_words(); }
    bool has(uint32_t index) const { return operands_[index] != ValueId::none; }

    /// Whether the operand is absent, or has `count` components of this type.
    bool holds(uint32_t index, Type element, uint32_t count) const {
        return !has(index) || operand_type(index) == element.with_count(count);
    }

    bool fits_sampled(const Resource& resource) const {
        using Operand = SampleOperand;
        if (!resource.has_levels() || !holds(Operand::coordinates, f32, resource.coordinate_count()) ||
            !holds(Operand::offset, u32, resource.axis_count()) || (resource.is_cube() && has(Operand::offset)))
            return false;
        if (instruction_.op == Op::gather)
            return type_ == resource.texel_type() && (resource.axis_count() == 2 || resource.is_cube()) &&
                   known_bits(module_, operands_[Operand::gather_channel]).value_or(4) < 4;
        return type_ == (has(Operand::reference) ? f32 : resource.texel_type()) &&
               holds(Operand::ddx, f32, resource.axis_count()) &&
               operand_type(Operand::ddx) == operand_type(Operand::ddy) &&
               has(Operand::bias) + has(Operand::lod) + has(Operand::ddx) <= 1 &&
               !(has(Operand::lod) && has(Operand::min_lod));
    }

    bool fits_resource(const Resource& resource) const {
        switch (instruction_.op) {
        case Op::load_constant:
            return resource.kind == ResourceKind::constant_buffer && !holds_words() &&
                   (type_ == f32x4 || type_ == u32x4);
        case Op::load_word:
            return holds_words() && (type_ == u32 || (type_ == u32x4 && instruction_.detail() % 4 == 0));
        case Op::buffer_is_mapped: return resource.is_untyped_buffer() && resource.is_structured() == has(1);
        case Op::load_buffer:
        case Op::store_buffer:
        case Op::atomic_buffer:
            return resource.is_untyped_buffer() && resource.is_structured() == has(1) && !moved_type().is_bool();
        case Op::sample:
        case Op::gather: return fits_sampled(resource);
        case Op::query_lod:
            return resource.has_levels() && holds(SampleOperand::coordinates, f32, resource.axis_count()) &&
                   type_ == f32x2;
        case Op::load_texel:
        case Op::store_texel:
            return resource.has_texels() && !resource.is_cube() && holds(1, u32, resource.coordinate_count()) &&
                   moved_type() == resource.texel_type() &&
                   has(2) == (resource.has_levels() || resource.is_multisampled());
        case Op::atomic_texel:
            return resource.has_texels() && holds(1, u32, resource.coordinate_count()) &&
                   type_ == (resource.halves == 4 ? u64 : Type(resource.texel).as_integer());
        case Op::dimensions: return resource.has_texels() && type_ == u32x4 && has(1) == resource.has_levels();
        case Op::image_size:
            return resource.has_texels() && type_ == u32.with_count(resource.size_count()) &&
                   has(1) == resource.has_levels();
        case Op::level_count: return resource.has_levels();
        case Op::sample_count: return resource.is_multisampled();
        case Op::load_table_entry: return resource.is_untyped_buffer() && !resource.is_uav() && type_ == u32x2;
        case Op::load_element: return resource.is_untyped_buffer() && type_.count() != 3;
        case Op::store_element: return resource.is_untyped_buffer() && moved_type().count() != 3;
        case Op::load_chained:
        case Op::store_chained:
            return resource.is_untyped_buffer() && kind_ != BindingKind::texel_buffer && !has_address_ &&
                   std::has_single_bit(instruction_.detail()) &&
                   instruction_.detail() >= least_chain_alignment(resource);
        case Op::half_count: return resource.is_untyped_buffer() && kind_ != BindingKind::texel_buffer && !has_address_;
        case Op::word_count:
            return (resource.is_untyped_buffer() || kind_ == BindingKind::storage_buffer) && !has_address_;
        default: return resource.is_untyped_buffer();
        }
    }

    /// A structure in a raw buffer has the size of the alignment, and must hold the whole value.
    uint32_t least_chain_alignment(const Resource& resource) const {
        return moved_type().bytes() * (has(1) && !resource.is_structured() ? moved_type().count() : 1);
    }

    const Module& module_;
    const Instruction& instruction_;
    Type type_;
    /// These describe the resource or binding that the instruction accesses.
    Resource resource_;
    BindingKind kind_ = BindingKind::none;
    bool has_address_ = false;
    std::span<const ValueId> operands_;
};

} // namespace

void validate_instruction(const Module& module, ValueId value) {
    InstructionValidator(module, value).run();
}

} // namespace d3dspv::vsir
