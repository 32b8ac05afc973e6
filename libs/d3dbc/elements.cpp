#include "d3dbc/elements.h"

#include "base/ids.h"

#include <algorithm>

namespace d3dspv::d3dbc {
namespace {

using container::SystemName;

constexpr size_t usual_count = 12;

SystemName system_name_of(const Element& element, bool is_output) {
    switch (element.type) {
    case RegisterType::target: return SystemName::target;
    case RegisterType::depth: return SystemName::depth;
    case RegisterType::pixel_position: return SystemName::position;
    case RegisterType::face: return SystemName::is_front_face;
    default:
        return is_output && element.semantic == Semantic{Usage::position} ? SystemName::position : SystemName::none;
    }
}

std::string_view name_of(const Element& element) {
    if (element.semantic)
        return usage_names[number(element.semantic->usage)];
    return element.type == RegisterType::pixel_position ? "VPOS" : element.type == RegisterType::face ? "VFACE" : "";
}

} // namespace

std::optional<Semantic> Elements::implied_semantic(RegisterType type, uint32_t number) const {
    const auto index = static_cast<uint8_t>(number);
    switch (type) {
    case RegisterType::input:
        return profile_ & profiles::ps ? std::optional(Semantic{Usage::color, index}) : std::nullopt;
    case RegisterType::texture:
    case RegisterType::coordinate_output: return Semantic{Usage::coordinate, index};
    case RegisterType::color_output:
    case RegisterType::target: return Semantic{Usage::color, index};
    case RegisterType::position_output: return Semantic{Usage::position};
    case RegisterType::fog_output: return Semantic{Usage::fog};
    case RegisterType::point_size_output: return Semantic{Usage::point_size};
    case RegisterType::depth: return Semantic{Usage::depth};
    default: return std::nullopt;
    }
}

Element& Elements::add(const Element& element) {
    elements_.reserve(usual_count);
    return elements_.emplace_back(element);
}

void Elements::declare(const Instruction& declaration) {
    const Operand& declared = declaration.destination;
    const Element element{.type = declared.type,
                          .number = declared.number,
                          .semantic = takes_semantic(declared.type, profile_)
                                          ? declaration.semantic
                                          : implied_semantic(declared.type, declared.number),
                          .mask = declared.components,
                          .is_centroid = (declaration.result_flags & ResultFlags::centroid) != 0};
    // A vertex shader's inputs are found by their registers, so they may share a semantic.
    const bool is_attribute = declared.type == RegisterType::input && (profile_ & profiles::vs);
    for (Element& other : elements_) {
        const bool is_same_register = other.type == element.type && other.number == element.number;
        if (is_same_register && (is_attribute || other.semantic == element.semantic)) {
            other.mask |= element.mask;
            return;
        }
        if (element.semantic && other.semantic == element.semantic && !is_attribute)
            malformed("{} is declared twice", element.semantic->name());
    }
    add(element);
}

bool Elements::is_indexable(uint32_t number) const {
    return std::any_of(elements_.begin(), elements_.end(), [&](const Element& element) {
        const bool is_built_in =
            element.semantic == Semantic{Usage::position} || element.semantic == Semantic{Usage::point_size};
        return element.number == number &&
               (element.type == RegisterType::input || (element.type == RegisterType::output && !is_built_in));
    });
}

const Element& Elements::use(RegisterType type, uint32_t number, uint32_t component) {
    Element* owner = nullptr;
    for (Element& element : elements_) {
        if (element.type == type && element.number == number && (!owner || bit_field(element.mask, component, 1)))
            owner = &element;
    }
    if (!owner) {
        if ((profile_ & profiles::model_3) && takes_semantic(type, profile_))
            malformed("{}{} is not declared", info(type).name, number);
        owner = &add({type, number, implied_semantic(type, number)});
    }
    owner->used |= 1U << component;
    return *owner;
}

const Element* Elements::find(Semantic semantic) const {
    const auto found = std::find_if(elements_.begin(), elements_.end(),
                                    [&](const Element& element) { return element.semantic == semantic; });
    return found == elements_.end() ? nullptr : &*found;
}

container::Signature Elements::signature(bool is_output) const {
    container::Signature signature;
    for (const Element& element : elements_) {
        const uint32_t mask = element.mask | element.used;
        signature.push_back(
            {.semantic = name_of(element),
             .semantic_index = element.semantic ? element.semantic->index : 0U,
             .system_name = system_name_of(element, is_output),
             .component_type = container::ComponentType::f32,
             .register_index = info(element.type).is_numbered() ? element.number : container::no_register,
             .mask = static_cast<uint8_t>(mask),
             .usage_mask = static_cast<uint8_t>(is_output ? all_components & ~element.used : element.used)});
    }
    return signature;
}

} // namespace d3dspv::d3dbc
