#pragma once

#include "spirv/assembler.h"
#include "spirv/usage.h"

namespace d3dspv::spirv {

/// Declares a stage's inputs and outputs.
class StageVariables {
public:
    /// Declares every output immediately, even one that is never written, because the next stage may read it.
    StageVariables(Assembler& assembler, const vsir::Module& module, const Usage& usage);

    Id varying(vsir::VaryingId id);
    /// Returns 0 if the varying has no variable yet.
    Id find_varying(vsir::VaryingId id) const { return varyings_[id]; }
    Id system_value(vsir::SystemValue value, vsir::Direction direction);
    Id helper_invocation();
    /// Whether per-vertex variables in this direction are arrays.
    bool has_vertices(vsir::Direction direction) const {
        const vsir::Properties& properties = module_.properties;
        return direction == vsir::Direction::input
                   ? properties.has_input_vertices()
                   : properties.stage == vsir::Stage::hull || properties.stage == vsir::Stage::mesh;
    }
    bool has_vertices(const vsir::Varying& varying) const {
        return varying.is_per_vertex || (has_vertices(varying.direction) && (!varying.is_patch || is_mesh()));
    }
    bool has_vertices(vsir::SystemValue value, vsir::Direction direction) const {
        return has_vertices(direction) && (belongs_to_vertex(value) || is_mesh());
    }
    /// Whether the built-in is an array where Direct3D has a scalar.
    static bool is_array(vsir::SystemValue value);

private:
    bool is_mesh() const { return module_.properties.stage == vsir::Stage::mesh; }
    Id declare(vsir::Direction direction, Id type, bool is_of_vertex, bool is_patch);
    uint32_t take_location(const vsir::Varying& varying);
    void decorate_output(Id variable, const vsir::Varying& varying);
    void decorate_capture(Id variable, const vsir::CapturePlace& capture);
    void declare_needs(vsir::SystemValue value, vsir::Direction direction);
    void declare_sample_rate();
    void decorate_interpolation(Id variable, const vsir::Varying& varying);

    Assembler& assembler_;
    const vsir::Module& module_;
    IdVector<vsir::VaryingId, Id> varyings_;
    std::array<std::array<Id, vsir::system_value_count>, 2> system_values_{};
    /// The occupied components, by direction and location. It fits two signatures and every stream output entry.
    std::array<std::array<uint8_t, 2 * 32 + 512>, 2> taken_components_{};
    Id helper_invocation_ = 0;
    bool has_streams_;
    bool has_transform_feedback_ = false;
};

} // namespace d3dspv::spirv
