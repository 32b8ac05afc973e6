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
    if (op == Op::record_query || op == Op::get_attributes)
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
        // An address takes the place of the index that the signature has.
        has_address_ = info(instruction_.op).subject == Immediate::resource &&
                       module_.resources[ResourceId{instruction_.subject()}].backing == Backing::address &&
                       !operands_.empty() && operand_type(0) == u32x2;
        check_signature();
        require(!module_.is_lowered || !has_trait(instruction_.op, traits::lowered) ||
                    (instruction_.flags & Flags::in_range),
                "it has not been lowered");
        if (instruction_.flags & Flags::in_range)
            require(can_be_in_range(), "SPIR-V has no such operation");
        require(fits_stage(), "the stage does not have it");
        if (instruction_.op >= Op::set_mesh_counts) {
            check_ray_operation();
            return;
        }
        switch (info(instruction_.op).subject) {
        case Immediate::temp:
            require(moved_type() == module_.temps[TempId{instruction_.immediate}].type, "its type is not the TEMP's");
            break;
        case Immediate::array: check_array(module_.arrays[ArrayId{instruction_.subject()}]); break;
        case Immediate::varying: check_varying(module_.varyings[VaryingId{instruction_.subject()}]); break;
        case Immediate::system_value: check_system_value(static_cast<SystemValue>(instruction_.subject())); break;
        case Immediate::resource: check_resource(module_.resources[ResourceId{instruction_.subject()}]); break;
        default: check_vector_shapes();
        }
        if (info(instruction_.op).detail == Immediate::atomic)
            check_atomic();
    }

private:
    void require(bool holds, const char* otherwise) const {
        if (!holds)
            malformed("{}: {}", info(instruction_.op).name, otherwise);
    }

    Type operand_type(uint32_t index) const { return module_.type_of(operands_[index]); }
    /// The type of what is loaded or stored.
    Type moved_type() const { return type_.is_none() ? module_.type_of(operands_.back()) : type_; }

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
                malformed("{}: operand {} cannot have the type {}", info(instruction_.op).name, i, type_name(type));
            kinds.remove_prefix(kinds[0] == '+' ? 0 : 1);
            previous = type;
        }
        require(kinds.empty() || kinds == "+", "it has too few operands");
    }

    /// The passes keep the guards of these alone.
    bool takes_guard() const {
        switch (instruction_.op) {
        case Op::discard:
        case Op::store_output:
        case Op::store_system:
        case Op::store_mesh_output:
        case Op::store_mesh_system:
        case Op::load_element:
        case Op::store_element:
        case Op::atomic_element:
        case Op::store_texel:
        case Op::atomic_texel: return true;
        case Op::store_array:
        case Op::atomic_array: return instruction_.flags & Flags::in_range;
        default: return false;
        }
    }

    bool can_be_in_range() const {
        switch (instruction_.op) {
        case Op::bit_reverse:
        case Op::bit_count:
        case Op::find_low_bit:
        case Op::find_high_bit:
        case Op::find_high_signed: return type_.bits() == 32 && operand_type(0) == type_;
        case Op::quad_read_lane: return module_.values[operands_[1]].is_constant();
        case Op::masked_distance:
        case Op::f32_to_half:
        case Op::half_to_f32:
        case Op::load_parameter:
        case Op::increment_counter:
        case Op::decrement_counter:
        case Op::dimensions:
        case Op::sample_position:
        case Op::wave_match:
        case Op::wave_multi_prefix: return false;
        default: return instruction_.op < Op::load_buffer || instruction_.op > Op::buffer_size;
        }
    }

    bool fits_stage() const {
        const Stage stage = module_.properties.stage;
        switch (instruction_.op) {
        case Op::load_at_centroid:
        case Op::load_at_sample:
        case Op::load_at_offset:
        case Op::begin_interlock:
        case Op::end_interlock:
        case Op::discard: return stage == Stage::pixel;
        case Op::barrier: return !(instruction_.immediate & Barrier::wait_for_patch) || stage == Stage::hull;
        default: return true;
        }
    }

    void check_atomic() const {
        require(type_ == u32 || type_ == u64, "it needs a u32 or a u64");
        require((static_cast<Atomic>(instruction_.detail()) == Atomic::compare_exchange) ==
                    (operands_.back() != ValueId::none),
                "only compare_exchange has a comparand");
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
        case Op::dot: fits = type_.count() == 1 && is_vector_of_result(operand_type(0)); break;
        case Op::uresize:
        case Op::sresize:
        case Op::fresize: fits = type_ != operand_type(0); break;
        case Op::bit_count:
        case Op::find_low_bit:
        case Op::find_high_bit:
        case Op::find_high_signed:
        case Op::masked_distance: fits = type_.scalar() == Scalar::u32; break;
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
        case Op::end_primitive:
            fits = module_.properties.stage == Stage::geometry && instruction_.immediate < stream_count;
            break;
        case Op::wave_reduce:
        case Op::wave_prefix: fits = fits_reduction(); break;
        case Op::wave_multi_prefix: fits = fits_reduction() && type_.count() == 1 && operand_type(1) == u32x4; break;
        case Op::quad_swap: fits = instruction_.immediate <= 2; break;
        case Op::wave_match: fits = type_ == u32x4 && operand_type(0).count() == 1; break;
        case Op::wave_ballot: fits = type_ == u32x4; break;
        case Op::ballot_count:
        case Op::ballot_prefix:
        case Op::ballot_last:
        case Op::ballot_first: fits = operand_type(0) == u32x4; break;
        default: fits = !is_transcendental(instruction_.op) || type_.bits() != 64;
        }
        require(fits, "its types do not fit together");
    }

    void check_ray_operation() const {
        const OpInfo& op = info(instruction_.op);
        const auto state = static_cast<RayState>(op.subject == Immediate::ray_state ? instruction_.subject() : 0);
        require(is_available(instruction_.op, state, module_.properties.stage), "the stage does not have it");
        require(op.subject != Immediate::ray_state || type_ == type_of(state), "its type is not the state's");
        if (instruction_.op == Op::set_mesh_counts && module_.is_lowered) {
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
        if (op.subject == Immediate::resource) {
            const Resource& scene = module_.resources[ResourceId{instruction_.subject()}];
            require(scene.kind == ResourceKind::acceleration_structure &&
                        (has_address_ || scene.is_array() == (operands_[0] != ValueId::none)),
                    "it does not fit its resource");
        }
    }

    void check_array(const Array& array) const {
        require(moved_type() == array.element, "its type is not the array's");
        require(instruction_.op == Op::load_array || !is_constant(array.storage, module_.properties.stage),
                "the array is constant");
        require(instruction_.op != Op::atomic_array || array.storage == Storage::shared ||
                    array.storage == Storage::task_payload,
                "the array is not shared");
    }

    /// A store writes the whole, or the one component that its detail names.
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
        require(op != Op::load_at_offset || operand_type(0) == f32x2, "an offset has two floats");
        const bool has_vertices = module_.properties.has_input_vertices() && !varying.is_patch;
        if (op == Op::load_output)
            require(module_.properties.stage == Stage::hull && names_vertex() == has_vertices, "it cannot be read");
        else if (!stores)
            require(op == Op::load_vertex_input ? has_vertices || varying.is_per_vertex : !has_vertices,
                    "only an input of each vertex is read with a vertex");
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
                "only a value of each vertex is read with a vertex");
        if (is_indexed(value)) {
            require(moved_type() == f32 && instruction_.detail() < length_of(value, properties, direction),
                    "there is no such distance or factor");
        } else {
            require(stores ? fits_store(type_of(value)) : type_ == type_of(value),
                    "its type is not the system value's");
        }
    }

    void check_resource(const Resource& resource) const {
        require(has_address_ || resource.is_array() == (operands_[0] != ValueId::none),
                "a range needs an index, and a register has none");
        require(!has_trait(instruction_.op, traits::effect) || resource.is_uav(),
                "it writes a resource that is no UAV");
        require(has_address_ == (resource.backing == Backing::address), "it lacks an address");
        require(fits_resource(resource), "it does not fit its resource");
        if (info(instruction_.op).detail == Immediate::resource && resource.backing != Backing::combined) {
            const Resource& sampler = module_.resources[ResourceId{instruction_.detail()}];
            require(sampler.kind == ResourceKind::sampler && sampler.is_array() == (operands_[1] != ValueId::none),
                    "it does not fit its sampler");
        }
    }

    bool has(uint32_t index) const { return operands_[index] != ValueId::none; }

    /// Whether the operand is absent, or is so many components of this type.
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
            return resource.kind == ResourceKind::constant_buffer && resource.backing < Backing::push_constants &&
                   (type_ == f32x4 || type_ == u32x4);
        case Op::load_word: return resource.backing >= Backing::push_constants;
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
                   type_ == Type(resource.texel).as_integer();
        case Op::dimensions: return resource.has_texels() && type_ == u32x4 && has(1) == resource.has_levels();
        case Op::image_size:
            return resource.has_texels() && type_ == u32.with_count(resource.size_count()) &&
                   has(1) == resource.has_levels();
        case Op::level_count: return resource.has_levels();
        case Op::sample_count: return resource.is_multisampled();
        case Op::load_element: return resource.is_untyped_buffer() && type_.count() != 3;
        case Op::store_element: return resource.is_untyped_buffer() && moved_type().count() != 3;
        case Op::word_count:
            return (resource.is_untyped_buffer() || resource.backing == Backing::storage) && !has_address_;
        default: return resource.is_untyped_buffer();
        }
    }

    const Module& module_;
    const Instruction& instruction_;
    Type type_;
    bool has_address_ = false;
    std::span<const ValueId> operands_;
};

} // namespace

void validate_instruction(const Module& module, ValueId value) {
    InstructionValidator(module, value).run();
}

} // namespace d3dspv::vsir
