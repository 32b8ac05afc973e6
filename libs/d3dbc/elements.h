#pragma once

#include "container/signature.h"
#include "d3dbc/instruction.h"

#include <optional>
#include <vector>

namespace d3dspv::d3dbc {

/// The components of an input or output register that have one semantic.
struct Element {
    RegisterType type = RegisterType::input;
    uint32_t number = 0;
    /// The semantic. It is unset for vPos, vFace, and the inputs of a Direct3D 8 vertex shader.
    std::optional<Semantic> semantic;
    uint32_t mask = all_components;
    /// The components that the code reads or writes.
    uint32_t used = 0;
    bool is_centroid = false;
};

/// The inputs or the outputs of a shader: those that it declares, and those that its registers imply.
class Elements {
public:
    explicit Elements(Profiles profile) : profile_(profile) {}

    void declare(const Instruction& declaration);
    /// Whether a relative address can reach the register v# or o# of this number.
    bool is_indexable(uint32_t number) const;
    /// Marks a component as used, and returns the element that it belongs to. A component that no declaration covers
    /// belongs to the register's first element.
    const Element& use(RegisterType type, uint32_t number, uint32_t component);
    /// Returns the element with a semantic, or null if there is none.
    const Element* find(Semantic semantic) const;
    const std::vector<Element>& all() const { return elements_; }

    container::Signature signature(bool is_output) const;

private:
    /// This counts v#, t#, vPos and vFace. There are fewer output registers, so it is enough for them too.
    static constexpr size_t register_count = info(RegisterType::input).count + info(RegisterType::texture).count + 2;

    void add(const Element& element);
    void claim(size_t index, uint32_t mask);
    std::optional<Semantic> implied_semantic(RegisterType type, uint32_t number) const;

    Profiles profile_;
    std::vector<Element> elements_;
    /// For each component of each register, the index of its element plus one, or zero if it has none.
    std::array<std::array<uint8_t, 4>, register_count> owners_{};
};

} // namespace d3dspv::d3dbc
