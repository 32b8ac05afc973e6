// Stands in for the real vkd3d-shader. Like it, this hands out blocks from its C runtime's malloc().
#include "vkd3d-compat/abi.h"

#include <cstdlib>
#include <cstring>

namespace d3dspv::vkd3d {
namespace {

char* copy_of(const char* text) {
    const size_t size = std::strlen(text) + 1;
    return static_cast<char*>(std::memcpy(std::malloc(size), text, size));
}

} // namespace

Result vkd3d_shader_compile(const CompileInfo* /*info*/, Code* out, char** messages) {
    *out = {copy_of("real code"), sizeof "real code"};
    *messages = copy_of("real message");
    return Result::ok;
}

Result vkd3d_shader_preprocess(const CompileInfo* info, Code* out, char** messages) {
    return vkd3d_shader_compile(info, out, messages);
}

Result vkd3d_shader_scan(const CompileInfo* info, char** /*messages*/) {
    auto* scan = static_cast<ScanDescriptorInfo*>(const_cast<void*>(info->link.next));
    scan->descriptors = static_cast<DescriptorInfo*>(std::malloc(sizeof(DescriptorInfo)));
    scan->descriptor_count = 1;
    return Result::ok;
}

void vkd3d_shader_free_shader_signature(Signature* signature) {
    std::free(signature->elements);
}

void vkd3d_shader_set_log_callback(LogCallback /*callback*/) {}

const SourceType* vkd3d_shader_get_supported_source_types(uint32_t* count) {
    static constexpr SourceType hlsl = SourceType::hlsl;
    *count = 1;
    return &hlsl;
}

const TargetType* vkd3d_shader_get_supported_target_types(SourceType /*source_type*/, uint32_t* count) {
    *count = 0;
    return nullptr;
}

} // namespace d3dspv::vkd3d
