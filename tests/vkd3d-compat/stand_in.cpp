// Stands in for libvkd3d-shader: it says that it was called, and succeeds at everything.
#include "vkd3d-compat/abi.h"

#include <cstdio>

namespace d3dspv::vkd3d {

Result vkd3d_shader_compile(const CompileInfo* /*info*/, Code* /*out*/, char** /*messages*/) {
    std::puts("stand-in compiles");
    return Result::ok;
}

Result vkd3d_shader_scan(const CompileInfo* /*info*/, char** /*messages*/) {
    std::puts("stand-in scans");
    return Result::ok;
}

Result vkd3d_shader_preprocess(const CompileInfo* /*info*/, Code* /*out*/, char** /*messages*/) {
    std::puts("stand-in preprocesses");
    return Result::ok;
}

void vkd3d_shader_free_shader_code(Code* /*code*/) {}

} // namespace d3dspv::vkd3d
