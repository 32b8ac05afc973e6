#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

namespace d3dspv::driver_cost {

enum class Stage { compute, pixel, vertex };

inline constexpr std::array stage_names = {"compute", "pixel", "vertex"};

/// What one module costs.
struct Cost {
    /// The driver gives the figures before `module_bytes`.
    enum Figure {
        instructions,
        compile_milliseconds,
        vector_registers,
        scalar_registers,
        spills,
        scratch_bytes,
        vector_memory_instructions,
        scalar_memory_instructions,
        module_bytes,
        /// The time from bytecode to machine code. It is 0 if the time of the translation is not known.
        total_milliseconds,
        figure_count
    };

    std::array<double, figure_count> figures{};
};

struct Measured {
    Stage stage;
    /// This is empty if the driver failed.
    std::optional<Cost> cost;
};

struct Translator {
    std::string name;
    /// The key is the shader's name.
    std::map<std::string, Measured> shaders;
};

} // namespace d3dspv::driver_cost
