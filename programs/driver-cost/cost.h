#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

namespace d3dspv::driver_cost {

/// What the driver made of one module.
struct Cost {
    enum Figure { instructions, milliseconds, vector_registers, scalar_registers, spills, scratch_bytes, figure_count };

    std::array<double, figure_count> figures{};
};

struct Translator {
    std::string name;
    /// By the shader's name. Empty where the driver failed.
    std::map<std::string, std::optional<Cost>> costs;
};

} // namespace d3dspv::driver_cost
