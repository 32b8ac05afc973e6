#pragma once

#include "d3dbc/context.h"
#include "d3dbc/elements.h"

namespace d3dspv::d3dbc {

/// Reads vertex attributes, and a pixel shader's inputs with the interpolation that the pipeline state asks for. Values
/// have four components.
class Inputs {
public:
    explicit Inputs(Context& context) : context_(context), builder_(context.builder), elements_(context.profile) {}

    Elements& elements() { return elements_; }

    /// Returns the components of a source at the positions of a mask.
    Components fetch(const Operand& source, uint32_t mask);
    /// Returns the pixel shader input that has a semantic.
    ValueId interpolated(Semantic semantic, bool is_centroid = false);

private:
    ValueId value_of(const Element& element);
    ValueId load(std::optional<Semantic> semantic, uint32_t location, vsir::Interpolation interpolation);
    ValueId load_color(Semantic semantic, uint32_t location);
    ValueId load_system(vsir::SystemValue value);

    Context& context_;
    vsir::Builder& builder_;
    Elements elements_;
    /// The declared inputs, indexed by location.
    std::array<std::optional<vsir::VaryingId>, Link::location_count> varyings_;
};

} // namespace d3dspv::d3dbc
