#include "vkd3d-compat/parameters.h"

#include "vkd3d-compat/signatures.h"

#include <algorithm>
#include <bit>

namespace d3dspv::vkd3d {
namespace {

using Parameters = std::vector<d3dspv_parameter>;

struct Family {
    ParameterName first;
    d3dspv_parameter_name own_first;
    ParameterDataType type;
    uint32_t count = 1;
};

using Name = ParameterName;
using enum ParameterDataType;

constexpr auto families = std::to_array<Family>({
    {Name::rasterizer_sample_count, D3DSPV_PARAMETER_SAMPLE_COUNT, uint32},
    {Name::alpha_test_func, D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION, uint32},
    {Name::alpha_test_ref, D3DSPV_PARAMETER_ALPHA_TEST_REFERENCE, float32},
    {Name::flat_interpolation, D3DSPV_PARAMETER_FLAT_SHADING, uint32},
    {Name::clip_plane_mask, D3DSPV_PARAMETER_CLIP_PLANE_MASK, uint32},
    {Name::clip_plane_0, D3DSPV_PARAMETER_CLIP_PLANE_0, float32_vec4, 8},
    {Name::point_size, D3DSPV_PARAMETER_POINT_SIZE, float32},
    {Name::point_size_min, D3DSPV_PARAMETER_POINT_SIZE_MIN, float32},
    {Name::point_size_max, D3DSPV_PARAMETER_POINT_SIZE_MAX, float32},
    {Name::point_sprite, D3DSPV_PARAMETER_POINT_SPRITE, uint32},
    {Name::fog_fragment_mode, D3DSPV_PARAMETER_FOG_MODE, uint32},
    {Name::fog_colour, D3DSPV_PARAMETER_FOG_COLOUR, float32_vec4},
    {Name::fog_end, D3DSPV_PARAMETER_FOG_END, float32},
    {Name::fog_scale, D3DSPV_PARAMETER_FOG_SCALE, float32},
    {Name::fog_source, D3DSPV_PARAMETER_FOG_SOURCE, uint32},
    {Name::bump_matrix_0, D3DSPV_PARAMETER_BUMP_MATRIX_0, float32_vec4, 6},
    {Name::bump_luminance_scale_0, D3DSPV_PARAMETER_BUMP_LUMINANCE_SCALE_0, float32, 6},
    {Name::bump_luminance_offset_0, D3DSPV_PARAMETER_BUMP_LUMINANCE_OFFSET_0, float32, 6},
    {Name::projected_texture_mask, D3DSPV_PARAMETER_PROJECTED_SAMPLERS, uint32},
});

/// Calls `visit` with each parameter of the request, which has them in a newer or an older form.
void for_each_given(const CompileInfo& info, auto visit) {
    if (const auto* newer = find<ParameterInfo>(info)) {
        for (const Parameter1& each : list_of(newer->parameters, newer->parameter_count))
            visit(each);
    } else if (const auto* target = find<SpirvTargetInfo>(info)) {
        for (const Parameter& each : list_of(target->parameters, target->parameter_count))
            visit(Parameter1{each.name, each.type, each.data_type, {each.word}});
    }
}

/// If a name is given twice, the first counts.
std::optional<Parameter1> find_given(const CompileInfo& info, Name name) {
    std::optional<Parameter1> found;
    for_each_given(info, [&](const Parameter1& given) {
        if (given.name == name && !found)
            found = given;
    });
    return found;
}

d3dspv_parameter_name member(d3dspv_parameter_name first, uint32_t index) {
    return static_cast<d3dspv_parameter_name>(first + index);
}

d3dspv_parameter constant(d3dspv_parameter_name name, uint32_t value) {
    return {.name = name, .value = {value}};
}

/// Adds a parameter, unless there is already one with that name.
void add(Parameters& parameters, const d3dspv_parameter& added) {
    if (std::none_of(parameters.begin(), parameters.end(), [&](const auto& each) { return each.name == added.name; }))
        parameters.push_back(added);
}

d3dspv_parameter convert(const Parameter1& given, d3dspv_parameter_name name) {
    const auto [x, y, z, w] = given.words;
    switch (given.type) {
    case ParameterType::immediate_constant:
        // The words after a scalar may hold anything, so they are dropped to keep the variant's cache key stable.
        return given.data_type == float32_vec4 ? d3dspv_parameter{.name = name, .value = {x, y, z, w}}
                                               : constant(name, x);
    case ParameterType::specialization_constant: {
        d3dspv_parameter late{.name = name, .source = D3DSPV_PARAMETER_SPECIALISATION_CONSTANT, .constant_id = x};
        late.value[0] = name == D3DSPV_PARAMETER_SAMPLE_COUNT ? 1 : 0;
        return late;
    }
    case ParameterType::buffer:
        return {.name = name, .source = D3DSPV_PARAMETER_BUFFER, .set = x, .binding = y, .offset = z};
    default: fail(Result::invalid_argument, "a parameter's type is not constant, specialisation constant or buffer");
    }
}

/// A name from a later release is ignored, as earlier releases ignore it.
void add_given(Parameters& parameters, const Parameter1& given) {
    for (const Family& family : families) {
        const uint32_t index = static_cast<uint32_t>(given.name) - static_cast<uint32_t>(family.first);
        if (index >= family.count)
            continue;
        if (given.data_type != family.type)
            fail(Result::invalid_argument,
                 "parameter " + std::to_string(static_cast<uint32_t>(given.name)) + " has the wrong data type");
        add(parameters, convert(given, member(family.own_first, index)));
    }
}

void add_targets(Parameters& parameters, const SpirvTargetInfo& target) {
    constexpr uint32_t target_count = 8;
    if (target.dual_source_blending)
        add(parameters, constant(D3DSPV_PARAMETER_DUAL_SOURCE_BLENDING, 1));
    const auto swizzles = list_of(target.output_swizzles, std::min(target.output_swizzle_count, target_count));
    for (uint32_t index = 0; index < swizzles.size(); ++index) {
        uint32_t packed = 0;
        for (uint32_t component = 0; component < 4; ++component)
            packed |= (swizzles[index] >> 8 * component & 3) << 2 * component;
        add(parameters, constant(member(D3DSPV_PARAMETER_TARGET_SWIZZLE_0, index), packed));
    }
}

/// The dimensions are only for ps_1_x. Wine fills them in for later shaders too, whose declarations must win.
void add_textures(Parameters& parameters, const D3dbcSourceInfo& source, bool declares_dimensions) {
    uint32_t dimensions = 0;
    for (uint32_t stage = 0; stage < source.texture_dimensions.size(); ++stage) {
        const ResourceType type = source.texture_dimensions[stage];
        const uint32_t dimension = type == ResourceType::texture_cube ? D3DSPV_SAMPLER_CUBE
                                   : type == ResourceType::texture_3d ? D3DSPV_SAMPLER_VOLUME
                                                                      : D3DSPV_SAMPLER_2D;
        dimensions |= dimension << 2 * stage;
    }
    if (!declares_dimensions)
        add(parameters, constant(D3DSPV_PARAMETER_SAMPLER_DIMENSIONS, dimensions));
    add(parameters, constant(D3DSPV_PARAMETER_SHADOW_SAMPLERS, source.shadow_samplers));
}

bool is_point_size(Name name) {
    return name >= Name::point_size && name <= Name::point_size_max;
}

} // namespace

Parameters parameters_of(const Shader& shader, const CompileInfo& info) {
    constexpr size_t usual_count = 16;
    Parameters parameters;
    if (shader.is_legacy() || shader.stage() == D3DSPV_STAGE_PIXEL)
        parameters.reserve(usual_count);
    const bool may_size_points =
        shader.stage() == D3DSPV_STAGE_VERTEX || option(info, OptionName::write_tess_geom_point_size).value_or(1);
    for_each_given(info, [&](const Parameter1& given) {
        const bool is_idle = given.name == Name::fog_source ? !shader.is_legacy() && !makes_fog(shader, info)
                                                            : is_point_size(given.name) && !may_size_points;
        if (!is_idle)
            add_given(parameters, given);
    });
    if (const auto* target = find<SpirvTargetInfo>(info); target && shader.stage() == D3DSPV_STAGE_PIXEL)
        add_targets(parameters, *target);
    if (const auto* source = find<D3dbcSourceInfo>(info); source && shader.is_legacy())
        add_textures(parameters, *source, shader.properties().model_major > 1);
    // The ABI does not give the target's format, and its alpha test compares floats.
    if (shader.stage() == D3DSPV_STAGE_PIXEL)
        add(parameters, constant(D3DSPV_PARAMETER_ALPHA_TEST_PRECISION, 0));
    if (!has_fog(info))
        return parameters;
    for (const d3dspv_parameter_name one_by_default : {D3DSPV_PARAMETER_FOG_END, D3DSPV_PARAMETER_FOG_SCALE})
        add(parameters, constant(one_by_default, std::bit_cast<uint32_t>(1.0F)));
    return parameters;
}

bool makes_fog(const Shader& shader, const CompileInfo& info) {
    const std::optional<Parameter1> source = find_given(info, Name::fog_source);
    if (!source || shader.stage() != D3DSPV_STAGE_VERTEX)
        return false;
    const d3dspv_signature& stored = d3dspv_shader_get_signatures(shader.get())->outputs;
    const bool has_specular =
        std::any_of(stored.elements, stored.elements + stored.element_count, [](const auto& each) {
            return is_same_semantic(each.semantic, "COLOR") && each.semantic_index == 1 && each.mask == 0xf;
        });
    return source->type != ParameterType::immediate_constant || source->words[0] >= D3DSPV_FOG_SOURCE_Z ||
           (source->words[0] == D3DSPV_FOG_SOURCE_SHADER_OR_SPECULAR && has_specular);
}

bool chooses_flat_shading_late(const CompileInfo& info) {
    const std::optional<Parameter1> flat = find_given(info, Name::flat_interpolation);
    return flat && flat->type != ParameterType::immediate_constant;
}

bool has_fog(const CompileInfo& info) {
    const std::optional<Parameter1> mode = find_given(info, Name::fog_fragment_mode);
    return mode && (mode->type != ParameterType::immediate_constant || mode->words[0] != D3DSPV_FOG_NONE);
}

} // namespace d3dspv::vkd3d
