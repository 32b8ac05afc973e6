// The shaders to measure.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace d3dspv::bench {

enum class Format { dxil, dxbc, d3dbc };

inline constexpr std::array all_formats = {Format::dxil, Format::dxbc, Format::d3dbc};

const char* name_of(Format format);

struct Shader {
    /// The file's name, escaped for printing.
    std::string name;
    std::string path;
    std::string bytes;
    Format format;
};

Shader load_shader(const std::string& path);
/// A folder stands for every file in or below it, in the order of their paths.
std::vector<Shader> load_shaders(const std::vector<std::string>& paths);

} // namespace d3dspv::bench
