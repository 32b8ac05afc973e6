#include "api/reflection.h"

#include "vendor/intrinsics.h"
#include "vsir/constants.h"
#include "vsir/uses.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace d3dspv::api {
namespace {

using namespace vsir;

constexpr uint32_t flag_if(bool holds, uint32_t flag) {
    return holds ? flag : 0;
}

uint32_t trait_of_output(SystemValue value) {
    switch (value) {
    case SystemValue::coverage: return D3DSPV_TRAIT_WRITES_COVERAGE;
    case SystemValue::depth: return D3DSPV_TRAIT_WRITES_DEPTH;
    case SystemValue::stencil_ref: return D3DSPV_TRAIT_WRITES_STENCIL;
    case SystemValue::layer: return D3DSPV_TRAIT_WRITES_LAYER;
    case SystemValue::viewport: return D3DSPV_TRAIT_WRITES_VIEWPORT;
    case SystemValue::shading_rate: return D3DSPV_TRAIT_WRITES_SHADING_RATE;
    default: return 0;
    }
}

uint32_t trait_of_input(SystemValue value) {
    return flag_if(value == SystemValue::is_fully_covered, D3DSPV_TRAIT_READS_INNER_COVERAGE) |
           flag_if(value == SystemValue::view_id, D3DSPV_TRAIT_READS_VIEW_ID);
}

void add_traits(const Module& module, d3dspv_shader_properties& result) {
    result.traits = flag_if(module.properties.runs_per_sample, D3DSPV_TRAIT_RUNS_PER_SAMPLE) |
                    flag_if(module.properties.early_tests, D3DSPV_TRAIT_TESTS_EARLY);
    for (const ValueId value : module.non_arithmetic) {
        const Instruction& instruction = module.values[value];
        if (instruction.op == Op::store_system || instruction.op == Op::store_mesh_system)
            result.traits |= trait_of_output(static_cast<SystemValue>(instruction.subject()));
        else if (loads_system_value(instruction.op))
            result.traits |= trait_of_input(static_cast<SystemValue>(instruction.subject()));
        else if (instruction.op == Op::discard)
            result.traits |= D3DSPV_TRAIT_DISCARDS;
        else if (instruction.op == Op::store_output && result.stage == D3DSPV_STAGE_PIXEL)
            result.target_mask |= 1U << module.varyings[VaryingId{instruction.subject()}].location % 32;
    }
    for (const BlockId block : module.layout)
        result.traits |= flag_if(module.blocks[block].terminator.exit == Exit::kill, D3DSPV_TRAIT_DISCARDS);
}

/// Whether the shader takes a ballot apart, and uses no more of any ballot than its first word.
bool assumes_32_lanes(const Module& module) {
    if (!module.contains([](const Instruction& each) { return each.op == Op::wave_ballot; }))
        return false;
    uint32_t used_words = 0;
    for (const ValueId value : module.values.ids()) {
        const Instruction& user = module.values[value];
        if (user.op == Op::extract && module.values[module.resolve(module.operand(value, 0))].op == Op::wave_ballot)
            used_words |= 1U << user.immediate;
    }
    return used_words == 1;
}

d3dspv_component_type component_type_of(Scalar texel) {
    switch (texel) {
    case Scalar::f32: return D3DSPV_COMPONENT_FLOAT32;
    case Scalar::u32: return D3DSPV_COMPONENT_UINT32;
    case Scalar::i32: return D3DSPV_COMPONENT_INT32;
    case Scalar::u64: return D3DSPV_COMPONENT_UINT64;
    case Scalar::i64: return D3DSPV_COMPONENT_INT64;
    default: return D3DSPV_COMPONENT_NONE;
    }
}

d3dspv_resource describe(const Resource& resource, const ResourceUses& uses) {
    return {.register_class = static_cast<d3dspv_register_class>(resource.register_class),
            .space = resource.space,
            .first_register = resource.first_register,
            .count = resource.count,
            .kind = static_cast<d3dspv_resource_kind>(resource.kind),
            .component_type = component_type_of(resource.texel),
            .size = resource.is_structured() ? resource.stride : resource.size,
            .flags = flag_if(uses.is_used || uses.has_counter, D3DSPV_RESOURCE_USED) |
                     flag_if(uses.is_read, D3DSPV_RESOURCE_READ) | flag_if(uses.is_written, D3DSPV_RESOURCE_WRITTEN) |
                     flag_if(uses.has_atomics, D3DSPV_RESOURCE_ATOMICS) |
                     flag_if(uses.has_counter, D3DSPV_RESOURCE_COUNTER) |
                     flag_if(uses.has_status, D3DSPV_RESOURCE_SPARSE_STATUS) |
                     flag_if(uses.is_compared, D3DSPV_RESOURCE_COMPARED) |
                     flag_if(resource.globally_coherent, D3DSPV_RESOURCE_GLOBALLY_COHERENT) |
                     flag_if(resource.is_rasterizer_ordered, D3DSPV_RESOURCE_RASTERISER_ORDERED) |
                     flag_if(resource.is_heap, D3DSPV_RESOURCE_HEAP) |
                     flag_if(resource.is_feedback_map, D3DSPV_RESOURCE_SAMPLER_FEEDBACK)};
}

uint32_t register_at(const Module& module, const d3dspv_resource& range, ValueId index) {
    const std::optional<uint64_t> known = index == ValueId::none ? 0 : known_bits(module, index);
    return known ? range.first_register + static_cast<uint32_t>(*known) : D3DSPV_NO_REGISTER;
}

std::vector<d3dspv_sampler_pair> find_pairs(const Module& module, const std::vector<d3dspv_resource>& resources) {
    std::vector<d3dspv_sampler_pair> pairs;
    std::set<std::tuple<const void*, const void*, uint32_t, uint32_t>> seen;
    for (const ValueId value : module.non_arithmetic) {
        const Instruction& instruction = module.values[value];
        if (!accesses_resource(instruction.op))
            continue;
        if (const Resource& used = module.resources[ResourceId{instruction.subject()}];
            !used.is_texture() || used.is_uav())
            continue;
        d3dspv_sampler_pair pair{.texture = &resources[instruction.subject()], .sampler_register = D3DSPV_NO_REGISTER};
        pair.texture_register = register_at(module, *pair.texture, module.operand(value, SampleOperand::image));
        if (info(instruction.op).detail == Immediate::resource) {
            pair.sampler = &resources[instruction.detail()];
            pair.sampler_register = register_at(module, *pair.sampler, module.operand(value, SampleOperand::sampler));
        }
        if (seen.insert({pair.texture, pair.sampler, pair.texture_register, pair.sampler_register}).second)
            pairs.push_back(pair);
    }
    return pairs;
}

} // namespace

d3dspv_shader_properties properties_of(const Module& module) {
    const Properties& properties = module.properties;
    const auto [x, y, z] = properties.group_size;
    d3dspv_shader_properties result{
        .stage = static_cast<d3dspv_stage>(properties.stage),
        .model_major = properties.model_major,
        .model_minor = properties.model_minor,
        .group_size = {x, y, z},
        .min_wave_size = properties.min_wave_size,
        .max_wave_size = properties.max_wave_size,
        .input_vertices = properties.input_vertices,
        .output_vertices = properties.output_vertices,
        .domain = static_cast<d3dspv_domain>(properties.domain),
        .partitioning = static_cast<d3dspv_partitioning>(properties.partitioning),
        .tessellator_output = static_cast<d3dspv_tessellator_output>(properties.tessellator_output),
        .input_primitive = static_cast<d3dspv_primitive>(properties.input_primitive),
        .output_primitive = static_cast<d3dspv_primitive>(properties.output_primitive),
        .instance_count = std::max(properties.instance_count, properties.stage == Stage::geometry ? 1U : 0U),
        .output_primitives = properties.output_primitives,
        .payload_size = properties.payload_size,
        .denormals = static_cast<d3dspv_denormals>(D3DSPV_DENORMALS_ANY + number(properties.denormals)),
        .preferred_wave_size = properties.preferred_wave_size};
    if (module.level >= Level::linked)
        result.location_offset = properties.stage == Stage::hull   ? properties.patch_registers
                                 : properties.stage == Stage::mesh ? properties.vertex_registers
                                                                   : 0;
    add_traits(module, result);
    return result;
}

Reflection::Reflection(const Module& as_read) {
    const std::optional<Module> translated = vendor::without_intrinsics(as_read);
    const Module& module = translated ? *translated : as_read;
    properties = properties_of(module);
    properties.traits |= flag_if(assumes_32_lanes(module), D3DSPV_TRAIT_ASSUMES_32_LANES);
    // VSIR text may be past the level at which instructions name resources.
    const bool names_resources = module.level < Level::bound;
    const auto uses = names_resources ? find_uses(module) : IdVector<ResourceId, ResourceUses>(module.resources.size());
    resources.reserve(module.resources.size());
    for (const ResourceId id : module.resources.ids())
        resources.push_back(describe(module.resources[id], uses[id]));
    if (names_resources)
        sampler_pairs = find_pairs(module, resources);
}

} // namespace d3dspv::api
