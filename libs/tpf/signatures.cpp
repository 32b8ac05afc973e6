#include "tpf/signatures.h"

#include "tpf/handlers.h"
#include "tpf/varyings.h"

#include <algorithm>

namespace d3dspv::tpf {
namespace {

using namespace vsir;
using container::SignatureElement;
using container::SystemName;

std::optional<SystemValue> system_value_of(SystemName name, Stage stage, Direction direction) {
    // Whatever their semantics, a vertex shader's other inputs come from vertex buffers, and a pixel shader's outputs
    // go to render targets.
    if (stage == Stage::vertex && direction == Direction::input && name != SystemName::vertex_id &&
        name != SystemName::instance_id)
        return std::nullopt;
    if (stage == Stage::pixel && direction == Direction::output)
        return std::nullopt;
    switch (name) {
    case SystemName::none: return std::nullopt;
    case SystemName::position: return SystemValue::position;
    case SystemName::clip_distance: return SystemValue::clip_distance;
    case SystemName::cull_distance: return SystemValue::cull_distance;
    case SystemName::render_target_array_index: return SystemValue::layer;
    case SystemName::viewport_array_index: return SystemValue::viewport;
    case SystemName::vertex_id: return SystemValue::vertex_id;
    case SystemName::primitive_id: return SystemValue::primitive_id;
    case SystemName::instance_id: return SystemValue::instance_id;
    case SystemName::is_front_face: return SystemValue::is_front_face;
    case SystemName::sample_index: return SystemValue::sample_index;
    case SystemName::quad_edge_factor:
    case SystemName::triangle_edge_factor:
    case SystemName::line_detail_factor:
    case SystemName::line_density_factor: return SystemValue::outer_factor;
    case SystemName::quad_inside_factor:
    case SystemName::triangle_inside_factor: return SystemValue::inner_factor;
    default: unsupported("system value {} in a signature", number(name));
    }
}

uint32_t factor_of(const SignatureElement& element) {
    if (element.system_name < SystemName::quad_edge_factor || element.system_name >= SystemName::line_density_factor)
        return 0;
    return element.system_name == SystemName::line_detail_factor ? 1 : element.semantic_index;
}

ElementDeclaration declaration_of(const SignatureElement& element, Stage stage, Direction direction, bool is_patch) {
    using container::ComponentType;
    if (element.register_index >= StageInterface::register_count)
        malformed("the signature puts {} in register {}", printable(element.semantic), element.register_index);
    const Scalar scalar = element.component_type == ComponentType::u32   ? Scalar::u32
                          : element.component_type == ComponentType::i32 ? Scalar::i32
                                                                         : Scalar::f32;
    const auto first = static_cast<uint32_t>(std::countr_zero(element.mask));
    return {direction,
            system_value_of(element.system_name, stage, direction),
            Interpolation::none,
            Type(scalar, std::bit_width(element.mask) - first),
            element.register_index,
            first,
            is_patch,
            element.stream,
            factor_of(element)};
}

bool has_register(const SignatureElement& element) {
    return element.register_index != container::no_register && element.mask != 0;
}

void declare_inputs(Context& context, const container::Signature& signature, ElementMap& map, bool is_patch) {
    const Properties& properties = context.module.properties;
    for (const SignatureElement& element : signature) {
        if (!has_register(element))
            continue;
        ElementDeclaration declaration = declaration_of(element, properties.stage, Direction::input, is_patch);
        const auto components =
            std::span(map[declaration.location]).subspan(declaration.first_component, declaration.type.count());
        const auto used = std::find_if(components.begin(), components.end(),
                                       [](const InputComponent& component) { return component.is_declared; });
        // Unused inputs are left out, with two exceptions. Clip and cull distances still take their places in the
        // built-in array, and control points still take their registers.
        if (used != components.end())
            declaration.interpolation = used->interpolation;
        else if (element.system_name != SystemName::clip_distance && element.system_name != SystemName::cull_distance &&
                 !properties.has_input_vertices())
            continue;
        const ElementId id = context.interface.declare(declaration);
        for (InputComponent& component : components)
            component.element = id;
    }
}

void declare_outputs(Context& context, const container::Signature& signature, bool is_patch) {
    const Stage stage = context.module.properties.stage;
    for (const SignatureElement& element : signature) {
        if (!has_register(element))
            continue;
        const ElementDeclaration declaration = declaration_of(element, stage, Direction::output, is_patch);
        const ElementId id = context.interface.declare(declaration);
        context.varyings.outputs.push_back({id, output_slot(declaration.location) + declaration.first_component});
        for (uint32_t i = 0; i < declaration.type.count() && stage == Stage::hull && !is_patch; ++i)
            context.varyings.other_inputs[declaration.location][declaration.first_component + i].element = id;
    }
}

} // namespace

void declare_input(Context& context) {
    const Operand& input = context.operand(0);
    if (input.type() != RegisterType::input || context.module.properties.has_input_vertices())
        return;
    const uint32_t mode = context.instruction.opcode >= Opcode::dcl_input_ps ? context.instruction.controls(11, 4) : 0;
    if (input.indices[0].offset >= register_count || mode > number(Interpolation::noperspective_sample))
        malformed("there is no input v{} with interpolation mode {}", input.indices[0].offset, mode);
    for (uint32_t i = 0; i < 4; ++i) {
        if (input.mask >> i & 1)
            context.varyings.inputs[input.indices[0].offset][i] = {ElementId::none, true,
                                                                   static_cast<Interpolation>(mode)};
    }
}

void declare_output(Context& context) {
    const RegisterType type = context.operand(0).type();
    const std::optional<Slot> slot = special_output_slot(type);
    if (!slot)
        return;
    const SystemValue value = type == RegisterType::output_coverage ? SystemValue::coverage
                              : type == RegisterType::stencil_ref   ? SystemValue::stencil_ref
                                                                    : SystemValue::depth;
    if (type == RegisterType::depth_greater_equal || type == RegisterType::depth_less_equal)
        context.module.properties.depth_bound =
            type == RegisterType::depth_less_equal ? DepthBound::less_equal : DepthBound::greater_equal;
    if (std::none_of(context.varyings.outputs.begin(), context.varyings.outputs.end(),
                     [&](const Output& output) { return output.first_slot == *slot; }))
        context.varyings.outputs.push_back(
            {context.interface.declare({.direction = Direction::output, .system_value = value, .type = type_of(value)}),
             *slot});
}

void declare_signatures(Context& context, const container::Signatures& signatures) {
    declare_inputs(context, signatures.input, context.varyings.inputs, false);
    declare_outputs(context, signatures.output, false);
    if (context.module.properties.stage == Stage::hull)
        declare_outputs(context, signatures.patch_constant, true);
    else if (context.module.properties.stage == Stage::domain)
        declare_inputs(context, signatures.patch_constant, context.varyings.other_inputs, true);
}

} // namespace d3dspv::tpf
