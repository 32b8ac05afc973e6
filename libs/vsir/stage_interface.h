#pragma once

#include "vsir/builder.h"

namespace d3dspv::vsir {

/// The part of a signature element that is in one register, as a reader finds it.
struct ElementDeclaration {
    Direction direction = Direction::input;
    /// This is empty for an ordinary varying or a render target.
    std::optional<SystemValue> system_value;
    Interpolation interpolation = Interpolation::none;
    /// The scalar type is f32, u32 or i32.
    Type type;
    uint32_t location = 0;
    uint32_t first_component = 0;
    bool is_patch = false;
    uint32_t stream = 0;
    /// The index of an outer or inner tessellation factor.
    uint32_t factor = 0;
};

enum class ElementId : uint32_t { none = 0xffffffff };

/// Turns signature elements into varyings and system values. Both readers use it, so DXBC and DXIL stages link to one
/// another. Values are 32 bits wide and of any type, and components are counted from the element's first.
class StageInterface {
public:
    static constexpr uint32_t register_count = 32;

    explicit StageInterface(Builder& builder) : builder_(builder) {}

    /// Declares an element. Clip and cull distances are numbered in the order of their registers. A system value
    /// becomes a varying if Vulkan has no built-in for it here, if it passes from a hull shader to a domain shader, or
    /// if it is not in stream 0.
    ElementId declare(const ElementDeclaration& declaration);
    const ElementDeclaration& operator[](ElementId id) const { return elements_[id].declaration; }

    /// Loads an input, or a hull shader's own output. `vertex` is ignored for a per-patch or per-primitive value.
    Component load(ElementId id, uint32_t component, ValueId vertex = ValueId::none);
    /// Loads with load_at_centroid, load_at_sample or load_at_offset.
    Component interpolate(ElementId id, uint32_t component, Op op, ValueId where);
    /// Stores a scalar to one component, or a vector to all of them. A scalar store may have a `condition`. In a mesh
    /// shader, `vertex` is the index of the vertex or primitive.
    void store(ElementId id, uint32_t component, ValueId value, ValueId condition = ValueId::none,
               ValueId vertex = ValueId::none);

    /// Loads a system value that is not in a signature. Unlike load(), it does not turn a bool into all ones or zero.
    ValueId load_system(SystemValue value, uint32_t index = 0);
    /// Returns 1 if the primitive covers the whole pixel, and otherwise 0.
    ValueId inner_coverage();

    /// Copies the input control point to the output, for a hull shader that has no control point phase.
    void pass_control_point_through();
    /// Waits until all control points are written. Returns true in the invocation that computes the patch constants.
    ValueId end_control_points();
    /// Emits emit_vertex or end_primitive.
    void end_vertex(Op op, uint32_t stream);

private:
    struct Element {
        ElementDeclaration declaration;
        /// The VaryingId, or the index of the element's first distance or factor.
        uint32_t index;
    };

    uint32_t declare_barycentrics(const ElementDeclaration& declaration);
    uint32_t declare_varying(const ElementDeclaration& declaration);
    uint32_t declare_system_value(SystemValue value, const ElementDeclaration& declaration);
    void number_distances();
    void note_interpolation(const ElementDeclaration& declaration);
    void check_available(SystemValue value, Direction direction) const;
    Component load_varying(const Element& element, uint32_t component, ValueId vertex);
    Component interpolate_system_value(ElementId id, uint32_t component, Op op, ValueId where);

    Builder& builder_;
    IdVector<ElementId, Element> elements_;
    /// The mask of the occupied components in each location, for the inputs, the patch constants and each stream.
    std::array<std::array<uint8_t, register_count>, 2 + stream_count> taken_{};
};

/// Converts Direct3D's snapped offset, in sixteenths of a pixel, to pixels.
ValueId snapped_offset(Builder& builder, ValueId x, ValueId y);

/// Returns how much a value changes over an offset in pixels, assuming that it is linear in screen space.
ValueId change_along(Builder& builder, ValueId value, ValueId offset);

/// Loads the sample count of the render targets.
ValueId load_sample_count(Builder& builder);

} // namespace d3dspv::vsir
