#include "d3dbc/elements.h"

#include "base/ids.h"
#include "d3dbc/slots.h"

#include <algorithm>

namespace d3dspv::d3dbc {
namespace {

using container::SystemName;

constexpr size_t usual_count = 12;
// An element's index fits in a byte, because elements share a semantic only if each has a whole register.
static_assert(usage_names.size() * Semantic::index_count + 2 < 0xff);

size_t register_index(RegisterType type, uint32_t number) {
    constexpr uint32_t first_texture = info(RegisterType::input).count;
    constexpr uint32_t first_special = first_texture + info(RegisterType::texture).count;
    switch (type) {
    case RegisterType::input: return number;
    case RegisterType::texture: return first_texture + number;
    case RegisterType::pixel_position: return first_special;
    case RegisterType::face: return first_special + 1;
    default: return (*slots::of(type, number, 0) - slots::outputs) / 4;
    }
}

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

void Elements::add(const Element& element) {
    elements_.reserve(usual_count);
    elements_.push_back(element);
    claim(elements_.size() - 1, element.mask);
}

void Elements::claim(size_t index, uint32_t mask) {
    Element& element = elements_[index];
    element.mask |= mask;
    std::array<uint8_t, 4>& owners = owners_[register_index(element.type, element.number)];
    for (uint32_t i = 0; i < 4; ++i) {
        if (owners[i] == 0 || bit_field(mask, i, 1))
            owners[i] = static_cast<uint8_t>(index + 1);
    }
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
    // A vertex shader's inputs are identified by their registers, so they may share a semantic.
    const bool is_attribute = declared.type == RegisterType::input && (profile_ & profiles::vs);
    for (size_t index = 0; index < elements_.size(); ++index) {
        const Element& other = elements_[index];
        const bool is_same_register = other.type == element.type && other.number == element.number;
        if (is_same_register && (is_attribute || other.semantic == element.semantic)) {
            claim(index, element.mask);
            return;
        }
        if (element.semantic && other.semantic == element.semantic && !is_attribute)
            malformed("{} is declared twice", element.semantic->name());
    }
    add(element);
}

bool Elements::is_indexable(uint32_t number) const {
    const uint32_t owner = owners_[number][0];
    if (owner == 0)
        return false;
    const Element& element = elements_[owner - 1];
    const bool is_built_in =
        element.semantic == Semantic{Usage::position} || element.semantic == Semantic{Usage::point_size};
    return element.type == RegisterType::input || (element.type == RegisterType::output && !is_built_in);
}

const Element& Elements::use(RegisterType type, uint32_t number, uint32_t component) {
    const uint8_t& owner = owners_[register_index(type, number)][component];
    if (owner == 0) {
        if ((profile_ & profiles::model_3) && takes_semantic(type, profile_))
            malformed("{}{} is not declared", info(type).name, number);
        add({type, number, implied_semantic(type, number)});
    }
    Element& element = elements_[owner - 1U];
    element.used |= 1U << component;
    return element;
}

const Element* Elements::find(Semantic semantic) const {
    const auto found = std::find_if(elements_.begin(), elements_.end(),
                                    [&](const Element& element) { return element.semantic == semantic; });
    return found == elements_.end() ? nullptr : &*found;
}

container::Signature Elements::signature(bool is_output) const {
    container::Signature signature;
    signature.reserve(elements_.size());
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
