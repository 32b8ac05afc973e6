// The fixed functions of Direct3D 9 that may stand around a shader of any model.
#pragma once

#include "d3dbc/arithmetic.h"
#include "d3dbc/parameters.h"

namespace d3dspv::d3dbc {

class FixedFunction {
public:
    FixedFunction(vsir::Builder& builder, Arithmetic& math, Parameters& parameters)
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

    vsir::Builder& builder_;
    Arithmetic& math_;
    Parameters& parameters_;
};

} // namespace d3dspv::d3dbc
