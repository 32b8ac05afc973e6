// Emits the code for Direct3D 9's fixed-function state, which can apply to a shader of any model.
#pragma once

#include "vsir/d3d9_arithmetic.h"
#include "vsir/parameters.h"

namespace d3dspv::vsir {

class FixedFunction {
public:
    FixedFunction(Builder& builder, D3d9Arithmetic& math, ParameterValues& parameters)
        : builder_(builder), math_(math), parameters_(parameters) {}

    /// Stores a clip distance for each user clip plane, and returns how many it stored.
    uint32_t store_clip_distances(ValueId position);
    /// Whether the parameters give points a size even if the shader does not.
    bool has_point_size() const;
    /// Stores the point size. `own` is the size that the shader wrote, or ValueId::none.
    void store_point_size(ValueId own);
    /// Returns the four texture coordinates, or the position within the point if point sprites are on.
    ValueId with_point_sprite(ValueId coordinates);
    /// Blends a colour of three components with the fog colour.
    ValueId with_fog(ValueId clear, ValueId distance);
    void test_alpha(ValueId alpha);

private:
    ValueId fog_factor(ValueId mode, ValueId distance);
    std::array<ValueId, 2> at_target_precision(ValueId alpha, ValueId reference);
    ValueId fails_alpha_test(ValueId written);

    Builder& builder_;
    D3d9Arithmetic& math_;
    ParameterValues& parameters_;
};

} // namespace d3dspv::vsir
