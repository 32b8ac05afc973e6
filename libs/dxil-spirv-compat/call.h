// What the exported functions share: failures, the log, and calls of d3dspv's own API.
#pragma once

#include "d3dspv.h"
#include "dxil_spirv_c.h"

#include <memory>
#include <string>

namespace d3dspv::dxil_spirv {

struct Failure {
    dxil_spv_result result;
    /// Each line ends in a newline.
    std::string text;
};

[[noreturn]] void fail(dxil_spv_result result, const std::string& cause);
void require_argument(bool holds, const char* otherwise);

/// Replaces the characters that could act on a terminal, or split a line of the log.
std::string printable(std::string text);

/// Sends whole lines to the thread's callback, or else to standard error.
void log(dxil_spv_log_level level, const std::string& text) noexcept;

/// Runs the body of an exported function. A failure is logged and becomes the result.
dxil_spv_result guarded(auto body) noexcept {
    try {
        body();
        return DXIL_SPV_SUCCESS;
    } catch (const Failure& failure) {
        log(DXIL_SPV_LOG_LEVEL_ERROR, failure.text);
        return failure.result;
    } catch (const std::bad_alloc&) {
        return DXIL_SPV_ERROR_OUT_OF_MEMORY;
    } catch (const std::exception&) {
        return DXIL_SPV_ERROR_GENERIC;
    }
}

struct Release {
    void operator()(d3dspv_shader* shader) const { d3dspv_shader_free(shader); }
    void operator()(d3dspv_module* module) const { d3dspv_module_free(module); }
    void operator()(d3dspv_container* container) const { d3dspv_container_free(container); }
    void operator()(char* messages) const { d3dspv_free_messages(messages); }
};

template <typename Object>
using Owned = std::unique_ptr<Object, Release>;

/// Takes the messages of a call. It throws them if the call has failed, and otherwise appends them to `warnings`.
void check(d3dspv_result result, char* messages, std::string& warnings);

/// Calls a function of d3dspv.h with all but its last two arguments, and owns what it makes.
template <typename Object>
Owned<Object> make(std::string& warnings, auto function, auto... arguments) {
    Object* made = nullptr;
    char* messages = nullptr;
    const d3dspv_result result = function(arguments..., &made, &messages);
    Owned<Object> object(made);
    check(result, messages, warnings);
    return object;
}

uint32_t count_of(const auto& list) {
    return static_cast<uint32_t>(list.size());
}

} // namespace d3dspv::dxil_spirv
