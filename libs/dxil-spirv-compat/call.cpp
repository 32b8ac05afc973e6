#include "dxil-spirv-compat/call.h"

#include <algorithm>
#include <cstdio>

namespace d3dspv::dxil_spirv {
namespace {

// These have no destructors, because MinGW runs those of a DLL's threads unreliably.
thread_local dxil_spv_log_cb log_callback;
thread_local void* log_userdata;

dxil_spv_result result_of(d3dspv_result result) {
    switch (result) {
    case D3DSPV_ERROR_OUT_OF_MEMORY: return DXIL_SPV_ERROR_OUT_OF_MEMORY;
    case D3DSPV_ERROR_INVALID_ARGUMENT: return DXIL_SPV_ERROR_INVALID_ARGUMENT;
    case D3DSPV_ERROR_INVALID_SHADER: return DXIL_SPV_ERROR_PARSER;
    case D3DSPV_ERROR_UNSUPPORTED:
    case D3DSPV_ERROR_MISSING_FEATURE:
    case D3DSPV_ERROR_LIMIT: return DXIL_SPV_ERROR_UNSUPPORTED_FEATURE;
    default: return DXIL_SPV_ERROR_GENERIC;
    }
}

} // namespace

void fail(dxil_spv_result result, const std::string& cause) {
    throw Failure{result, cause + '\n'};
}

void require_argument(bool holds, const char* otherwise) {
    if (!holds)
        fail(DXIL_SPV_ERROR_INVALID_ARGUMENT, otherwise);
}

std::string printable(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return text;
}

void log(dxil_spv_log_level level, const std::string& text) noexcept try {
    // vkd3d-proton puts "dxil-spirv: " before each message, so the name tells its users which translator is speaking.
    const std::string message = "d3dspv: " + text;
    if (log_callback)
        log_callback(log_userdata, level, message.c_str());
    else
        std::fputs(message.c_str(), stderr);
} catch (const std::bad_alloc&) {
    std::fputs(text.c_str(), stderr);
}

void check(d3dspv_result result, char* messages, std::string& warnings) {
    const Owned<char> owned(messages);
    if (result != D3DSPV_OK)
        throw Failure{result_of(result), messages ? messages : "out of memory\n"};
    if (messages)
        warnings += messages;
}

} // namespace d3dspv::dxil_spirv

void dxil_spv_get_version(unsigned* major, unsigned* minor, unsigned* patch) {
    *major = DXIL_SPV_API_VERSION_MAJOR;
    *minor = DXIL_SPV_API_VERSION_MINOR;
    *patch = DXIL_SPV_API_VERSION_PATCH;
}

void dxil_spv_set_thread_log_callback(dxil_spv_log_cb callback, void* userdata) {
    d3dspv::dxil_spirv::log_callback = callback;
    d3dspv::dxil_spirv::log_userdata = userdata;
}

void dxil_spv_begin_thread_allocator_context() {}

void dxil_spv_end_thread_allocator_context() {}

void dxil_spv_reset_thread_allocator_context() {}
