// Runs the shader compiler of a Mesa driver. It needs no GPU, and executes nothing.
#pragma once

#include "driver-cost/cost.h"
#include "driver-cost/interface.h"

#include <string_view>

namespace d3dspv::driver_cost {

class Driver {
public:
    /// In place of a family, this asks for the first GPU that any driver finds. Mesa 26 has no null device.
    static constexpr std::string_view present_device = "present";

    /// The family is RADV's name for a chip. Every feature is enabled, robustness too, as in a Direct3D layer.
    explicit Driver(const std::string& family);
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver();

    /// Returns nothing if the driver refuses the module, crashes on it, or takes over a minute.
    std::optional<Cost> measure(std::span<const uint32_t> words, const Interface& interface) const;

private:
    Cost compile(std::span<const uint32_t> words, const Interface& interface) const;

    VkInstance instance_ = VK_NULL_HANDLE;
    VkDevice device_ = VK_NULL_HANDLE;
};

} // namespace d3dspv::driver_cost
