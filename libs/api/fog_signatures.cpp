#include "api/fog_signatures.h"

#include "api/semantic_places.h"
#include "api/signatures.h"

#include <algorithm>

namespace d3dspv::api {
namespace {

/// Makes sure that a signature has a FOG element. A new one gets the register after the last.
void ensure_fog(d3dspv_signature& signature, std::vector<d3dspv_signature_element>& elements) {
    elements.assign(elements_of(signature).begin(), elements_of(signature).end());
    d3dspv_signature_element added{.semantic = "FOG", .component_type = D3DSPV_COMPONENT_FLOAT32, .mask = 1};
    bool is_missing = true;
    for (d3dspv_signature_element& element : elements) {
        if (!has_register(element))
            continue;
        added.register_index = std::max(added.register_index, element.register_index + 1);
        if (has_semantic(element, "fog") && element.semantic_index == 0) {
            element.flags &= ~uint32_t{D3DSPV_ELEMENT_UNREAD};
            is_missing = false;
        }
    }
    if (is_missing)
        elements.push_back(added);
    signature = {elements.data(), size32(elements)};
}

} // namespace

FogSignatures::FogSignatures(vsir::Stage stage, const d3dspv_signatures& own, const Chain& chain)
    : own_(own), chain_(chain) {
    const bool is_pixel = stage == vsir::Stage::pixel;
    ensure_fog(is_pixel ? own_.inputs : own_.outputs, own_elements_);
    if (!chain.link)
        return;
    link_ = *chain.link;
    chain_.link = &link_;
    const d3dspv_signatures*& partner = is_pixel ? link_.previous : link_.following;
    if (!partner ||
        (is_pixel ? link_.previous_stage != D3DSPV_STAGE_VERTEX : link_.following_stage != D3DSPV_STAGE_PIXEL))
        return;
    partner_ = *std::exchange(partner, &partner_);
    ensure_fog(is_pixel ? partner_.outputs : partner_.inputs, partner_elements_);
}

} // namespace d3dspv::api
