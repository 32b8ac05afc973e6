#pragma once

#include "vsir/builder.h"

namespace d3dspv::vsir {

/// One register's worth of a signature element, as a reader finds it.
struct ElementDeclaration {
    Direction direction = Direction::input;
    /// Nothing for an ordinary varying or a render target.
    std::optional<SystemValue> system_value;
    Interpolation interpolation = Interpolation::none;
    /// Of f32, u32 or i32.
    Type type;
    uint32_t location = 0;
    uint32_t first_component = 0;
    bool is_patch = false;
    uint32_t stream = 0;
    /// Which of the outer or inner tessellation factors it is.
    uint32_t factor = 0;
};

enum class ElementId : uint32_t { none = 0xffffffff };

/// Turns signature elements into varyings and system values, so that DXBC and DXIL stages link to one another.
/// Values going in and out are 32 bits wide, of any type, and components count from the element's first.
class StageInterface {
public:
    static constexpr uint32_t register_count = 32;

    explicit StageInterface(Builder& builder) : builder_(builder) {}

    /// Clip and cull distances are numbered in the order of their declaration. A system value that Vulkan has no
    /// built-in for in this place, or that is in a stream other than the first, becomes a varying.
    ElementId declare(const ElementDeclaration& declaration);
    const ElementDeclaration& operator[](ElementId id) const { return elements_[id].declaration; }

    /// An input, or a hull shader's own output. `vertex` is ignored for what the whole patch or primitive shares.
    Component load(ElementId id, uint32_t component, ValueId vertex = ValueId::none);
    /// Loads with load_at_centroid, load_at_sample or load_at_offset.
    Component interpolate(ElementId id, uint32_t component, Op op, ValueId where);
    /// Stores a scalar to one component, or a vector to them all. A scalar may have a `condition`. A mesh shader
    /// also says which vertex or primitive.
    void store(ElementId id, uint32_t component, ValueId value, ValueId condition = ValueId::none,
               ValueId vertex = ValueId::none);

    /// For the system values that are in no signature. A bool becomes all ones or zero in load(), but not here.
    ValueId load_system(SystemValue value, uint32_t index = 0);
    /// 1 for a pixel that the primitive covers wholly, and otherwise 0.
    ValueId inner_coverage();

    /// For a hull shader that has no code for its control points.
    void pass_control_point_through();
    /// Waits until all are written. The result is true for the one invocation that computes the patch constants.
    ValueId end_control_points();
    /// Emits emit_vertex or end_primitive.
    void end_vertex(Op op, uint32_t stream);

private:
    struct Element {
        ElementDeclaration declaration;
        /// The varying, or the first of the element's distances or factors.
        uint32_t index;
    };

    uint32_t declare_barycentrics(const ElementDeclaration& declaration);
    uint32_t declare_varying(const ElementDeclaration& declaration);
    uint32_t declare_system_value(SystemValue value, const ElementDeclaration& declaration);
    void note_interpolation(const ElementDeclaration& declaration);
    void check_available(SystemValue value, Direction direction) const;
    Component load_varying(const Element& element, uint32_t component, ValueId vertex);
    Component interpolate_system_value(ElementId id, uint32_t component, Op op, ValueId where);

    Builder& builder_;
    IdVector<ElementId, Element> elements_;
    /// The components that varyings have taken in each location: of the inputs, the patch, and each stream.
    std::array<std::array<uint8_t, register_count>, 2 + stream_count> taken_{};
};

/// The offset in pixels that Direct3D's sixteenths stand for.
ValueId snapped_offset(Builder& builder, ValueId x, ValueId y);

/// How much a value changes over an offset in pixels, if it is linear on the screen.
ValueId change_along(Builder& builder, ValueId value, ValueId offset);

/// Of the render targets.
ValueId load_sample_count(Builder& builder);

} // namespace d3dspv::vsir
