#include "base/bytes.h"
#include "passes/lowering.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

constexpr uint32_t max_sample_count = 16;

/// The standard patterns for 1, 2, 4, 8 and 16 samples, one after the other, in sixteenths of a pixel.
/// The pattern for n samples starts at n - 1.
// clang-format off
constexpr std::array<std::array<int8_t, 2>, 2 * max_sample_count - 1> standard_positions = {{
    {0, 0},
    {4, 4}, {-4, -4},
    {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
    {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
    {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
    {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
}};
// clang-format on

ArrayId position_table(Builder& builder) {
    Array table{Storage::constant, f32x2, size32(standard_positions)};
    for (const auto& [x, y] : standard_positions)
        table.initial.push_back(builder.construct({builder.real(f32, x / 16.0), builder.real(f32, y / 16.0)}));
    IdVector<ArrayId, Array>& arrays = builder.module().arrays;
    for (const ArrayId id : arrays.ids()) {
        if (arrays[id].storage == Storage::constant && arrays[id].initial == table.initial)
            return id;
    }
    limits::arrays.check(arrays.size() + 1);
    return arrays.add(table);
}

/// Direct3D uses only the low bits of an offset, as a signed number: 6 bits for a gather, and otherwise 4.
void wrap_offset(const Site& site) {
    Builder& builder = site.builder;
    const ValueId offset = site.operand(SampleOperand::offset);
    if (offset == ValueId::none)
        return;
    const uint32_t width = site.instruction.op == Op::gather ? 6 : 4;
    const uint32_t count = builder.type_of(offset).count();
    std::array<ValueId, 4> wrapped{};
    for (uint32_t i = 0; i < count; ++i) {
        const ValueId component = builder.extract(offset, i);
        if (const auto bits = known_bits(site.module, component))
            wrapped[i] = builder.constant(u32, static_cast<uint64_t>(sign_extend(*bits, width)));
        else
            wrapped[i] =
                builder.emit(Op::sbfe, u32, {component, builder.uint(0), builder.uint(width)}, 0, Flags::in_range);
    }
    const ValueId result = builder.construct(std::span(wrapped).first(count));
    site.set_operand(SampleOperand::offset, is_all(site.module, result, 0) ? ValueId::none : result);
}

/// Direct3D rounds the layer to the nearest even number. Vulkan also allows rounding a half upward.
void round_layer(const Site& site) {
    Builder& builder = site.builder;
    const ValueId coordinates = site.operand(SampleOperand::coordinates);
    const uint32_t count = builder.type_of(coordinates).count();
    const ValueId layer = builder.extract(coordinates, count - 1);
    const Op source = site.module.values[layer].op;
    if (has_trait(source, traits::whole) || is_all(site.module, layer, 0))
        return;
    std::array<Component, 4> components = {{{coordinates, 0}, {coordinates, 1}, {coordinates, 2}}};
    components[count - 1] = {builder.reuse_or_emit(Op::round_even, f32, {layer}), 0};
    site.set_operand(SampleOperand::coordinates, builder.gather_components(std::span(components).first(count)));
}

} // namespace

ValueId lower_sample(const Site& site) {
    // Direct3D leaves a comparison with a 3D texture undefined, and SPIR-V does not allow one.
    if (site.operand(SampleOperand::reference) != ValueId::none && site.resource().kind == ResourceKind::texture_3d)
        return site.builder.constant(site.instruction.type, 0);
    wrap_offset(site);
    if (site.instruction.op == Op::gather && site.operand(SampleOperand::reference) != ValueId::none &&
        !is_all(site.module, site.operand(SampleOperand::gather_channel), 0))
        site.module.unkept_rules.set(D3DSPV_RULE_COMPARED_CHANNEL);
    if (site.resource().has_layers() && site.options.workarounds.corrects_floats &&
        !site.driver().rounds_layers_to_even)
        round_layer(site);
    return site.value;
}

/// In Direct3D, a mip level that does not exist has the size zero. In SPIR-V, querying it is undefined.
ValueId lower_dimensions(const Site& site) {
    Builder& builder = site.builder;
    const Resource& resource = site.resource();
    const auto query = [&](Op op, Type type, Operands operands) {
        return builder.emit(op, type, operands, site.instruction.immediate, site.instruction.flags);
    };
    const ValueId descriptor = site.operand(0);
    const ValueId zero = builder.uint(0);
    std::array<ValueId, 4> components = {zero, zero, zero, builder.uint(1)};
    if (resource.has_levels())
        components[3] = query(Op::level_count, u32, {descriptor});
    else if (resource.is_multisampled())
        components[3] = query(Op::sample_count, u32, {descriptor});

    ValueId level = site.operand(1);
    ValueId exists = ValueId::none;
    if (level != ValueId::none && level != zero) {
        exists = builder.compare(Op::ult, level, components[3]);
        level = builder.select(exists, level, zero);
    }
    const ValueId size = query(Op::image_size, u32.with_count(resource.size_count()), {descriptor, level});
    for (uint32_t i = 0; i < resource.size_count(); ++i) {
        components[i] = builder.extract(size, i);
        if (exists != ValueId::none)
            components[i] = builder.select(exists, components[i], zero);
    }
    return builder.construct(components);
}

/// Looks a sample up in the standard patterns, because Vulkan has no such query. A missing sample is at (0, 0).
ValueId standard_sample_position(Builder& builder, ValueId count, ValueId sample) {
    const ValueId has_sample = builder.compare(Op::ult, sample, count);
    const ValueId has_pattern = builder.compare(Op::ule, count, builder.uint(max_sample_count));
    const ValueId position = builder.binary(Op::isub, builder.add(count, sample), builder.uint(1));
    const ValueId is_known = builder.binary(Op::logical_and, has_sample, has_pattern);
    const ValueId index = builder.select(is_known, position, builder.uint(0));
    return builder.emit(Op::load_array, f32x2, {index}, number(position_table(builder)), Flags::in_range);
}

ValueId lower_sample_position(const Site& site) {
    return standard_sample_position(site.builder, site.operand(0), site.operand(1));
}

} // namespace d3dspv::passes
