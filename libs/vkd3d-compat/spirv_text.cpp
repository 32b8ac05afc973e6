#include "vkd3d-compat/spirv_text.h"

#include <spirv-tools/libspirv.hpp>

namespace d3dspv::vkd3d {

bool can_write_spirv_text() {
    return true;
}

std::string spirv_text_of(std::string_view module, uint32_t formatting) {
    const auto option_if = [](bool holds, uint32_t option) { return holds ? option : 0; };
    const uint32_t options = option_if(formatting & Formatting::colour, SPV_BINARY_TO_TEXT_OPTION_COLOR) |
                             option_if(formatting & Formatting::indent, SPV_BINARY_TO_TEXT_OPTION_INDENT) |
                             option_if(formatting & Formatting::offsets, SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET) |
                             option_if(!(formatting & Formatting::header), SPV_BINARY_TO_TEXT_OPTION_NO_HEADER) |
                             option_if(!(formatting & Formatting::raw_ids), SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
    std::vector<uint32_t> words(module.size() / sizeof(uint32_t));
    module.copy(reinterpret_cast<char*>(words.data()), words.size() * sizeof(uint32_t));

    std::string reason;
    spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
    tools.SetMessageConsumer([&](auto, auto, auto, const char* message) { reason += message; });
    std::string text;
    if (!tools.Disassemble(words, &text, options))
        fail(Result::invalid_shader, "SPIRV-Tools cannot list the module: " + reason);
    return text;
}

} // namespace d3dspv::vkd3d
