#include "vkd3d-compat/signatures.h"

#include "vkd3d-compat/parameters.h"
#include "vkd3d-compat/real_library.h"
#include "vkd3d-compat/varyings.h"

#include <algorithm>

namespace d3dspv::vkd3d {
namespace {

enum class Direction { input, output };

/// A type of minimum precision counts as its 32-bit type, though DXIL stores the narrow one.
ComponentType component_type_of(const d3dspv_signature_element& element) {
    using enum ComponentType;
    constexpr std::array exact = {none, uint32, int32, float32, uint16, int16, float16, uint64, int64, float64};
    constexpr std::array widened = {none, uint32, int32, float32, uint32, int32, float32, uint64, int64, float64};
    return (element.min_precision ? widened : exact).at(element.component_type);
}

/// FXC stores no system value for a pixel shader's outputs.
SysvalSemantic sysval_of_pixel_output(std::string_view semantic) {
    using enum SysvalSemantic;
    constexpr std::array<std::pair<std::string_view, SysvalSemantic>, 6> names = {
        {{"SV_Target", target},
         {"SV_Depth", depth},
         {"SV_Coverage", coverage},
         {"SV_DepthGreaterEqual", depth_greater_equal},
         {"SV_DepthLessEqual", depth_less_equal},
         {"SV_StencilRef", stencil_ref}}};
    for (const auto& [name, value] : names) {
        if (is_same_semantic(name, semantic))
            return value;
    }
    return none;
}

Elements elements_of(const d3dspv_signature& signature, Direction direction) {
    Elements elements;
    elements.reserve(signature.element_count);
    for (const d3dspv_signature_element& each : std::span(signature.elements, signature.element_count))
        elements.push_back({.semantic_name = each.semantic,
                            .semantic_index = each.semantic_index,
                            .stream_index = each.stream,
                            .sysval_semantic = SysvalSemantic{each.system_value},
                            .component_type = component_type_of(each),
                            .register_index = each.register_index,
                            .mask = each.mask,
                            .used_mask = direction == Direction::input ? each.usage_mask : each.mask & ~each.usage_mask,
                            .min_precision = each.min_precision});
    return elements;
}

/// Shader models 1 to 3 have several register files, which the ABI numbers as one.
void renumber_legacy(Elements& elements, bool has_fixed_semantics) {
    for (SignatureElement& element : elements) {
        const std::string_view name = element.semantic_name;
        const bool is_own_register = element.register_index == D3DSPV_NO_REGISTER;
        if (has_fixed_semantics)
            element.register_index = fixed_register(element);
        else if (is_own_register)
            element.register_index = element.sysval_semantic == SysvalSemantic::is_front_face ? 1 : 0;
        if (is_own_register && name != "POSITION" && name != "VPOS")
            element.mask = 1;
        element.used_mask = element.mask;
    }
}

void adapt_legacy(Signatures& signatures, const Shader& shader, const CompileInfo& info) {
    const bool is_pixel = shader.stage() == D3DSPV_STAGE_PIXEL;
    const bool is_early = shader.properties().model_major < 3;
    renumber_legacy(signatures.inputs, is_pixel && is_early);
    renumber_legacy(signatures.outputs, !is_pixel && is_early);
    for (SignatureElement& output : signatures.outputs) {
        if (is_same_semantic(output.semantic_name, "PSIZE"))
            output.used_mask = 1;
    }
    if (is_pixel && is_early && has_fog(info)) {
        SignatureElement fog{
            .semantic_name = "FOG", .component_type = ComponentType::float32, .mask = 1, .used_mask = 1};
        fog.register_index = fixed_register(fog);
        signatures.inputs.push_back(fog);
    }
}

/// As in d3dspv, a shader of model 4 or later without a FOG element gets one in the register after its last.
void add_fog(Elements& elements) {
    SignatureElement fog{.semantic_name = "FOG", .component_type = ComponentType::float32, .mask = 1, .used_mask = 1};
    for (const SignatureElement& element : elements) {
        if (is_same_semantic(element.semantic_name, "FOG") && element.semantic_index == 0)
            return;
        if (element.register_index != D3DSPV_NO_REGISTER)
            fog.register_index = std::max(fog.register_index, element.register_index + 1);
    }
    elements.push_back(fog);
}

char* names_of(const Signature& signature) {
    return reinterpret_cast<char*>(signature.elements + signature.element_count);
}

} // namespace

bool is_same_semantic(std::string_view a, std::string_view b) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](char x, char y) { return lower(x) == lower(y); });
}

Signatures::Signatures(const Shader& shader, const CompileInfo& info) {
    const d3dspv_signatures& stored = *d3dspv_shader_get_signatures(shader.get());
    inputs = elements_of(stored.inputs, Direction::input);
    outputs = elements_of(stored.outputs, Direction::output);
    patch_constants =
        elements_of(stored.patch_constants, shader.stage() == D3DSPV_STAGE_HULL ? Direction::output : Direction::input);
    for (SignatureElement& output : outputs) {
        if (shader.stage() == D3DSPV_STAGE_PIXEL && output.sysval_semantic == SysvalSemantic::none)
            output.sysval_semantic = sysval_of_pixel_output(output.semantic_name);
    }
    if (shader.is_legacy())
        adapt_legacy(*this, shader, info);
    else if (shader.stage() == D3DSPV_STAGE_PIXEL && has_fog(info))
        add_fog(inputs);
    else if (makes_fog(shader, info))
        add_fog(outputs);
}

/// Copies a signature to one block of memory, with the names after the elements.
Signature hand_over_signature(const Elements& elements) {
    if (elements.empty())
        return {};
    size_t size = 0;
    for (const SignatureElement& element : elements)
        size += sizeof element + std::strlen(element.semantic_name) + 1;
    const Signature signature{static_cast<SignatureElement*>(allocate(size)), static_cast<uint32_t>(elements.size())};
    char* name = names_of(signature);
    for (size_t i = 0; i < elements.size(); ++i) {
        signature.elements[i] = elements[i];
        signature.elements[i].semantic_name = name;
        name = std::copy_n(elements[i].semantic_name, std::strlen(elements[i].semantic_name) + 1, name);
    }
    return signature;
}

Result vkd3d_shader_parse_input_signature(const Code* dxbc, Signature* signature, char** messages) {
    const CallerScope caller;
    return Call::run(messages, LogLevel::info, [&](Call& call) {
        require_argument(signature, "the pointer for the signature is NULL");
        *signature = {};
        const d3dspv_source_info source = source_of(dxbc);
        const auto container = call.make(d3dspv_container_free, d3dspv_container_parse, &source);
        const d3dspv_signature& inputs = d3dspv_container_get_signatures(container.get())->inputs;
        *signature = hand_over_signature(elements_of(inputs, Direction::input));
    });
}

SignatureElement* vkd3d_shader_find_signature_element(const Signature* signature, const char* semantic_name,
                                                      uint32_t semantic_index, uint32_t stream_index) {
    for (SignatureElement& element : std::span(signature->elements, signature->element_count)) {
        if (element.semantic_index == semantic_index && element.stream_index == stream_index &&
            is_same_semantic(element.semantic_name, semantic_name))
            return &element;
    }
    return nullptr;
}

void vkd3d_shader_free_shader_signature(Signature* signature) {
    // Only the real library knows where it keeps the names of a signature that it made from HLSL.
    const bool is_foreign = signature->elements && signature->element_count != 0 &&
                            signature->elements->semantic_name != names_of(*signature);
    if (const auto real = is_foreign ? D3DSPV_REAL(vkd3d_shader_free_shader_signature) : nullptr)
        real(signature);
    else
        release(signature->elements);
    *signature = {};
}

} // namespace d3dspv::vkd3d
