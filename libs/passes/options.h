// Everything about one compilation except the shader. The API has checked all of it.
#pragma once

#include "base/target.h"
#include "base/trace.h"
#include "passes/binding_map.h"
#include "passes/linkage.h"
#include "vendor/intrinsics.h"
#include "vsir/parameters.h"

namespace d3dspv::passes {

/// Whether a pass does only what SPIR-V needs, or all that it can.
enum class Extent { minimal, all };

/// Which descriptor indices are marked as non-uniform although the shader has not marked them.
enum class NonUniformMarking : uint8_t { none, divergent, possibly_divergent };

/// When the barriers of a thread group are made to order UAVs too.
enum class BarrierWidening : uint8_t { never, if_any_is_wide, always };

/// How floats of minimum precision are computed: in 32 bits, as the driver chooses, or in 16 bits.
enum class MinimumPrecision : uint8_t { full, relaxed, halves };

/// Each option adds code when it is on. The defaults are those of a d3dspv_workaround mask of 0.
struct Workarounds {
    bool guards_arrays = true;
    bool zeroes_local_arrays = true;
    bool zeroes_shared_memory = false;
    bool adds_wave_barriers = false;
    NonUniformMarking marks_non_uniform = NonUniformMarking::divergent;
    /// This covers sines, cosines, array layers and comparisons of denormals.
    bool corrects_floats = true;
    /// This covers `frc`, and conversions to integers and to and from halves.
    bool corrects_rounding = true;
    bool hoists_derivatives = true;
    /// An SRV that is declared with one sample is bound to an image that is not multisampled.
    bool unwraps_single_samples = false;

    // These mend the faults of single games.
    bool clamps_descriptor_indices = false;
    bool makes_all_precise = false;
    BarrierWidening widens_barriers = BarrierWidening::never;
    bool keeps_rsqrt_finite = false;
    bool avoids_small_cube_levels = false;
    bool drops_shading_rate = false;
    bool zeroes_inactive_quad_lanes = false;
};

/// What an instrumented shader checks, and where it reports. See d3dspv_instrument_info.
struct Instrumentation {
    bool checks_nans = false;
    bool checks_indices = false;
    uint32_t set = 0;
    uint32_t binding = 0;
};

struct Options {
    Target target;
    Extent switch_lowering = Extent::minimal;
    Extent materialisation = Extent::minimal;
    Workarounds workarounds;
    /// This replaces the denormal mode that the shader declares.
    std::optional<vsir::Denormals> denormals;
    MinimumPrecision minimum_precision = MinimumPrecision::full;
    /// Without a map, the bindings are automatic.
    std::optional<BindingMap> bindings;
    /// With automatic bindings, raw and structured UAVs become texel buffers.
    bool untyped_uavs_as_texels = false;
    std::vector<vsir::Parameter> parameters;
    Linkage linkage;
    FixedFunctionPlaces fixed_function;
    std::optional<vendor::Slot> nvapi_slot;
    Instrumentation instrumentation;

    /// Whether the validator runs after each pass.
    bool validate = false;
    Trace trace;
    /// The index of the last pass to run.
    uint32_t last_pass = 0xffffffff;

    /// Returns null if the parameter is not given.
    const vsir::Parameter* parameter(uint32_t name) const { return find_parameter(parameters, name); }
};

} // namespace d3dspv::passes
