// How the translators are set up.
#pragma once

namespace d3dspv::bench {

/// Where a translator with dxil-spirv's interface puts the registers.
enum class Bindings {
    /// Each range has a binding of its own.
    plain,
    /// Every register is in one of vkd3d-proton's descriptor tables.
    tables,
    /// The first few single buffers are vkd3d-proton's root descriptors, and the rest are in tables.
    root_buffers,
};

struct Setup {
    Bindings bindings = Bindings::tables;
    /// Whether d3dspv and translators with dxil-spirv's interface are told that the driver is RADV.
    bool names_radv = false;
};

} // namespace d3dspv::bench
