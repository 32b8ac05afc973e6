// Lowerings of what a lane knows about itself and its neighbours.
#include "base/bytes.h"
#include "passes/lowering.h"

#include <limits>

namespace d3dspv::passes {
namespace {

using namespace vsir;

ValueId load_built_in(Builder& builder, SystemValue value) {
    return builder.reuse_or_emit(Op::load_system, type_of(value), {}, number(value), Flags::in_range);
}

ValueId identity_of(Builder& builder, Reduction reduction, Type type) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    switch (reduction) {
    case Reduction::imul: return builder.constant(type, 1);
    case Reduction::fmul: return builder.real(type, 1);
    case Reduction::fmin: return builder.real(type, infinity);
    case Reduction::fmax: return builder.real(type, -infinity);
    case Reduction::smin: return builder.constant(type, low_bits(type.bits() - 1));
    case Reduction::smax: return builder.constant(type, ~low_bits(type.bits() - 1));
    case Reduction::umin:
    case Reduction::bit_and: return builder.constant(type, low_bits(type.bits()));
    default: return builder.constant(type, 0);
    }
}

/// The first lane that is no helper. When only helpers are left it is the first of them, since a loop that waits
/// for each lane to be first would otherwise never end.
ValueId first_real_lane(Builder& builder, ValueId is_helper) {
    const ValueId only_helpers = builder.unary(Op::wave_all, is_helper, Flags::in_range);
    const ValueId counts = builder.binary(Op::logical_or, builder.unary(Op::logical_not, is_helper), only_helpers);
    return builder.emit(Op::ballot_first, u32, {builder.emit(Op::wave_ballot, u32x4, {counts}, 0, Flags::in_range)});
}

ValueId read_first_real_lane(Builder& builder, ValueId value, ValueId is_helper) {
    return builder.binary(Op::wave_read_lane, value, first_real_lane(builder, is_helper));
}

} // namespace

ValueId lower_system_value(const Site& site) {
    Builder& builder = site.builder;
    const auto value = static_cast<SystemValue>(site.instruction.subject());
    switch (value) {
    case SystemValue::vertex_id:
    case SystemValue::instance_id: {
        // Vulkan's indices include the draw's base.
        const ValueId index = load_built_in(builder, value);
        const SystemValue base =
            value == SystemValue::vertex_id ? SystemValue::base_vertex : SystemValue::base_instance;
        return builder.binary(Op::isub, index, load_built_in(builder, base));
    }
    case SystemValue::position: {
        // FragCoord holds the reciprocal of w.
        const ValueId position = load_built_in(builder, value);
        const ValueId reciprocal = builder.extract(position, 3);
        const ValueId w = builder.binary(Op::fdiv, builder.real(f32, 1), reciprocal);
        return builder.construct(
            {builder.extract(position, 0), builder.extract(position, 1), builder.extract(position, 2), w});
    }
    default: return site.value;
    }
}

/// Direct3D leaves helper lanes out of wave operations. Vulkan may count them, so they get neutral operands.
ValueId lower_wave_operation(const Site& site) {
    const Properties& properties = site.module.properties;
    if (properties.stage != Stage::pixel || properties.helpers_join_waves)
        return site.value;
    Builder& builder = site.builder;
    const ValueId is_helper = builder.emit(Op::is_helper, boolean, {});
    if (site.instruction.op == Op::wave_is_first) {
        const ValueId first = first_real_lane(builder, is_helper);
        return builder.compare(Op::ieq, first, load_built_in(builder, SystemValue::lane_index));
    }

    const ValueId value = site.operand(0);
    const Type type = builder.type_of(value);
    const auto in_helpers = [&](ValueId neutral) {
        return builder.select(builder.splat(is_helper, type.count()), neutral, value);
    };
    switch (site.instruction.op) {
    case Op::wave_read_first: return read_first_real_lane(builder, value, is_helper);
    case Op::wave_all_equal: return site.emit_in_range({in_helpers(read_first_real_lane(builder, value, is_helper))});
    case Op::wave_all: return site.emit_in_range({in_helpers(builder.constant(boolean, true))});
    case Op::wave_any:
    case Op::wave_ballot: return site.emit_in_range({in_helpers(builder.constant(boolean, false))});
    default:
        return site.emit_in_range(
            {in_helpers(identity_of(builder, static_cast<Reduction>(site.instruction.immediate), type))});
    }
}

/// SPIR-V's quad broadcast needs a uniform lane.
ValueId lower_quad_read(const Site& site) {
    Builder& builder = site.builder;
    if (const auto lane = known_bits(site.module, site.operand(1)); lane && *lane < 4)
        return site.value;
    const ValueId own_lane = load_built_in(builder, SystemValue::lane_index);
    const ValueId lane =
        builder.emit(Op::bfi, u32, {own_lane, site.operand(1), builder.uint(0), builder.uint(2)}, 0, Flags::in_range);
    return builder.binary(Op::wave_read_lane, site.operand(0), lane);
}

} // namespace d3dspv::passes
