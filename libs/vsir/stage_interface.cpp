#include "vsir/stage_interface.h"

#include "vsir/names.h"

#include <algorithm>

namespace d3dspv::vsir {
namespace {

constexpr uint32_t max_distances = 8;

bool is_distance(SystemValue value) {
    return value == SystemValue::clip_distance || value == SystemValue::cull_distance;
}

/// Whether one stage may hand it to the next in a register.
bool is_passed_on(SystemValue value) {
    using enum SystemValue;
    return belongs_to_vertex(value) || value == layer || value == viewport || value == shading_rate ||
           value == primitive_id || value == vertex_id || value == instance_id || value == is_front_face;
}

} // namespace

ElementId StageInterface::declare(const ElementDeclaration& declaration) {
    Module& module = builder_.module();
    const Stage stage = module.properties.stage;
    if (declaration.first_component + declaration.type.count() > 4)
        malformed("a signature element runs past the end of its register");
    if (stage >= Stage::compute && (stage != Stage::mesh || declaration.direction == Direction::input))
        malformed("a {} shader has a signature element", name_of(stage));
    if (declaration.stream >=
        (stage == Stage::geometry && declaration.direction == Direction::output ? stream_count : 1))
        malformed("a signature element is in stream {}", declaration.stream);
    const bool has_patch = declaration.direction == Direction::input ? stage == Stage::domain
                                                                     : stage == Stage::hull || stage == Stage::mesh;
    if (declaration.is_patch && !has_patch)
        malformed("a {} shader has a patch constant", name_of(stage));
    if (stage == Stage::pixel && declaration.direction == Direction::input)
        note_interpolation(declaration);

    if (stage == Stage::mesh ? !declaration.is_patch : declaration.is_patch && !declaration.system_value) {
        uint32_t& count = stage == Stage::mesh ? module.properties.vertex_registers : module.properties.patch_registers;
        count = std::max(count, declaration.location + 1);
    }

    Element element{declaration, 0};
    std::optional<SystemValue>& value = element.declaration.system_value;
    if (value == SystemValue::barycentrics) {
        value.reset();
        element.declaration.type = vsir::type_of(SystemValue::barycentrics);
        element.index = declare_barycentrics(element.declaration);
        return elements_.add(element);
    }
    if (value && is_passed_on(*value) && declaration.location < register_count &&
        (!is_available(*value, stage, declaration.direction) || (declaration.is_patch && stage != Stage::mesh) ||
         (*value == SystemValue::primitive_id && declaration.direction == Direction::input && stage != Stage::pixel)))
        value.reset();
    if (value && declaration.stream == 0)
        element.index = declare_system_value(*value, declaration);
    if (value && is_passed_on(*value) && declaration.location < register_count)
        module.system_registers.push_back({*value, declaration.direction, declaration.stream, declaration.location,
                                           declaration.first_component, declaration.type.count(), element.index});
    if (declaration.stream != 0)
        value.reset();
    if (!value)
        element.index = declare_varying(declaration);
    return elements_.add(element);
}

void StageInterface::note_interpolation(const ElementDeclaration& declaration) {
    Properties& properties = builder_.module().properties;
    if (declaration.interpolation >= Interpolation::sample || declaration.system_value == SystemValue::sample_index)
        properties.runs_per_sample = true;
    if (declaration.system_value == SystemValue::position)
        properties.position_interpolation = declaration.interpolation;
}

uint32_t StageInterface::declare_barycentrics(const ElementDeclaration& declaration) {
    Module& module = builder_.module();
    const auto has_perspective = [](Interpolation mode) {
        return mode < Interpolation::noperspective || mode == Interpolation::sample;
    };
    const auto is_twin = [&](const Varying& other) {
        return other.is_barycentric &&
               has_perspective(other.interpolation) == has_perspective(declaration.interpolation);
    };
    if (module.properties.stage != Stage::pixel || declaration.direction != Direction::input ||
        declaration.interpolation == Interpolation::flat ||
        std::any_of(module.varyings.begin(), module.varyings.end(), is_twin))
        malformed("barycentrics are a pixel shader's inputs, once with perspective and once without");
    return number(module.add_varying(
        {.interpolation = declaration.interpolation, .type = declaration.type, .is_barycentric = true}));
}

uint32_t StageInterface::declare_varying(const ElementDeclaration& declaration) {
    if (declaration.location >= register_count)
        malformed("signature register {} is past the last, {}", declaration.location, register_count - 1);
    const uint32_t group = declaration.is_patch                        ? 1
                           : declaration.direction == Direction::input ? 0
                                                                       : 2 + declaration.stream;
    uint8_t& taken = taken_[group][declaration.location];
    const uint32_t mask = ((1U << declaration.type.count()) - 1) << declaration.first_component;
    if (taken & mask)
        malformed("signature elements overlap in register {}", declaration.location);
    taken = static_cast<uint8_t>(taken | mask);

    Module& module = builder_.module();
    Interpolation interpolation = Interpolation::none;
    if (module.properties.stage == Stage::pixel && declaration.direction == Direction::input)
        interpolation = declaration.type.is_float() ? declaration.interpolation : Interpolation::flat;
    return number(module.add_varying({.direction = declaration.direction,
                                      .interpolation = interpolation,
                                      .type = declaration.type,
                                      .location = declaration.location,
                                      .first_component = declaration.first_component,
                                      .is_patch = declaration.is_patch,
                                      .stream = declaration.stream}));
}

uint32_t StageInterface::declare_system_value(SystemValue value, const ElementDeclaration& declaration) {
    check_available(value, declaration.direction);
    Properties& properties = builder_.module().properties;
    if (!is_distance(value)) {
        if (declaration.type.count() > vsir::type_of(value).count() ||
            declaration.factor >= std::max(1U, length_of(value, properties, declaration.direction)))
            malformed("the system value {} has too many components", name_of(value));
        return declaration.factor;
    }
    DistanceCounts& counts = properties.distances[number(declaration.direction)];
    uint32_t& count = value == SystemValue::clip_distance ? counts.clip : counts.cull;
    count += declaration.type.count();
    if (counts.clip + counts.cull > max_distances)
        malformed("there are more than {} clip and cull distances", max_distances);
    return count - declaration.type.count();
}

void StageInterface::check_available(SystemValue value, Direction direction) const {
    const Stage stage = builder_.module().properties.stage;
    if (!is_available(value, stage, direction))
        malformed("a {} shader has no {} {}", name_of(stage), name_of(value), name_of(direction));
}

ValueId StageInterface::load_system(SystemValue value, uint32_t index) {
    check_available(value, Direction::input);
    return builder_.reuse_or_emit(Op::load_system, vsir::type_of(value), {}, pack_immediate(value, index));
}

Lane StageInterface::load_varying(const Element& element, uint32_t component, ValueId vertex) {
    const Type type = element.declaration.type.signless();
    if (element.declaration.is_patch)
        vertex = ValueId::none;
    if (element.declaration.direction == Direction::output)
        return {builder_.emit(Op::load_output, type, {vertex}, element.index), component};
    if (vertex == ValueId::none)
        return {builder_.reuse_or_emit(Op::load_input, type, {}, element.index), component};
    Module& module = builder_.module();
    if (Varying& varying = module.varyings[VaryingId{element.index}]; module.properties.stage == Stage::pixel) {
        if (varying.interpolation != Interpolation::flat)
            malformed("an input that is read at a vertex must not be interpolated");
        varying.is_per_vertex = true;
    }
    return {builder_.reuse_or_emit(Op::load_vertex_input, type, {vertex}, element.index), component};
}

Lane StageInterface::load(ElementId id, uint32_t component, ValueId vertex) {
    const Element& element = elements_[id];
    const ElementDeclaration& declaration = element.declaration;
    const Properties& properties = builder_.module().properties;
    const bool has_vertices = properties.has_input_vertices() && !declaration.is_patch;
    if (has_vertices ? vertex == ValueId::none : vertex != ValueId::none && properties.stage == Stage::vertex)
        malformed("only the inputs of a patch or primitive are read by vertex, and they always are");
    if (!declaration.system_value)
        return load_varying(element, component, vertex);

    const SystemValue system_value = *declaration.system_value;
    if (properties.stage == Stage::pixel && vertex != ValueId::none)
        unsupported("reading the system value {} at a vertex", name_of(system_value));
    if (!has_vertices || !belongs_to_vertex(system_value))
        vertex = ValueId::none;
    const uint32_t index = is_indexed(system_value) ? element.index + std::exchange(component, 0) : 0;
    const uint32_t immediate = pack_immediate(system_value, index);
    const Type type = vsir::type_of(system_value);
    if (declaration.direction == Direction::output)
        return {builder_.emit(Op::load_system_output, type, {vertex}, immediate), component};
    if (vertex != ValueId::none)
        return {builder_.reuse_or_emit(Op::load_vertex_system, type, {vertex}, immediate), component};
    const ValueId value = load_system(system_value, index);
    if (type.is_bool())
        return {builder_.reuse_or_emit(Op::select, u32, {value, builder_.uint(0xffffffff), builder_.uint(0)}), 0};
    return {value, component};
}

/// Vulkan interpolates few built-ins again, so the value is carried from the pixel's centre along its gradient.
/// Its centroid is taken to be where it was declared.
Lane StageInterface::interpolate_system_value(ElementId id, uint32_t component, Op op, ValueId where) {
    const Lane lane = load(id, component);
    if (op == Op::load_at_centroid || !builder_.type_of(lane.value).is_float())
        return lane;
    if (op == Op::load_at_sample)
        where = builder_.emit(Op::sample_position, f32x2, {load_sample_count(builder_), where});
    const ValueId value = builder_.extract(lane.value, lane.index);
    const ValueId gradient =
        builder_.construct({builder_.unary(Op::ddx_fine, value), builder_.unary(Op::ddy_fine, value)});
    return {builder_.binary(Op::fadd, value, builder_.emit(Op::dot, f32, {gradient, where})), 0};
}

Lane StageInterface::interpolate(ElementId id, uint32_t component, Op op, ValueId where) {
    const auto& [declaration, index] = elements_[id];
    if (builder_.module().properties.stage != Stage::pixel)
        malformed("only a pixel shader can evaluate an input");
    if (declaration.system_value)
        return interpolate_system_value(id, component, op, where);
    if (builder_.module().varyings[VaryingId{index}].interpolation == Interpolation::flat)
        return load(id, component);
    const std::span operands(&where, op == Op::load_at_centroid ? 0 : 1);
    return {builder_.reuse_or_emit(op, declaration.type, operands, index), component};
}

void StageInterface::store(ElementId id, uint32_t component, ValueId value, ValueId condition, ValueId vertex) {
    const ElementDeclaration& declaration = elements_[id].declaration;
    const uint32_t index = elements_[id].index;
    const std::optional<SystemValue> system_value = declaration.system_value;
    const Type whole = system_value ? vsir::type_of(*system_value) : declaration.type.signless();
    const uint32_t count = builder_.type_of(value).count();
    if (whole.is_bool())
        value = builder_.compare(Op::ine, builder_.bitcast(u32, value), builder_.uint(0));
    else
        value = builder_.bitcast(whole.with_count(count), value);
    const bool is_mesh = builder_.module().properties.stage == Stage::mesh;
    if (is_mesh != (vertex != ValueId::none))
        malformed("only a mesh shader's outputs are written by index, and they always are");

    const auto emit_store = [&](ValueId part, uint32_t position) {
        const Op op = is_mesh ? (system_value ? Op::store_mesh_system : Op::store_mesh_output)
                              : (system_value ? Op::store_system : Op::store_output);
        const std::array both = {vertex, part};
        const std::span operands = std::span(both).last(is_mesh ? 2 : 1);
        const uint32_t immediate =
            system_value ? pack_immediate(*system_value, index + position) : pack_immediate(index, position);
        if (condition == ValueId::none)
            builder_.emit(op, no_type, operands, immediate);
        else
            builder_.emit_guarded(condition, op, no_type, operands, immediate);
    };
    if (count == whole.count()) {
        emit_store(value, component);
        return;
    }
    for (uint32_t i = 0; i < count; ++i)
        emit_store(builder_.extract(value, i), component + i);
}

void StageInterface::pass_control_point_through() {
    const ValueId vertex = load_system(SystemValue::invocation_id);
    for (const ElementId output : elements_.ids()) {
        const ElementDeclaration& to = elements_[output].declaration;
        if (to.direction != Direction::output || to.is_patch)
            continue;
        for (const ElementId input : elements_.ids()) {
            const ElementDeclaration& from = elements_[input].declaration;
            for (uint32_t i = 0; i < from.type.count(); ++i) {
                const uint32_t component = from.first_component + i - to.first_component;
                if (from.direction == Direction::input && from.location == to.location && component < to.type.count()) {
                    const Lane lane = load(input, i, vertex);
                    store(output, component, builder_.extract(lane.value, lane.index));
                }
            }
        }
    }
}

ValueId StageInterface::end_control_points() {
    builder_.emit(Op::barrier, no_type, {}, Barrier::wait_for_patch);
    const ValueId invocation = load_system(SystemValue::invocation_id);
    return builder_.compare(Op::ieq, invocation, builder_.uint(0));
}

ValueId StageInterface::inner_coverage() {
    return builder_.emit(Op::select, u32,
                         {load_system(SystemValue::is_fully_covered), builder_.uint(1), builder_.uint(0)});
}

void StageInterface::end_vertex(Op op, uint32_t stream) {
    if (builder_.module().properties.stage != Stage::geometry || stream >= stream_count)
        malformed("only a geometry shader has streams, and it has {}", stream_count);
    builder_.emit(op, no_type, {}, stream);
}

ValueId snapped_offset(Builder& builder, ValueId x, ValueId y) {
    const auto low_four_bits = [&](ValueId value) {
        return builder.emit(Op::sbfe, u32, {value, builder.uint(0), builder.uint(4)});
    };
    const ValueId sixteenths = builder.emit(Op::stof, f32x2, {builder.construct({low_four_bits(x), low_four_bits(y)})});
    return builder.binary(Op::fmul, sixteenths, builder.real(f32x2, 1.0 / 16));
}

ValueId load_sample_count(Builder& builder) {
    return builder.reuse_or_emit(Op::load_parameter, u32, {builder.uint(1)}, sample_count_parameter);
}

} // namespace d3dspv::vsir
