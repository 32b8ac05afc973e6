// Asks the caller's callbacks where each resource goes.
#pragma once

#include "dxil-spirv-compat/call.h"

#include <optional>
#include <vector>

namespace d3dspv::dxil_spirv {

template <typename Function>
struct Callback {
    Function function = nullptr;
    void* userdata = nullptr;

    explicit operator bool() const { return function != nullptr; }
    bool operator()(const auto& question, auto& answer) const { return function(userdata, &question, &answer); }
};

/// Registers that the code uses, or one way in which it sees a heap. Resources that d3dspv would give the same mapping
/// share a range.
struct Range {
    d3dspv_resource resource;
    /// A d3dspv_view, or 0 for a constant buffer or a sampler.
    uint32_t view;
    dxil_spv_d3d_binding question;

    bool has(d3dspv_resource_flag flag) const { return resource.flags & flag; }
    /// Returns a name for messages, such as "t3 of space 1".
    std::string describe() const;
};

std::vector<Range> used_ranges(const d3dspv_shader& shader);

/// The answer of any of the four remappers.
struct Place {
    dxil_spv_vulkan_binding view{};
    dxil_spv_vulkan_binding counter{};
    dxil_spv_vulkan_binding offsets{};
    /// The first word of a constant buffer that is root constants.
    std::optional<uint32_t> root_constant;
    /// The number of registers that the place is for.
    uint32_t count = 0;
};

struct ResourceRemappers {
    Callback<dxil_spv_srv_remapper_cb> srv;
    Callback<dxil_spv_uav_remapper_cb> uav;
    Callback<dxil_spv_cbv_remapper_cb> cbv;
    Callback<dxil_spv_sampler_remapper_cb> sampler;

    /// Without a remapper, the space is the set and the register is the binding.
    std::optional<Place> ask(d3dspv_register_class register_class, const dxil_spv_d3d_binding& question,
                             bool has_counter) const;
    /// Fails if the range has no place.
    Place require_place(const Range& range) const;
};

} // namespace d3dspv::dxil_spirv
