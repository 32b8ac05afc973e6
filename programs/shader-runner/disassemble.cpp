#include "shader-runner/disassemble.h"

#include "shader-runner/errors.h"

#include <spirv-tools/libspirv.h>

#include <memory>

namespace d3dspv::runner {

std::string disassemble(std::span<const uint32_t> words) {
    const std::shared_ptr<spv_context_t> context(spvContextCreate(SPV_ENV_VULKAN_1_3), spvContextDestroy);
    const uint32_t options = SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_NO_HEADER;
    spv_text text = nullptr;
    if (spvBinaryToText(context.get(), words.data(), words.size(), options, &text, nullptr) != SPV_SUCCESS)
        throw Unavailable("this SPIRV-Tools cannot disassemble the module");
    std::string result(text->str, text->length);
    spvTextDestroy(text);
    return result;
}

} // namespace d3dspv::runner
