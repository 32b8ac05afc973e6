#include "api/signatures.h"

#include "vsir/stage_interface.h"

namespace d3dspv::api {

constexpr uint32_t register_count = vsir::StageInterface::register_count;

Signatures::Signatures(const container::Signatures& stored) {
    size_t name_bytes = 0;
    for (const container::Signature* signature : {&stored.input, &stored.output, &stored.patch_constant}) {
        for (const container::SignatureElement& element : *signature)
            name_bytes += element.semantic.size() + 1;
    }
    names_.reserve(name_bytes);
    elements_.reserve(stored.input.size() + stored.output.size() + stored.patch_constant.size());
    view_ = {add(stored.input), add(stored.output), add(stored.patch_constant)};
}

d3dspv_signature Signatures::add(const container::Signature& stored) {
    const d3dspv_signature result{elements_.data() + elements_.size(), size32(stored)};
    for (const container::SignatureElement& element : stored) {
        const bool has_type = element.component_type <= container::ComponentType::f64;
        elements_.push_back({.semantic = names_.data() + names_.size(),
                             .semantic_index = element.semantic_index,
                             .stream = element.stream,
                             .system_value = number(element.system_name),
                             .component_type = static_cast<d3dspv_component_type>(
                                 has_type ? element.component_type : container::ComponentType::unknown),
                             .register_index = element.register_index,
                             .mask = element.mask,
                             .usage_mask = element.usage_mask,
                             .min_precision = element.min_precision});
        names_.insert(names_.end(), element.semantic.begin(), element.semantic.end());
        names_.push_back('\0');
    }
    return result;
}

void Signatures::mark_unread_inputs(const vsir::Module& module) {
    // These are the masks of the components that are read in each register, per vertex and per patch.
    std::array<std::array<uint32_t, register_count>, 2> read{};
    for (const vsir::ValueId value : module.non_arithmetic) {
        const vsir::Instruction& instruction = module.values[value];
        if (vsir::info(instruction.op).subject != vsir::Immediate::varying)
            continue;
        const vsir::Varying& varying = module.varyings[vsir::VaryingId{instruction.subject()}];
        if (varying.direction == vsir::Direction::input && varying.location < register_count)
            read[varying.is_patch][varying.location] |= ((1U << varying.type.count()) - 1) << varying.first_component;
    }

    const auto mark = [&](const d3dspv_signature& signature, bool is_patch) {
        for (auto& element :
             std::span(elements_).subspan(signature.elements - elements_.data(), signature.element_count)) {
            if (has_register(element) && element.system_value == 0 &&
                !(read[is_patch][element.register_index] & element.mask))
                element.flags |= D3DSPV_ELEMENT_UNREAD;
        }
    };
    mark(view_.inputs, false);
    if (module.properties.stage == vsir::Stage::domain)
        mark(view_.patch_constants, true);
}

bool has_register(const d3dspv_signature_element& element) {
    return element.register_index < register_count && element.mask != 0;
}

container::ComponentType widened(d3dspv_component_type type) {
    switch (type) {
    case D3DSPV_COMPONENT_UINT16:
    case D3DSPV_COMPONENT_UINT32: return container::ComponentType::u32;
    case D3DSPV_COMPONENT_INT16:
    case D3DSPV_COMPONENT_INT32: return container::ComponentType::i32;
    default: return container::ComponentType::f32;
    }
}

} // namespace d3dspv::api
