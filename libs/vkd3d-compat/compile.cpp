// Decides whether d3dspv or the real library serves a request.
#include "vkd3d-compat/listing.h"
#include "vkd3d-compat/parameters.h"
#include "vkd3d-compat/real_library.h"
#include "vkd3d-compat/scan.h"
#include "vkd3d-compat/spirv_text.h"
#include "vkd3d-compat/translate.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

namespace d3dspv::vkd3d {
namespace {

constexpr std::array own_sources = {SourceType::dxbc_tpf, SourceType::d3d_bytecode, SourceType::dxbc_dxil};
constexpr std::array own_targets = {TargetType::spirv_binary, TargetType::d3d_asm};

bool is_bytecode(SourceType type) {
    return std::find(own_sources.begin(), own_sources.end(), type) != own_sources.end();
}

bool is_spirv(TargetType type) {
    return type == TargetType::spirv_binary || type == TargetType::spirv_text;
}

/// Whether the request goes to the real library. Bytecode to Vulkan never does, even if d3dspv refuses it.
bool is_foreign(const CompileInfo* info) {
    if (!info || info->source_type == SourceType::none)
        return false;
    if (!is_bytecode(info->source_type))
        return true;
    if (is_spirv(info->target_type)) {
        const auto* target = find<SpirvTargetInfo>(*info);
        return target && target->environment == SpirvEnvironment::opengl_4_5;
    }
    return info->target_type != TargetType::none && info->target_type != TargetType::d3d_asm;
}

LogLevel log_level_of(const CompileInfo* info) {
    return info ? info->log_level : LogLevel::error;
}

const char* foreign_work_of(const CompileInfo& info) {
    switch (info.source_type) {
    case SourceType::hlsl: return "compiling HLSL";
    case SourceType::fx: return "reading an effect";
    case SourceType::tx: return "reading a texture shader";
    default: break;
    }
    if (!is_bytecode(info.source_type))
        return "this source type";
    switch (info.target_type) {
    case TargetType::glsl: return "writing GLSL";
    case TargetType::msl: return "writing MSL";
    default: return is_spirv(info.target_type) ? "writing SPIR-V for OpenGL" : "this target type";
    }
}

Result lack_real_library(const CompileInfo* info, const char* work, char** messages) {
    return Call::run(messages, log_level_of(info), [&](Call& call) {
        call.logs_failure = true;
        fail(Result::not_implemented,
             std::string(work) + " needs libvkd3d-shader, and none that can do it is loaded beside d3dspv");
    });
}

/// Moves the real library's code and messages to the caller's heap, if that is another.
Result adopt(Result result, const CompileInfo* info, Code* code, char** messages) noexcept try {
    const bool has_succeeded = static_cast<int>(result) >= 0;
    if (messages)
        note_real_block(*messages);
    if (has_succeeded && code)
        note_real_block(code->code);
    if (has_succeeded && info)
        note_real_scans(*info);
    if (shares_heap_with_real_library())
        return result;
    if (messages && *messages)
        release(std::exchange(*messages,
                              static_cast<char*>(const_cast<void*>(hand_over(std::string_view(*messages)).code))));
    if (has_succeeded && code && code->code)
        release(std::exchange(*code, hand_over({static_cast<const char*>(code->code), code->size})).code);
    return result;
} catch (const std::bad_alloc&) {
    // What was not moved can still be freed through the interface.
    return result;
}

Result serve(const CompileInfo* info, char** messages, const std::function<void(Call&)>& body) {
    return Call::run(messages, log_level_of(info), [&](Call& call) {
        call.logs_failure = true;
        require_argument(info && info->link.type == StructureType::compile_info,
                         "the request is not a vkd3d_shader_compile_info");
        require_argument(info->source_type != SourceType::none, "the request has no source type");
        clear_scans(*info);
        try {
            body(call);
        } catch (...) {
            free_scans(*info);
            check_container(*info);
            throw;
        }
    });
}

/// Reflecting on a shader of models 1 to 3 costs as much as translating it. That is needed only for a scan, for default
/// bindings, and for the flat copies of colours, whose locations follow the last input that the shader reads.
bool needs_full_reflection(const CompileInfo& info) {
    const auto* interface = find<InterfaceInfo>(info);
    return has_scans(info) || !interface || interface->binding_count == 0 || chooses_flat_shading_late(info);
}

Code compile(Call& call, const CompileInfo& info) {
    require_argument(info.target_type != TargetType::none, "the request has no target type");
    const d3dspv_source_info source = bytecode_of(call, info);
    const adapter::ShaderFiles files(source, log);
    if (info.target_type == TargetType::d3d_asm) {
        if (has_scans(info))
            fill_scans(Shader(call, source), info);
        return hand_over(listing_of(call, source, info));
    }
    d3dspv_source_info parsed = source;
    if (!needs_full_reflection(info))
        parsed.flags |= D3DSPV_SOURCE_DECLARATIONS_ONLY;
    if (wants_debug_info(info))
        parsed.flags |= D3DSPV_SOURCE_KEEP_DEBUG_INFO;
    Shader shader(call, parsed);
    fill_scans(shader, info);
    return translate(call, std::move(shader), info, files);
}

/// The caller never frees these lists, so one copy of each distinct list is kept.
template <typename Type>
const Type* keep(std::set<Type> types, uint32_t* count) {
    static std::mutex mutex;
    static std::set<std::vector<Type>> kept;
    const std::lock_guard lock(mutex);
    *count = static_cast<uint32_t>(types.size());
    return kept.emplace(types.begin(), types.end()).first->data();
}

} // namespace

const char* vkd3d_shader_get_version(uint32_t* major, uint32_t* minor) {
    if (major)
        *major = 2;
    if (minor)
        *minor = 0;
    return "vkd3d-shader 2.0 (d3dspv " D3DSPV_VERSION ")";
}

const SourceType* vkd3d_shader_get_supported_source_types(uint32_t* count) {
    std::set<SourceType> types(own_sources.begin(), own_sources.end());
    if (const auto real = D3DSPV_REAL(vkd3d_shader_get_supported_source_types)) {
        const SourceType* others = real(count);
        types.insert(others, others + *count);
    }
    return keep(std::move(types), count);
}

const TargetType* vkd3d_shader_get_supported_target_types(SourceType source_type, uint32_t* count) {
    std::set<TargetType> types;
    if (const auto real = D3DSPV_REAL(vkd3d_shader_get_supported_target_types)) {
        const TargetType* others = real(source_type, count);
        types.insert(others, others + *count);
    }
    if (is_bytecode(source_type)) {
        types.insert(own_targets.begin(), own_targets.end());
        types.erase(TargetType::spirv_text);
        if (can_write_spirv_text())
            types.insert(TargetType::spirv_text);
    }
    return keep(std::move(types), count);
}

void vkd3d_shader_set_log_callback(LogCallback callback) {
    set_log(callback);
    if (const auto real = D3DSPV_REAL(vkd3d_shader_set_log_callback))
        real(callback);
}

Result vkd3d_shader_compile(const CompileInfo* info, Code* out, char** messages) {
    const CallerScope caller;
    if (out)
        *out = {};
    if (is_foreign(info)) {
        const auto real = D3DSPV_REAL(vkd3d_shader_compile);
        return real ? adopt(real(info, out, messages), info, out, messages)
                    : lack_real_library(info, foreign_work_of(*info), messages);
    }
    return serve(info, messages, [&](Call& call) {
        require_argument(out, "the pointer for the code is NULL");
        *out = compile(call, *info);
    });
}

Result vkd3d_shader_scan(const CompileInfo* info, char** messages) {
    const CallerScope caller;
    const auto real = is_foreign(info) ? D3DSPV_REAL(vkd3d_shader_scan) : nullptr;
    if (real)
        return adopt(real(info, messages), info, nullptr, messages);
    if (is_foreign(info) && !is_bytecode(info->source_type))
        return lack_real_library(info, foreign_work_of(*info), messages);
    return serve(info, messages, [&](Call& call) {
        const d3dspv_source_info source = bytecode_of(call, *info);
        const adapter::ShaderFiles files(source, log);
        fill_scans(Shader(call, source), *info);
    });
}

Result vkd3d_shader_preprocess(const CompileInfo* info, Code* out, char** messages) {
    const CallerScope caller;
    const auto real = D3DSPV_REAL(vkd3d_shader_preprocess);
    return real ? adopt(real(info, out, messages), nullptr, out, messages)
                : lack_real_library(info, "preprocessing", messages);
}

void vkd3d_shader_free_messages(char* messages) {
    release(messages);
}

void vkd3d_shader_free_shader_code(Code* code) {
    if (code)
        release(code->code);
}

} // namespace d3dspv::vkd3d
