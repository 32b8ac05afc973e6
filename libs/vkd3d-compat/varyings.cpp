#include "vkd3d-compat/varyings.h"

#include "vkd3d-compat/signatures.h"

#include <algorithm>
#include <bit>

namespace d3dspv::vkd3d {
namespace {

/// These are in the order of D3DDECLUSAGE.
constexpr std::array<std::string_view, 14> usage_names = {
    "POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL", "PSIZE", "TEXCOORD", "TANGENT",
    "BINORMAL", "TESSFACTOR",  "POSITIONT",    "COLOR",  "FOG",   "DEPTH",    "SAMPLE"};
constexpr uint32_t indices_per_usage = 16;
constexpr uint32_t semantic_count = usage_names.size() * indices_per_usage;

// A semantic is encoded here as its usage times 16, plus its index.
constexpr uint32_t position = 0 * indices_per_usage, point_size = 4 * indices_per_usage,
                   coordinate_0 = 5 * indices_per_usage, colour_0 = 10 * indices_per_usage,
                   fog = 11 * indices_per_usage;

/// The semantic of each register between the stages of shader models 1 and 2.
constexpr std::array fixed_semantics = {coordinate_0,     coordinate_0 + 1, coordinate_0 + 2, coordinate_0 + 3,
                                        coordinate_0 + 4, coordinate_0 + 5, coordinate_0 + 6, coordinate_0 + 7,
                                        colour_0,         colour_0 + 1,     position,         fog,
                                        point_size};

/// A varying map has no names, but an input without an output still needs its semantic: fog is computed, and the first
/// colour is white. Any index past the signature means "no output", so the index is this base plus the semantic.
constexpr uint32_t first_absent_index = 0x10000;

std::optional<uint32_t> semantic_of(const SignatureElement& element) {
    for (uint32_t usage = 0; usage < usage_names.size(); ++usage) {
        if (element.semantic_index < indices_per_usage && is_same_semantic(usage_names[usage], element.semantic_name))
            return usage * indices_per_usage + element.semantic_index;
    }
    return std::nullopt;
}

struct Varying {
    std::optional<uint32_t> semantic;
    uint32_t register_index, mask;
};

std::vector<Varying> varyings_of(const Elements& elements) {
    std::vector<Varying> varyings;
    varyings.reserve(elements.size());
    for (const SignatureElement& element : elements) {
        if (element.sysval_semantic == SysvalSemantic::none)
            varyings.push_back({semantic_of(element), element.register_index, element.mask});
    }
    return varyings;
}

std::vector<Varying> varyings_of(const VaryingMapInfo& map, const Elements& outputs) {
    std::vector<Varying> varyings;
    varyings.reserve(fixed_semantics.size());
    for (const VaryingMap& entry : list_of(map.varying_map, map.varying_count)) {
        const uint32_t index = entry.output_signature_index;
        Varying& varying = varyings.emplace_back(Varying{{}, entry.input_register_index, entry.input_mask});
        if (index < outputs.size())
            varying.semantic = semantic_of(outputs[index]);
        else if (index - first_absent_index < semantic_count)
            varying.semantic = index - first_absent_index;
    }
    return varyings;
}

/// Returns every fixed varying, because a pixel shader before model 3 may read any of them.
std::vector<Varying> all_fixed_varyings() {
    std::vector<Varying> varyings;
    varyings.reserve(fixed_semantics.size());
    for (uint32_t index = 0; index < fixed_semantics.size(); ++index) {
        if (fixed_semantics[index] != position && fixed_semantics[index] != point_size)
            varyings.push_back({fixed_semantics[index], index, 0xf});
    }
    return varyings;
}

/// Returns an unused colour after the first. Those read as zero, which suits a varying without a name or a source.
uint32_t spare_colour(const std::vector<Varying>& varyings, const Elements& outputs) {
    for (uint32_t colour = colour_0 + 1; colour < colour_0 + indices_per_usage; ++colour) {
        if (std::none_of(varyings.begin(), varyings.end(), [&](const auto& each) { return each.semantic == colour; }) &&
            std::none_of(outputs.begin(), outputs.end(), [&](const auto& each) { return semantic_of(each) == colour; }))
            return colour;
    }
    fail(Result::invalid_argument, "the varying map has too many inputs without an output");
}

/// Gives each semantic its own location. If some share a register, both stages move all but the first in the same way.
std::vector<d3dspv_usage_location> locate(std::vector<Varying> varyings, const Elements& outputs) {
    std::sort(varyings.begin(), varyings.end(), [](const Varying& a, const Varying& b) {
        return std::pair(a.register_index, a.mask) < std::pair(b.register_index, b.mask);
    });
    std::vector<d3dspv_usage_location> locations;
    locations.reserve(varyings.size());
    auto next_spare = static_cast<uint32_t>(fixed_semantics.size());
    for (size_t i = 0; i < varyings.size(); ++i) {
        Varying& varying = varyings[i];
        if (!varying.semantic)
            varying.semantic = spare_colour(varyings, outputs);
        const bool shares = i != 0 && varyings[i - 1].register_index == varying.register_index;
        locations.push_back({*varying.semantic / indices_per_usage, *varying.semantic % indices_per_usage,
                             shares ? next_spare++ : varying.register_index});
    }
    return locations;
}

/// Between stages, every component has 32 bits.
d3dspv_component_type own_type_of(ComponentType type) {
    using enum ComponentType;
    if (type == uint32 || type == uint16)
        return D3DSPV_COMPONENT_UINT32;
    return type == int32 || type == int16 ? D3DSPV_COMPONENT_INT32 : D3DSPV_COMPONENT_FLOAT32;
}

} // namespace

uint32_t fixed_register(const SignatureElement& element) {
    const auto found = std::find(fixed_semantics.begin(), fixed_semantics.end(), semantic_of(element));
    return found == fixed_semantics.end() ? element.register_index
                                          : static_cast<uint32_t>(found - fixed_semantics.begin());
}

std::vector<d3dspv_usage_location> usage_locations(const Shader& shader, const CompileInfo& info) {
    if (shader.stage() == D3DSPV_STAGE_PIXEL && shader.properties().model_major < 3 && shader.has_only_declarations())
        return locate(all_fixed_varyings(), {});
    const Signatures signatures(shader, info);
    if (shader.stage() == D3DSPV_STAGE_PIXEL)
        return locate(varyings_of(signatures.inputs), {});
    if (const auto* map = find<VaryingMapInfo>(info))
        return locate(varyings_of(*map, signatures.outputs), signatures.outputs);
    return locate(shader.properties().model_major < 3 ? all_fixed_varyings() : varyings_of(signatures.outputs), {});
}

std::vector<d3dspv_signature_element> mapped_inputs(const Shader& shader, const CompileInfo& info) {
    const auto* map = find<VaryingMapInfo>(info);
    if (!map || !shader.makes_vertices())
        return {};
    const Elements outputs = Signatures(shader, info).outputs;
    std::vector<d3dspv_signature_element> inputs;
    bool moves = false;
    bool lacks = false;
    for (const VaryingMap& entry : list_of(map->varying_map, map->varying_count)) {
        // No output has an empty name, so an input with this semantic matches none.
        d3dspv_signature_element input{.semantic = "",
                                       .component_type = D3DSPV_COMPONENT_FLOAT32,
                                       .register_index = entry.input_register_index,
                                       .mask = entry.input_mask};
        if (entry.output_signature_index < outputs.size()) {
            const SignatureElement& output = outputs[entry.output_signature_index];
            input.semantic = output.semantic_name;
            input.semantic_index = output.semantic_index;
            input.system_value = static_cast<uint32_t>(output.sysval_semantic);
            input.component_type = own_type_of(output.component_type);
            moves |= output.register_index != input.register_index ||
                     std::countr_zero(output.mask) != std::countr_zero(input.mask);
        } else {
            lacks = true;
        }
        inputs.push_back(input);
    }
    if (shader.stage() == D3DSPV_STAGE_HULL && moves)
        fail(Result::not_implemented, "a varying map that moves an output of a hull shader");
    if (shader.stage() == D3DSPV_STAGE_HULL || !(moves || lacks))
        inputs.clear();
    return inputs;
}

void vkd3d_shader_build_varying_map(const Signature* outputs, const Signature* inputs, uint32_t* count,
                                    VaryingMap* varyings) {
    *count = 0;
    for (const SignatureElement& input : std::span(inputs->elements, inputs->element_count)) {
        if (input.sysval_semantic != SysvalSemantic::none)
            continue;
        const SignatureElement* output =
            vkd3d_shader_find_signature_element(outputs, input.semantic_name, input.semantic_index, 0);
        const uint32_t index = output ? static_cast<uint32_t>(output - outputs->elements)
                                      : first_absent_index + semantic_of(input).value_or(semantic_count);
        varyings[(*count)++] = {index, input.register_index, input.mask};
    }
}

} // namespace d3dspv::vkd3d
