#include "vkd3d-compat/call.h"

#include <atomic>
#include <cstdio>

namespace d3dspv::vkd3d {
namespace {

/// The pointer is wrapped because MinGW's va_list has attributes, which a template argument cannot have.
struct Log {
    LogCallback callback;
};

std::atomic<Log> current_log;

void call_log(LogCallback callback, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    callback(format, arguments);
    va_end(arguments);
}

Result result_of(d3dspv_result result, Result damage) {
    switch (result) {
    case D3DSPV_ERROR_CHECKSUM: return Result::invalid_argument;
    case D3DSPV_ERROR_OUT_OF_MEMORY: return Result::out_of_memory;
    case D3DSPV_ERROR_INVALID_ARGUMENT:
    case D3DSPV_ERROR_INVALID_SHADER:
    case D3DSPV_ERROR_MISSING_FEATURE:
    case D3DSPV_ERROR_LIMIT: return damage;
    case D3DSPV_ERROR_UNSUPPORTED: return Result::not_implemented;
    default: return Result::error;
    }
}

char* copy_of(const std::string& text) {
    return static_cast<char*>(std::memcpy(allocate(text.size() + 1), text.c_str(), text.size() + 1));
}

} // namespace

void fail(Result result, const std::string& cause) {
    throw Failure{result, cause + '\n'};
}

void require_argument(bool holds, const char* otherwise) {
    if (!holds)
        fail(Result::invalid_argument, otherwise);
}

void log(const std::string& text) {
    if (const LogCallback callback = current_log.load().callback)
        call_log(callback, "d3dspv: %s", text.c_str());
    else
        std::fprintf(stderr, "d3dspv: %s", text.c_str());
}

void set_log(LogCallback callback) {
    current_log = {callback};
}

Result Call::run(char** messages, LogLevel level, const std::function<void(Call&)>& body) noexcept try {
    if (messages)
        *messages = nullptr;
    Call call;
    try {
        body(call);
    } catch (const Failure& failure) {
        if (messages && level >= LogLevel::error)
            *messages = copy_of(failure.text);
        else if (call.logs_failure)
            log(failure.text);
        return failure.result;
    }
    if (messages && level >= LogLevel::warning && !call.warnings_.empty())
        *messages = copy_of(call.warnings_);
    return Result::ok;
} catch (const std::bad_alloc&) {
    return Result::out_of_memory;
} catch (const std::exception&) {
    return Result::error;
}

void Call::check(d3dspv_result result, char* text) {
    const std::unique_ptr<char, void (*)(char*)> owned(text, d3dspv_free_messages);
    if (result != D3DSPV_OK)
        throw Failure{result_of(result, damage), text ? text : "out of memory\n"};
    if (text)
        warnings_ += text;
}

d3dspv_source_info source_of(const Code* code, const char* name) {
    require_argument(code, "the code is NULL");
    return {.type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, .data = code->code, .size = code->size, .name = name};
}

Code hand_over(std::string_view bytes) {
    char* copy = static_cast<char*>(allocate(bytes.size() + 1));
    copy[bytes.copy(copy, bytes.size())] = '\0';
    return {copy, bytes.size()};
}

Code hand_over(const d3dspv_blob& blob) {
    return hand_over(bytes_of(blob));
}

} // namespace d3dspv::vkd3d
