#include "passes/linking.h"
#include "vsir/rewrite.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

constexpr uint32_t target_count = 8;
constexpr uint32_t identity_swizzle = 0xe4;

/// A swizzled output. Its stores are collected in TEMPs, because any component may go to any other.
struct Swizzled {
    VaryingId varying;
    uint32_t parameter;
    uint32_t first_component;
    std::array<TempId, 4> components;
};

/// The API has checked that the parameter is a constant.
bool blends_two_sources(const Options& options) {
    const Parameter* given = options.parameter(D3DSPV_PARAMETER_DUAL_SOURCE_BLENDING);
    return given && given->value[0];
}

void store_swizzled(Builder& builder, const Swizzled& output, const Parameter& given) {
    std::array<ValueId, 4> written{};
    for (uint32_t i = 0; i < 4; ++i)
        written[i] = builder.load_temp(output.components[i]);
    std::array<ValueId, 4> chosen{};
    for (uint32_t i = 0; i < 4; ++i) {
        if (given.is_constant()) {
            chosen[i] = written[given.value[0] >> (2 * i) & 3];
            continue;
        }
        const ValueId swizzle =
            builder.reuse_or_emit(Op::load_parameter, u32, {builder.uint(identity_swizzle)}, output.parameter);
        const ValueId source = builder.emit(Op::ubfe, u32, {swizzle, builder.uint(2 * i), builder.uint(2)});
        chosen[i] = written[0];
        for (uint32_t other = 1; other < 4; ++other)
            chosen[i] =
                builder.select(builder.compare(Op::ieq, source, builder.uint(other)), written[other], chosen[i]);
    }
    builder.emit(Op::store_output, no_type, {builder.construct(chosen)}, number(output.varying));
}

ValueId gather_store(Builder& builder, ValueId value, const Swizzled& output) {
    const Module& module = builder.module();
    const Instruction store = module.values[value];
    const ValueId stored = module.operand(value, 0);
    for (uint32_t i = 0; i < builder.type_of(stored).count(); ++i) {
        const TempId temp = output.components[output.first_component + store.detail() + i];
        ValueId component = builder.extract(stored, i);
        if (store.flags & Flags::guarded)
            component = builder.select(module.operand(value, 1), component, builder.load_temp(temp));
        builder.store_temp(temp, component);
    }
    return ValueId::none;
}

void swizzle(Builder& builder, VaryingId id, uint32_t parameter, const Parameter& given) {
    Module& module = builder.module();
    Varying& varying = module.varyings[id];
    Swizzled output{id, parameter, std::exchange(varying.first_component, 0)};
    varying.type = varying.type.with_count(4);
    const Type element = varying.type.element().signless();
    builder.insert_after(BlockId::entry, ValueId::none);
    for (TempId& temp : output.components) {
        temp = module.temps.add({element});
        builder.store_temp(temp, builder.constant(element, 0));
    }
    rewrite(builder, [&](ValueId value) {
        const Instruction& store = module.values[value];
        return store.op == Op::store_output && store.subject() == number(id) ? gather_store(builder, value, output)
                                                                             : value;
    });
    before_each_return(builder, [&] { store_swizzled(builder, output, given); });
}

/// Direct3D clamps written depth to the viewport's range. Vulkan does so only with depthClampEnable, and otherwise
/// leaves a depth outside [0, 1] undefined.
void clamp_depth(Builder& builder) {
    Module& module = builder.module();
    module.unkept_rules.set(D3DSPV_RULE_VIEWPORT_DEPTH_CLAMP);
    rewrite(builder, [&](ValueId value) {
        if (stores_depth(module.values[value])) {
            const ValueId clamped = builder.saturate(module.operand(value, 0));
            module.operands(value)[0] = clamped;
        }
        return value;
    });
}

} // namespace

void link_targets(Builder& builder, const Options& options) {
    Module& module = builder.module();
    if (module.contains(stores_depth))
        clamp_depth(builder);
    if (options.parameters.empty())
        return;
    const bool has_two_sources = blends_two_sources(options);
    for (const VaryingId id : module.varyings.ids()) {
        Varying& varying = module.varyings[id];
        if (varying.direction != Direction::output || varying.location >= target_count)
            continue;
        if (has_two_sources) {
            varying.is_second_source = varying.location == 1;
            varying.is_dropped = varying.location > 1;
            varying.location = 0;
        }
        const uint32_t parameter = D3DSPV_PARAMETER_TARGET_SWIZZLE_0 + varying.location;
        const Parameter* given = options.parameter(parameter);
        if (given && given->may_differ(identity_swizzle))
            swizzle(builder, id, parameter, *given);
    }
    rewrite(builder, [&](ValueId value) {
        const Instruction& store = module.values[value];
        return store.op == Op::store_output && module.varyings[VaryingId{store.subject()}].is_dropped ? ValueId::none
                                                                                                      : value;
    });
}

} // namespace d3dspv::passes
