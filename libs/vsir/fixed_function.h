// The fixed functions of Direct3D 9 that may stand around a shader of any model.
#pragma once

#include "vsir/d3d9_arithmetic.h"
#include "vsir/parameters.h"

namespace d3dspv::vsir {

class FixedFunction {
public:
    FixedFunction(Builder& builder, D3d9Arithmetic& math, ParameterValues& parameters)
        : builder_(builder), math_(math), parameters_(parameters) {}

    /// Returns how many it has stored.
    uint32_t store_clip_distances(ValueId position);
    /// Whether the state gives points a size even if the code does not.
    bool has_point_size() const;
    /// `own` is the size that the code wrote, or ValueId::none.
    void store_point_size(ValueId own);
    /// Texture coordinates, or those within the point. Both have four components.
    ValueId with_point_sprite(ValueId coordinates);
    /// A colour of three components, blended with the fog's.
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
