#include "formats.h"

#include "reflection.h"
#include "spirv_tools.h"

namespace d3dspv::compiler {
namespace {

std::string copy_code(const d3dspv_module& module) {
    size_t size = 0;
    const void* code = d3dspv_module_get_code(&module, &size);
    return {static_cast<const char*>(code), size};
}

constexpr Format all_formats[] = {
    {"spirv-binary", ".spv", true, D3DSPV_OUTPUT_SPIRV, copy_code},
    {"spirv-text", ".spvasm", false, D3DSPV_OUTPUT_SPIRV, disassemble},
    {"d3d-asm", ".asm", false, D3DSPV_OUTPUT_D3D_ASM, copy_code},
    {"dxbc-tpf", ".dxbc", true, D3DSPV_OUTPUT_DXBC_TPF, copy_code},
    {"vsir", ".vsir", false, D3DSPV_OUTPUT_VSIR, copy_code},
    {"cfg-dot", ".dot", false, D3DSPV_OUTPUT_CFG_DOT, copy_code},
    {"reflection", ".json", false, D3DSPV_OUTPUT_SPIRV, reflect},
};

} // namespace

std::span<const Format> formats() {
    return all_formats;
}

} // namespace d3dspv::compiler
