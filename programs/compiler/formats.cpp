#include "formats.h"

#include "reflection.h"
#include "spirv_tools.h"
#include "summary.h"

#include <fmt/format.h>

namespace d3dspv::compiler {
namespace {

std::string copy_code(const Call& call) {
    const Owned<d3dspv_module> module = call.translate();
    size_t size = 0;
    const void* code = d3dspv_module_get_code(module.get(), &size);
    return {static_cast<const char*>(code), size};
}

std::string list_spirv(const Call& call) {
    return disassemble(*call.translate(), call.formatting);
}

std::string print_cache_key(const Call& call) {
    if (call.validates)
        call.translate();
    d3dspv_cache_key key;
    char* messages = nullptr;
    const d3dspv_result result = d3dspv_get_cache_key(&call.source, &call.info, &key, &messages);
    conclude(result, messages, call.source.name);
    return fmt::format("{:02x}\n", fmt::join(key.bytes, ""));
}

/// The kind of bytecode is detected from its bytes, so all the names for bytecode have the same effect.
constexpr SourceType all_source_types[] = {
    {"bytecode", D3DSPV_SOURCE_TYPE_BYTECODE, "Bytecode of any shader model"},
    {"none", D3DSPV_SOURCE_TYPE_BYTECODE, "The same as bytecode"},
    {"d3dbc", D3DSPV_SOURCE_TYPE_BYTECODE, "Bytecode of shader models 1 to 3"},
    {"dxbc-tpf", D3DSPV_SOURCE_TYPE_BYTECODE, "A container of shader model 4 or 5"},
    {"dxbc-dxil", D3DSPV_SOURCE_TYPE_BYTECODE, "A container of shader model 6"},
    {"d3d-asm", D3DSPV_SOURCE_TYPE_D3D_ASM, "Assembly of shader models 1 to 5"},
    {"vsir", D3DSPV_SOURCE_TYPE_VSIR, "VSIR, the intermediate representation"},
};

constexpr Format all_formats[] = {
    {"spirv-binary", "SPIR-V for Vulkan", ".spv", true, D3DSPV_OUTPUT_SPIRV, true, copy_code},
    {"spirv-text", "SPIR-V assembly", ".spvasm", false, D3DSPV_OUTPUT_SPIRV, true, list_spirv},
    {"d3d-asm", "A listing of the bytecode", ".asm", false, D3DSPV_OUTPUT_D3D_ASM, false, copy_code},
    {"dxbc-tpf", "A container of shader model 4 or 5", ".dxbc", true, D3DSPV_OUTPUT_DXBC_TPF, false, copy_code},
    {"d3dbc", "Bytecode of shader models 1 to 3", ".d3dbc", true, D3DSPV_OUTPUT_D3DBC, false, copy_code},
    {"vsir", "VSIR, the intermediate representation", ".vsir", false, D3DSPV_OUTPUT_VSIR, true, copy_code},
    {"cfg-dot", "The control-flow graph, for Graphviz", ".dot", false, D3DSPV_OUTPUT_CFG_DOT, true, copy_code},
    {"reflection", "Reflection data for the input, as JSON", ".json", false, D3DSPV_OUTPUT_SPIRV, false, reflect},
    {"info", "A summary of the input", ".txt", false, D3DSPV_OUTPUT_SPIRV, false, summarise},
    {"cache-key", "The cache key of the SPIR-V", ".key", false, D3DSPV_OUTPUT_SPIRV, true, print_cache_key},
};

} // namespace

std::span<const SourceType> source_types() {
    return all_source_types;
}

std::span<const Format> formats() {
    return all_formats;
}

} // namespace d3dspv::compiler
