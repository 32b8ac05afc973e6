#include "spirv_tools.h"

#include <fmt/core.h>
#include <spirv-tools/libspirv.hpp>

#include <span>
#include <stdexcept>

namespace d3dspv::compiler {
namespace {

spv_target_env to_target(d3dspv_environment environment) {
    switch (environment) {
    case D3DSPV_ENVIRONMENT_VULKAN_1_0: return SPV_ENV_VULKAN_1_0;
    case D3DSPV_ENVIRONMENT_VULKAN_1_1: return SPV_ENV_VULKAN_1_1;
    case D3DSPV_ENVIRONMENT_VULKAN_1_2: return SPV_ENV_VULKAN_1_2;
    default: return SPV_ENV_VULKAN_1_3;
    }
}

std::span<const uint32_t> words_of(const d3dspv_module& module) {
    size_t size = 0;
    const void* code = d3dspv_module_get_code(&module, &size);
    return {static_cast<const uint32_t*>(code), size / sizeof(uint32_t)};
}

spvtools::MessageConsumer append_to(std::string& text) {
    return [&text](spv_message_level_t, const char*, const spv_position_t&, const char* message) { text += message; };
}

uint32_t to_options(const Formatting& formatting) {
    const auto option_if = [](bool holds, uint32_t option) { return holds ? option : 0; };
    return option_if(formatting.colour.value_or(false), SPV_BINARY_TO_TEXT_OPTION_COLOR) |
           option_if(formatting.indent, SPV_BINARY_TO_TEXT_OPTION_INDENT) |
           option_if(formatting.offsets, SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET) |
           option_if(!formatting.header, SPV_BINARY_TO_TEXT_OPTION_NO_HEADER) |
           option_if(!formatting.raw_ids, SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
}

/// The message names the release of SPIRV-Tools, because an old one rejects extensions that it does not know.
[[noreturn]] void fail(const std::string& reason) {
    throw std::runtime_error(fmt::format("SPIRV-Tools {} rejects the module: {}", spvSoftwareVersionString(), reason));
}

} // namespace

void validate(const d3dspv_module& module, d3dspv_environment environment) {
    std::string reason;
    spvtools::SpirvTools tools(to_target(environment));
    tools.SetMessageConsumer(append_to(reason));
    const std::span<const uint32_t> words = words_of(module);
    if (!tools.Validate(words.data(), words.size()))
        fail(reason);
}

std::string disassemble(const d3dspv_module& module, const Formatting& formatting) {
    std::string reason;
    spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
    tools.SetMessageConsumer(append_to(reason));
    const std::span<const uint32_t> words = words_of(module);
    std::string text;
    if (!tools.Disassemble(words.data(), words.size(), &text, to_options(formatting)))
        fail(reason);
    return text;
}

} // namespace d3dspv::compiler
