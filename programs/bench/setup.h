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

/// What d3dspv and translators with dxil-spirv's interface are told about the device.
enum class Device {
    /// d3dspv has its defaults, and the others have the features of an AMD GPU.
    unnamed,
    /// RADV of Mesa 22.3 on an RDNA 2 GPU, with its features.
    radv,
    /// NVIDIA's driver 580, with its features.
    nvidia,
};

struct Setup {
    Bindings bindings = Bindings::tables;
    Device device = Device::unnamed;
};

} // namespace d3dspv::bench
