// What a driver does beyond Vulkan's promises. doc/drivers.md cites the evidence for each driver.
#pragma once

namespace d3dspv {

/// The guarantees about conversions, fractions and comparisons hold only for code that the GPU runs. The driver's
/// compiler may fold a constant differently.
struct DriverGuarantees {
    /// A conversion from a 32-bit float to a 32-bit integer saturates, and gives 0 for a NaN.
    bool saturates_conversions = false;
    /// PackHalf2x16 rounds toward zero, and both it and UnpackHalf2x16 keep denormal halves.
    bool packs_halves_exactly = false;
    /// Halves and doubles keep their denormals in a module that declares no mode, also in PackHalf2x16 and its inverse.
    bool keeps_denormals_unasked = false;
    /// Fract stays below 1.
    bool keeps_fract_below_one = false;
    /// A conversion to a half and back is not folded into a copy if it is decorated NoContraction.
    bool keeps_precise_conversions = false;
    /// The decoration FPFastMathMode overrides the module's default. Vulkan requires that, but not all drivers obey.
    bool obeys_fast_math_decorations = false;
    /// The mode that flushes denormals also applies to the operands of comparisons.
    bool flushes_comparisons = false;
    /// Sin and Cos reduce large angles as precisely as Direct3D requires.
    bool reduces_angles = false;
    /// A sample rounds its array layer to the nearest even number.
    bool rounds_layers_to_even = false;
    /// A load outside groupshared memory is harmless, though it may give any value.
    bool checks_shared_memory = false;
    /// Robust buffer access checks each word of a vector on its own.
    bool checks_each_word = false;
    /// The byte offset of a storage buffer's element is computed in 32 bits, and wraps around as Direct3D's does.
    bool wraps_buffer_offsets = false;
};

inline constexpr DriverGuarantees radv_guarantees = {.saturates_conversions = true,
                                                     .packs_halves_exactly = true,
                                                     .keeps_fract_below_one = true,
                                                     .keeps_precise_conversions = true,
                                                     .obeys_fast_math_decorations = true,
                                                     .flushes_comparisons = true,
                                                     .reduces_angles = true,
                                                     .rounds_layers_to_even = true,
                                                     .checks_shared_memory = true,
                                                     .checks_each_word = true,
                                                     .wraps_buffer_offsets = true};

inline constexpr DriverGuarantees nvidia_guarantees = {
    .saturates_conversions = true, .keeps_denormals_unasked = true, .reduces_angles = true};

} // namespace d3dspv
