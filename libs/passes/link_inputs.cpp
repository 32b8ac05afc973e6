#include "passes/linking.h"
#include "vsir/rewrite.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Reads a layer or viewport from its register. Vulkan's built-in holds the value that was used for drawing, which may
/// differ from the value that was written.
void read_from_register(Builder& builder, const SystemRegister& held) {
    Module& module = builder.module();
    const VaryingId written = module.add_varying({.interpolation = Interpolation::flat,
                                                  .type = u32,
                                                  .location = held.location,
                                                  .first_component = held.first_component});
    rewrite(builder, [&](ValueId value) {
        const Instruction& load = module.values[value];
        return load.op == Op::load_system && load.subject() == number(held.value)
                   ? builder.emit(Op::load_input, u32, {}, number(written))
                   : value;
    });
}

bool is_narrow_input(const Varying& varying) {
    return varying.direction == Direction::input && !varying.is_barycentric &&
           varying.first_component + varying.type.count() < 4;
}

struct Move {
    /// The new source of the varying, or null if it does not move.
    const InputSource* to = nullptr;
    /// The component of the source that the varying's first component reads.
    uint32_t first = 0;
};

Move move_varying(Varying& varying, Stage stage, std::span<const InputSource> sources) {
    for (const InputSource& source : sources) {
        if (varying.direction != Direction::input || varying.is_barycentric || !overlaps(source.input, varying))
            continue;
        const Move move{&source, varying.first_component - std::min(varying.first_component, source.input.first)};
        if (source.source.count != 0) {
            varying.type = Type(source.scalar, source.source.count);
            varying.location = source.source.location;
            varying.first_component = source.source.first;
            varying.is_patch = source.source.is_patch;
            if ((!varying.type.is_float() || varying.is_patch) && stage == Stage::pixel)
                varying.interpolation = Interpolation::flat;
        }
        return move;
    }
    return {};
}

/// Gives zero for a system value that the previous stage should write but does not, and numbers clip and cull distances
/// as that stage does.
ValueId link_system_load(Builder& builder, ValueId value, const Linkage& linkage) {
    Module& module = builder.module();
    const Instruction load = module.values[value];
    const auto held = std::ranges::find_if(module.system_registers, [&](const SystemRegister& each) {
        return each.direction == Direction::input && number(each.value) == load.subject() &&
               load.detail() - each.first_index < each.count;
    });
    if (held == module.system_registers.end())
        return value;
    const auto source = std::ranges::find_if(linkage.inputs, [&](const InputSource& each) {
        return !each.input.is_patch && each.input.location == held->location &&
               each.input.first == held->first_component;
    });
    uint32_t index = load.detail();
    if (source != linkage.inputs.end()) {
        const uint32_t component = index - held->first_index;
        if (component >= source->source.count)
            return builder.constant(load.type, 0);
        index = source->first_distance + component;
    }
    if (!is_indexed(held->value) || !linkage.input_distances)
        return value;
    // The previous stage may have this semantic as another kind of value, which is not in the array.
    if (index >= length_of(held->value, module.properties, Direction::input))
        return builder.constant(load.type, 0);
    module.values[value].immediate = pack_immediate(held->value, index);
    return value;
}

ValueId load_moved(Builder& builder, ValueId value, const Move& move) {
    Module& module = builder.module();
    const Instruction load = module.values[value];
    if (move.to->source.count == 0)
        return builder.constant(load.type, 0);
    const Type whole = module.varyings[VaryingId{load.subject()}].type.signless();
    const Op op = module.varyings[VaryingId{load.subject()}].interpolation != Interpolation::flat ||
                          load.op == Op::load_vertex_input
                      ? load.op
                      : Op::load_input;
    const ValueId operand = load.operand_count ? module.operand(value, 0) : ValueId::none;
    const std::span operands(&operand, op == Op::load_input ? 0U : load.operand_count);
    const ValueId loaded =
        builder.bitcast(whole.with_scalar(load.type.scalar()), builder.emit(op, whole, operands, load.immediate));
    std::array<Component, 4> components;
    for (uint32_t i = 0; i < load.type.count(); ++i)
        components[i] = move.first + i < whole.count() ? Component{loaded, move.first + i}
                                                       : Component{builder.constant(load.type.element(), 0), 0};
    return builder.gather_components(std::span(components).first(load.type.count()));
}

void move_inputs(Builder& builder, const Linkage& linkage) {
    Module& module = builder.module();
    Properties& properties = module.properties;
    if (linkage.input_distances)
        properties.distances[number(Direction::input)] = *linkage.input_distances;
    IdVector<VaryingId, Move> moves;
    for (Varying& varying : module.varyings)
        moves.add(move_varying(varying, properties.stage, linkage.inputs));
    rewrite(builder, [&](ValueId value) {
        const Instruction& load = module.values[value];
        if (load.op == Op::load_system || load.op == Op::load_vertex_system)
            return link_system_load(builder, value, linkage);
        if (info(load.op).subject != Immediate::varying || !moves[VaryingId{load.subject()}].to)
            return value;
        return load_moved(builder, value, moves[VaryingId{load.subject()}]);
    });
}

/// Mesa puts the cull distances after the clip distances, but counts those only in a stage that uses one. A select that
/// never chooses the clip distance is such a use, and is folded only after the count.
void keep_clip_distances(Builder& builder) {
    Module& module = builder.module();
    rewrite(builder, [&](ValueId value) {
        const Instruction load = module.values[value];
        if ((load.op != Op::load_system && load.op != Op::load_vertex_system) ||
            load.subject() != number(SystemValue::cull_distance))
            return value;
        const ValueId vertex = load.operand_count ? module.operand(value, 0) : ValueId::none;
        const std::span operands(&vertex, load.operand_count);
        const ValueId cull = builder.emit(load.op, f32, operands, load.immediate);
        const ValueId clip = builder.emit(load.op, f32, operands, number(SystemValue::clip_distance));
        return builder.select(builder.constant(boolean, true), cull, clip);
    });
}

} // namespace

void link_inputs(Builder& builder, const Options& options) {
    Module& module = builder.module();
    Properties& properties = module.properties;
    if (properties.stage != Stage::vertex && options.linkage.inputs.empty() &&
        std::any_of(module.varyings.begin(), module.varyings.end(), is_narrow_input)) {
        properties.has_narrow_inputs = options.target.has_usually(D3DSPV_FEATURE_MAINTENANCE_4, Vulkan::v1_3);
        module.unkept_rules[D3DSPV_RULE_NARROW_INPUTS] = !properties.has_narrow_inputs;
    }
    for (const SystemRegister& held : module.system_registers) {
        if (properties.stage == Stage::pixel && is_replaced_by_rasteriser(held.value, options))
            read_from_register(builder, held);
    }
    if (options.linkage.leading_registers && properties.stage == Stage::domain)
        properties.patch_registers = *options.linkage.leading_registers;
    if (options.linkage.leading_registers && properties.stage == Stage::pixel)
        properties.vertex_registers = *options.linkage.leading_registers;
    if (!options.linkage.inputs.empty())
        move_inputs(builder, options.linkage);
    if (const DistanceCounts counts = properties.distances[number(Direction::input)];
        counts.clip != 0 && counts.cull != 0)
        keep_clip_distances(builder);
}

} // namespace d3dspv::passes
