// Calls the vkd3d adapter as Wine does, and frees some results through the interface and others with its own free().
// It has no start-up code, so that its only malloc() and free() are those of the runtime that the test links.
#include "vkd3d-compat/abi.h"

#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

using namespace d3dspv::vkd3d;

namespace {

void require(bool holds, const char* what) {
    if (holds)
        return;
    std::puts(what);
    std::fflush(nullptr);
    ExitProcess(1);
}

Code read_shader(const char* name) {
    static std::array<char, 1 << 16> bytes;
    FILE* file = std::fopen(name, "rb");
    require(file, "the shader cannot be opened");
    const size_t size = std::fread(bytes.data(), 1, bytes.size(), file);
    std::fclose(file);
    return {bytes.data(), size};
}

void free_results(Code& code, char* messages, bool through_interface) {
    if (through_interface) {
        vkd3d_shader_free_shader_code(&code);
        vkd3d_shader_free_messages(messages);
    } else {
        std::free(const_cast<void*>(code.code));
        std::free(messages);
    }
}

void scan(CompileInfo info) {
    ScanDescriptorInfo descriptors{};
    info.link.next = &descriptors;
    require(vkd3d_shader_scan(&info, nullptr) == Result::ok && descriptors.descriptor_count != 0, "a scan has failed");
    vkd3d_shader_free_scan_descriptor_info(&descriptors);
}

void translate(const char* name, SourceType type, bool frees_through_interface) {
    CompileInfo info{.source = read_shader(name),
                     .source_type = type,
                     .target_type = TargetType::spirv_binary,
                     .log_level = LogLevel::error};
    Code code{};
    char* messages = nullptr;
    require(vkd3d_shader_compile(&info, &code, &messages) == Result::ok, "a shader is refused");
    free_results(code, messages, frees_through_interface);
    scan(info);

    info.source.size /= 2;
    require(vkd3d_shader_compile(&info, &code, &messages) != Result::ok && messages, "half a shader is accepted");
    free_results(code, messages, frees_through_interface);
}

void compile_hlsl(bool frees_through_interface) {
    const CompileInfo info{.source = {"", 1}, .source_type = SourceType::hlsl, .target_type = TargetType::dxbc_tpf};
    for (const bool preprocesses : {false, true}) {
        Code code{};
        char* messages = nullptr;
        const Result result = preprocesses ? vkd3d_shader_preprocess(&info, &code, &messages)
                                           : vkd3d_shader_compile(&info, &code, &messages);
        require(result == Result::ok, "the real library is not called");
        require(std::strcmp(static_cast<const char*>(code.code), "real code") == 0 &&
                    std::strcmp(messages, "real message") == 0,
                "the real library's results are changed");
        free_results(code, messages, frees_through_interface);
    }
    scan(info);
}

void require_empty_heap(const char* runtime) {
    if (const HMODULE module = GetModuleHandleA(runtime)) {
        void* count = reinterpret_cast<void*>(GetProcAddress(module, "count_live_blocks"));
        require(reinterpret_cast<LONG (*)()>(count)() == 0, "a block is never freed");
    }
}

} // namespace

extern "C" void start() {
    for (const bool frees_through_interface : {true, false}) {
        translate("shader.d3dbc", SourceType::d3d_bytecode, frees_through_interface);
        translate("shader.dxbc", SourceType::dxbc_tpf, frees_through_interface);
        compile_hlsl(frees_through_interface);
    }
    require_empty_heap("first.dll");
    require_empty_heap("second.dll");
    std::puts("done");
    std::fflush(nullptr);
    ExitProcess(0);
}
