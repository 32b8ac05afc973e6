#pragma once

#include "d3dbc/context.h"

namespace d3dspv::d3dbc {

struct Lookup {
    uint32_t sampler = 0;
    /// At least three coordinates. The texture's dimension decides how many of them, and of the gradients, are used.
    Components coordinates;
    /// The dimension that ps_1_x uses if the pipeline state names none.
    d3dspv_sampler_dimension usual_dimension = D3DSPV_SAMPLER_2D;
    /// The remaining operands are optional.
    ValueId divisor = ValueId::none;
    ValueId bias = ValueId::none;
    ValueId level = ValueId::none;
    Components x_gradient;
    Components y_gradient;
};

/// Samples textures in the way that the pipeline state asks for. If that state is a parameter that is not known yet,
/// the code branches between the possible ways.
class Samplers {
public:
    explicit Samplers(Context& context) : context_(context) {}

    void declare(const Instruction& declaration);
    /// Returns the four components of the texel.
    Components sample(const Lookup& lookup);

private:
    /// The ways to sample. If the shader chooses between them at run time, each way has its own texture, in the
    /// register space of its number.
    enum class Way : uint8_t { two_d, cube, volume, shadow };

    struct Sampler {
        d3dspv_sampler_dimension declared = D3DSPV_SAMPLER_DEFAULT;
        std::optional<vsir::ResourceId> sampler;
        /// The textures, indexed by Way.
        std::array<std::optional<vsir::ResourceId>, 4> textures;
    };

    template <typename IfTrue, typename IfFalse>
    Components branch(ValueId condition, IfTrue if_true, IfFalse if_false);
    Components sample_bound(const Lookup& lookup);
    Components sample_2d(const Lookup& lookup);
    Components fetch4(const Lookup& lookup);
    ValueId dimension_of(const Lookup& lookup);
    ValueId projected(const Lookup& lookup, ValueId value);
    ValueId reference_of(const Lookup& lookup);
    uint32_t resources_of(uint32_t index, Way way);
    Components emit(const Lookup& lookup, Way way);

    Context& context_;
    std::array<Sampler, info(RegisterType::sampler).count> samplers_;
};

} // namespace d3dspv::d3dbc
