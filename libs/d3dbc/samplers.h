#pragma once

#include "d3dbc/context.h"

namespace d3dspv::d3dbc {

struct Lookup {
    uint32_t sampler = 0;
    /// At least three. The texture takes as many as it needs, of these and of the gradients.
    Components coordinates;
    /// For ps_1_x, where the state names no dimension.
    d3dspv_sampler_dimension usual_dimension = D3DSPV_SAMPLER_2D;
    /// These are optional.
    ValueId divisor = ValueId::none;
    ValueId bias = ValueId::none;
    ValueId level = ValueId::none;
    Components x_gradient;
    Components y_gradient;
};

/// Samples in the way that the state asks for. Where that is late, the code branches between the ways.
class Samplers {
public:
    explicit Samplers(Context& context) : context_(context) {}

    void declare(const Instruction& declaration);
    /// Gives four lanes.
    Components sample(const Lookup& lookup);

private:
    /// Where the choice between these is late, each has its texture in the register space of its number.
    enum class Way : uint8_t { two_d, cube, volume, shadow };

    struct Sampler {
        d3dspv_sampler_dimension declared = D3DSPV_SAMPLER_DEFAULT;
        std::optional<vsir::ResourceId> sampler;
        /// By Way.
        std::array<std::optional<vsir::ResourceId>, 4> textures;
    };

    template <typename IfTrue, typename IfFalse>
    Components branch(ValueId condition, IfTrue if_true, IfFalse if_false);
    Components sample_bound(const Lookup& lookup);
    ValueId dimension_of(const Lookup& lookup);
    uint32_t resources_of(uint32_t index, Way way);
    Components emit(const Lookup& lookup, Way way);

    Context& context_;
    std::array<Sampler, info(RegisterType::sampler).count> samplers_;
};

} // namespace d3dspv::d3dbc
