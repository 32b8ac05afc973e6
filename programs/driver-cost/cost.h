#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

namespace d3dspv::driver_cost {

/// The driver's statistics for one module.
struct Cost {
    enum Figure { instructions, milliseconds, vector_registers, scalar_registers, spills, scratch_bytes, figure_count };

    std::array<double, figure_count> figures{};
};

struct Translator {
    std::string name;
    /// The key is the shader's name. The cost is empty where the driver failed.
    std::map<std::string, std::optional<Cost>> costs;
};

} // namespace d3dspv::driver_cost
