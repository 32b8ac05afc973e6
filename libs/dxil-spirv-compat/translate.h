#pragma once

#include "dxil-spirv-compat/blob.h"
#include "dxil-spirv-compat/settings.h"

namespace d3dspv::dxil_spirv {

/// What running a converter gives.
struct Translation {
    uint32_t entry_point = 0;
    /// These are the shader's, with the module's location offset.
    d3dspv_shader_properties properties{};
    /// This may be null if there is an override.
    Owned<d3dspv_module> module;
    std::optional<std::string> override_code;
    std::string warnings;

    std::string_view code() const { return override_code ? *override_code : adapter::bytes_of(*module); }
    bool uses(d3dspv_feature feature) const;
};

Translation translate(dxil_spv_parsed_blob_s& blob, const Settings& settings);

} // namespace d3dspv::dxil_spirv
