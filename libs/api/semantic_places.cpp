#include "api/semantic_places.h"

#include <algorithm>

namespace d3dspv::api {
namespace {

std::optional<passes::ElementPlace> find_place(const d3dspv_signature& signature, std::string_view name,
                                               uint32_t index) {
    for (const d3dspv_signature_element& element : std::span(signature.elements, signature.element_count)) {
        if (has_semantic(element, name) && element.semantic_index == index && element.mask != 0)
            return passes::ElementPlace{element.register_index, element.mask};
    }
    return std::nullopt;
}

} // namespace

bool needs_semantics(const Chain& chain) {
    return std::ranges::any_of(chain.parameter_list(), [](const d3dspv_parameter& each) {
        return each.name == D3DSPV_PARAMETER_POINT_SPRITE || each.name == D3DSPV_PARAMETER_FOG_SOURCE ||
               each.name == D3DSPV_PARAMETER_FOG_MODE;
    });
}

bool carries_fog(const vsir::Module& module, const Chain& chain) {
    const vsir::Stage stage = module.properties.stage;
    const auto asks = [&](const d3dspv_parameter& each) {
        if (stage == vsir::Stage::vertex)
            return each.name == D3DSPV_PARAMETER_FOG_SOURCE;
        return stage == vsir::Stage::pixel && each.name == D3DSPV_PARAMETER_FOG_MODE &&
               (each.source != D3DSPV_PARAMETER_CONSTANT || each.value[0] != D3DSPV_FOG_NONE);
    };
    return !module.properties.is_legacy() && module.level == vsir::Level::read &&
           std::ranges::any_of(chain.parameter_list(), asks);
}

bool has_semantic(const d3dspv_signature_element& element, std::string_view name) {
    constexpr char lower_case_bit = 0x20;
    const std::string_view own = element.semantic;
    return std::equal(own.begin(), own.end(), name.begin(), name.end(),
                      [](char letter, char lower) { return (letter | lower_case_bit) == lower; });
}

passes::FixedFunctionPlaces find_semantic_places(const vsir::Module& module, const d3dspv_signatures& signatures,
                                                 const Chain& chain) {
    passes::FixedFunctionPlaces places;
    for (const d3dspv_signature_element& input :
         std::span(signatures.inputs.elements, signatures.inputs.element_count)) {
        if (has_semantic(input, "texcoord"))
            places.texture_coordinates.push_back({input.register_index, input.mask});
    }
    if (carries_fog(module, chain)) {
        const bool is_input = module.properties.stage == vsir::Stage::pixel;
        places.fog = find_place(is_input ? signatures.inputs : signatures.outputs, "fog", 0);
        places.specular = find_place(signatures.outputs, "color", 1);
    }
    return places;
}

} // namespace d3dspv::api
