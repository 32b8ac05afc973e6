// Lowerings of wave and quad operations.
#include "base/bytes.h"
#include "passes/lowering.h"
#include "passes/value_range.h"

#include <limits>

namespace d3dspv::passes {
namespace {

using namespace vsir;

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

bool leaves_out_helpers(const Properties& properties) {
    return properties.stage == Stage::pixel && !properties.helpers_join_waves;
}

ValueId ballot(Builder& builder, ValueId condition) {
    return builder.emit(Op::subgroup_ballot, u32x4, {condition});
}

ValueId active_lanes(Builder& builder) {
    if (!leaves_out_helpers(builder.module().properties))
        return ballot(builder, builder.constant(boolean, true));
    return ballot(builder, builder.unary(Op::logical_not, builder.emit(Op::is_helper, boolean, {})));
}

/// Chooses an active lane of a pixel shader that is not a helper, and handles the case where all are helpers.
class LaneChoice {
public:
    LaneChoice(const Site& site, ValueId is_helper)
        : builder_(site.builder), is_helper_(is_helper), is_real_(builder_.unary(Op::logical_not, is_helper)),
          steers_loop_(site.waterfalls.steers_loop(site.value)),
          helpers_take_part_(site.options.target.lists(D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE)) {}

    /// If only helpers are active, Direct3D's drivers return zero. A waterfall loop would then never end, so in one of
    /// those each helper gets a turn as the first lane.
    ValueId read_first(ValueId value) const {
        const ValueId read = builder_.binary(Op::wave_read_lane, value, index());
        if (!steers_loop_)
            return choose(any(is_real_), read, builder_.constant(builder_.type_of(value), 0));
        return helpers_take_part_ ? read : choose(is_left_out(), value, read);
    }

    ValueId is_first() const {
        const ValueId is_own = builder_.compare(Op::ieq, index(), load_built_in(builder_, SystemValue::lane_index));
        if (!steers_loop_)
            return builder_.binary(Op::logical_and, is_real_, is_own);
        return helpers_take_part_ ? is_own : builder_.binary(Op::logical_or, is_left_out(), is_own);
    }

    /// Computes the minimum or maximum that steers a waterfall loop. Helpers count once no other lane is left.
    ValueId extreme(const Instruction& reduction, ValueId value) const {
        const ValueId waits = builder_.binary(Op::logical_and, is_helper_, any(is_real_));
        const ValueId identity = identity_of(builder_, static_cast<Reduction>(reduction.immediate), reduction.type);
        const ValueId reduced = builder_.emit(Op::subgroup_reduce, reduction.type, {choose(waits, identity, value)},
                                              reduction.immediate, reduction.flags);
        return helpers_take_part_ ? reduced : choose(is_left_out(), value, reduced);
    }

private:
    ValueId any(ValueId condition) const { return builder_.unary(Op::subgroup_any, condition); }

    ValueId choose(ValueId condition, ValueId if_true, ValueId if_false) const {
        return builder_.select(builder_.splat(condition, builder_.type_of(if_true).count()), if_true, if_false);
    }

    ValueId index() const {
        const ValueId counts =
            steers_loop_ ? builder_.binary(Op::logical_or, is_real_, builder_.unary(Op::logical_not, any(is_real_)))
                         : is_real_;
        return builder_.emit(Op::ballot_first, u32, {ballot(builder_, counts)});
    }

    /// Without maximal reconvergence, Vulkan may leave helpers out of subgroup operations. Such a helper does not see
    /// its own vote and would never get a turn, so it takes one at once.
    ValueId is_left_out() const {
        return builder_.binary(Op::logical_and, is_helper_, builder_.unary(Op::logical_not, any(is_helper_)));
    }

    Builder& builder_;
    ValueId is_helper_;
    ValueId is_real_;
    bool steers_loop_;
    bool helpers_take_part_;
};

Op subgroup_op(Op wave_op) {
    switch (wave_op) {
    case Op::wave_is_first: return Op::subgroup_is_first;
    case Op::wave_any: return Op::subgroup_any;
    case Op::wave_all: return Op::subgroup_all;
    case Op::wave_all_equal: return Op::subgroup_all_equal;
    case Op::wave_ballot: return Op::subgroup_ballot;
    case Op::wave_read_first: return Op::subgroup_read_first;
    case Op::wave_reduce: return Op::subgroup_reduce;
    default: return Op::subgroup_prefix;
    }
}

Op combining_op(Reduction reduction) {
    static constexpr std::array ops = {Op::iadd, Op::fadd, Op::imul, Op::fmul,    Op::smin,   Op::umin,   Op::fmin,
                                       Op::smax, Op::umax, Op::fmax, Op::bit_and, Op::bit_or, Op::bit_xor};
    return ops[number(reduction)];
}

} // namespace

/// Direct3D compares the bits of floats, and leaves helper lanes out.
ValueId lower_wave_match(const Site& site) {
    Builder& builder = site.builder;
    const Type type = builder.type_of(site.operand(0));
    const ValueId bits = type.is_bool() ? site.operand(0) : builder.bitcast(type.as_integer(), site.operand(0));
    const ValueId matching = builder.emit(Op::subgroup_match, u32x4, {bits});
    return leaves_out_helpers(site.module.properties) ? builder.binary(Op::bit_and, matching, active_lanes(builder))
                                                      : matching;
}

/// Computes the prefix by pointer jumping. Each lane points to the previous lane in its mask, and twice as far back
/// after each step. The first lane points to itself and holds the identity, so reaching it changes nothing.
ValueId lower_wave_multi_prefix(const Site& site) {
    // The masks of all active lanes must form a partition, and a helper lane's mask may be anything.
    if (site.options.target.lists(D3DSPV_FEATURE_SUBGROUP_PARTITIONED) && !leaves_out_helpers(site.module.properties))
        return site.become(Op::subgroup_multi_prefix);
    Builder& builder = site.builder;
    const auto reduction = static_cast<Reduction>(site.instruction.immediate);
    const ValueId lane = load_built_in(builder, SystemValue::lane_index);
    const ValueId peers = builder.binary(Op::bit_and, site.operand(1), active_lanes(builder));
    std::array<ValueId, 4> earlier{};
    for (uint32_t i = 0; i < 4; ++i) {
        const ValueId distance = builder.add(lane, 0 - 32 * i);
        const ValueId not_negative = builder.binary(Op::smax, distance, builder.uint(0));
        const ValueId width = builder.binary(Op::umin, not_negative, builder.uint(32));
        earlier[i] =
            builder.emit(Op::ubfe, u32, {builder.extract(peers, i), builder.uint(0), width}, 0, Flags::in_range);
    }
    const ValueId rank = builder.emit(Op::ballot_prefix, u32, {peers});
    const ValueId is_first = builder.compare(Op::ieq, rank, builder.uint(0));
    ValueId link = builder.select(is_first, lane, builder.emit(Op::ballot_last, u32, {builder.construct(earlier)}));
    const ValueId before = builder.binary(Op::wave_read_lane, site.operand(0), link);
    ValueId sum = builder.select(is_first, identity_of(builder, reduction, site.instruction.type), before);
    const uint32_t lanes = site.module.properties.max_wave_size ? site.module.properties.max_wave_size : widest_wave;
    for (uint32_t reach = 1; reach < std::min(lanes, widest_wave); reach *= 2) {
        sum = builder.binary(combining_op(reduction), builder.binary(Op::wave_read_lane, sum, link), sum);
        link = builder.binary(Op::wave_read_lane, link, link);
    }
    return sum;
}

/// Direct3D leaves helper lanes out of wave operations. Vulkan may count them, so they get neutral operands.
ValueId lower_wave_operation(const Site& site) {
    const Op op = subgroup_op(site.instruction.op);
    if (!leaves_out_helpers(site.module.properties))
        return site.become(op);
    Builder& builder = site.builder;
    const ValueId is_helper = builder.emit(Op::is_helper, boolean, {});
    if (site.instruction.op == Op::wave_is_first)
        return LaneChoice(site, is_helper).is_first();
    const ValueId value = site.operand(0);
    if (chooses_extreme(site.instruction) && site.waterfalls.steers_loop(site.value))
        return LaneChoice(site, is_helper).extreme(site.instruction, value);
    const Type type = builder.type_of(value);
    const auto with_helpers_as = [&](ValueId neutral) {
        const ValueId operand = builder.select(builder.splat(is_helper, type.count()), neutral, value);
        return builder.emit(op, site.instruction.type, {operand}, site.instruction.immediate, site.instruction.flags);
    };
    switch (site.instruction.op) {
    case Op::wave_read_first: return LaneChoice(site, is_helper).read_first(value);
    case Op::wave_all_equal: return with_helpers_as(LaneChoice(site, is_helper).read_first(value));
    case Op::wave_all: return with_helpers_as(builder.constant(boolean, true));
    case Op::wave_any:
    case Op::wave_ballot: return with_helpers_as(builder.constant(boolean, false));
    default: return with_helpers_as(identity_of(builder, static_cast<Reduction>(site.instruction.immediate), type));
    }
}

/// SPIR-V's quad broadcast needs a uniform lane index, so any other index becomes a read across the wave.
ValueId lower_quad_read(const Site& site) {
    Builder& builder = site.builder;
    if (const auto lane = known_bits(site.module, site.operand(1)); lane && *lane < 4)
        return site.value;
    const ValueId own_lane = load_built_in(builder, SystemValue::lane_index);
    const ValueId lane =
        builder.emit(Op::bfi, u32, {own_lane, site.operand(1), builder.uint(0), builder.uint(2)}, 0, Flags::in_range);
    return builder.binary(Op::wave_read_lane, site.operand(0), lane);
}

/// Turns a read of the lane `own & ~3 | n` into a quad read, which is far cheaper than a read across the wave.
ValueId shorten_lane_read(const Site& site) {
    constexpr uint32_t quad_mask = 3;
    const Module& module = site.module;
    const auto split = [&](ValueId value, Op op, uint64_t neutral) {
        return split_constant(module, value, op).value_or(OperandAndConstant{module.resolve(value), neutral});
    };
    const auto [quad, member] = split(site.operand(1), Op::bit_or, 0);
    // Compilers do not clear the bits that the OR then sets, so the mask may include them.
    const auto [own, kept] = split(quad, Op::bit_and, UINT32_MAX);
    const Stage stage = module.properties.stage;
    if (member > quad_mask || (kept & ~member) != ~quad_mask || !loads_system_value(module.values[own].op) ||
        module.values[own].subject() != number(SystemValue::lane_index) ||
        (stage != Stage::compute && stage != Stage::pixel) || !site.options.target.allows(D3DSPV_FEATURE_SUBGROUP_QUAD))
        return site.value;
    return site.builder.binary(Op::quad_read_lane, site.operand(0), site.builder.constant(u32, member),
                               Flags::in_range);
}

} // namespace d3dspv::passes
