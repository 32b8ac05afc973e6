#include "vsir/stage_interface.h"

#include "vsir/names.h"

namespace d3dspv::vsir {
namespace {

constexpr uint32_t max_distances = 8;

bool is_distance(SystemValue value) {
    return value == SystemValue::clip_distance || value == SystemValue::cull_distance;
}

} // namespace

ElementId StageInterface::declare(const ElementDeclaration& declaration) {
    if (declaration.first_component + declaration.type.count() > 4)
        malformed("a signature element runs past the end of its register");
    Properties& properties = builder_.module().properties;
    if (properties.stage == Stage::compute)
        malformed("a compute shader has a signature element");
    if (properties.stage == Stage::pixel && declaration.direction == Direction::input &&
        (declaration.interpolation >= Interpolation::sample || declaration.system_value == SystemValue::sample_index))
        properties.runs_per_sample = true;
    return elements_.add({declaration, declaration.system_value
                                           ? declare_system_value(*declaration.system_value, declaration)
                                           : declare_varying(declaration)});
}

uint32_t StageInterface::declare_varying(const ElementDeclaration& declaration) {
    if (declaration.location >= register_count)
        malformed("signature register {} is past the last, {}", declaration.location, register_count - 1);
    uint8_t& taken = taken_[number(declaration.direction)][declaration.location];
    const uint32_t mask = ((1U << declaration.type.count()) - 1) << declaration.first_component;
    if (taken & mask)
        malformed("signature elements overlap in register {}", declaration.location);
    taken = static_cast<uint8_t>(taken | mask);

    Module& module = builder_.module();
    Interpolation interpolation = Interpolation::none;
    if (module.properties.stage == Stage::pixel && declaration.direction == Direction::input)
        interpolation = declaration.type.is_float() ? declaration.interpolation : Interpolation::flat;
    return number(module.varyings.add(
        {declaration.direction, interpolation, declaration.type, declaration.location, declaration.first_component}));
}

uint32_t StageInterface::declare_system_value(SystemValue value, const ElementDeclaration& declaration) {
    check_available(value, declaration.direction);
    if (!is_distance(value)) {
        if (declaration.type.count() > vsir::type_of(value).count())
            malformed("the system value {} has {} components", name_of(value), declaration.type.count());
        return 0;
    }
    DistanceCounts& counts = builder_.module().properties.distances;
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

Lane StageInterface::load(ElementId id, uint32_t component) {
    const auto& [declaration, index] = elements_[id];
    if (!declaration.system_value)
        return {builder_.reuse_or_emit(Op::load_input, declaration.type.signless(), {}, index), component};
    if (is_distance(*declaration.system_value))
        return {load_system(*declaration.system_value, index + component), 0};
    const ValueId value = load_system(*declaration.system_value);
    if (builder_.type_of(value).is_bool())
        return {builder_.reuse_or_emit(Op::select, u32, {value, builder_.uint(0xffffffff), builder_.uint(0)}), 0};
    return {value, component};
}

Lane StageInterface::interpolate(ElementId id, uint32_t component, Op op, ValueId where) {
    const auto& [declaration, index] = elements_[id];
    if (builder_.module().properties.stage != Stage::pixel)
        malformed("only a pixel shader can evaluate an input");
    if (declaration.system_value)
        unsupported("evaluating the system value {}", name_of(*declaration.system_value));
    if (builder_.module().varyings[VaryingId{index}].interpolation == Interpolation::flat)
        return load(id, component);
    const std::span operands(&where, op == Op::load_at_centroid ? 0 : 1);
    return {builder_.reuse_or_emit(op, declaration.type, operands, index), component};
}

void StageInterface::store(ElementId id, uint32_t component, ValueId value, ValueId condition) {
    const ElementDeclaration& declaration = elements_[id].declaration;
    const uint32_t index = elements_[id].index;
    const std::optional<SystemValue> system_value = declaration.system_value;
    const Type whole = system_value ? vsir::type_of(*system_value) : declaration.type.signless();
    const uint32_t count = builder_.type_of(value).count();
    value = builder_.bitcast(whole.with_count(count), value);

    const auto emit_store = [&](ValueId part, uint32_t position) {
        const Op op = system_value ? Op::store_system : Op::store_output;
        const uint32_t immediate =
            system_value ? pack_immediate(*system_value, index + position) : pack_immediate(index, position);
        if (condition == ValueId::none)
            builder_.emit(op, no_type, {part}, immediate);
        else
            builder_.emit_guarded(condition, op, no_type, {part}, immediate);
    };
    if (count == whole.count()) {
        emit_store(value, component);
        return;
    }
    for (uint32_t i = 0; i < count; ++i)
        emit_store(builder_.extract(value, i), component + i);
}

ValueId snapped_offset(Builder& builder, ValueId x, ValueId y) {
    const auto low_four_bits = [&](ValueId value) {
        return builder.emit(Op::sbfe, u32, {value, builder.uint(0), builder.uint(4)});
    };
    const ValueId sixteenths = builder.emit(Op::stof, f32x2, {builder.construct({low_four_bits(x), low_four_bits(y)})});
    return builder.binary(Op::fmul, sixteenths, builder.real(f32x2, 1.0 / 16));
}

} // namespace d3dspv::vsir
