#include "help.h"

#include "formats.h"
#include "option_values.h"

#include <fmt/core.h>

namespace d3dspv::compiler {
namespace {

/// Wraps words into indented lines that fit a terminal.
std::string as_paragraph(const std::vector<std::string>& words) {
    constexpr size_t width = 80;
    std::string text;
    size_t column = width;
    for (const std::string& word : words) {
        if (column + 1 + word.size() >= width) {
            text += "\n ";
            column = 1;
        }
        text += " " + word;
        column += 1 + word.size();
    }
    return text;
}

} // namespace

const char* help_header() {
    return R"(Translates Direct3D shader bytecode to SPIR-V for Vulkan.

Examples:
  d3dspv-compiler sky.cso -o sky.spv         Translate one shader
  d3dspv-compiler shaders --output-dir out   Translate a folder, on all cores
  d3dspv-compiler shaders --validate         Check a folder, and write nothing
  d3dspv-compiler sky.cso --info             Say what a shader is and needs
  d3dspv-compiler sky.cso -b d3d-asm         List its code
)";
}

std::string help_footer() {
    return fmt::format("Features:{}\n\nParameters for --state, where N is 0 to 7:{}\n\n"
                       "Values for --state by name:\n"
                       "  alpha-test-function=greater fog-mode=linear fog-source=z\n"
                       "  flat-shading=true target-swizzle-0=bgra\n\n"
                       "Environment:\n  NO_COLOR turns colour off.\n\n"
                       "Exit status:\n  0 done, 1 an input was refused, 2 wrong usage.",
                       as_paragraph(feature_names()), as_paragraph(state_names()));
}

std::string list_source_types() {
    std::string text = "Supported source types:\n";
    for (const SourceType& each : source_types())
        text += fmt::format("  {:<12}  {}\n", each.name, each.description);
    return text;
}

std::string list_target_types(const std::string& source) {
    std::string text = fmt::format("Supported target types for source type '{}':\n", source);
    const bool is_any_model = source == "bytecode" || source == "none" || source == "d3d-asm";
    for (const Format& format : formats()) {
        const bool is_bytecode = format.is_binary && format.output_type != D3DSPV_OUTPUT_SPIRV;
        if (is_bytecode ? is_any_model || source == format.name
                        : source != "vsir" || format.output_type != D3DSPV_OUTPUT_D3D_ASM)
            text += fmt::format("  {:<12}  {}\n", format.name, format.description);
    }
    return text;
}

} // namespace d3dspv::compiler
