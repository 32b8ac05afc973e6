#include "api/boundary.h"

#include <cstdlib>
#include <new>

namespace d3dspv::api {
namespace {

d3dspv_result result_of(Fault fault) {
    switch (fault) {
    case Fault::invalid_argument: return D3DSPV_ERROR_INVALID_ARGUMENT;
    case Fault::invalid_shader: return D3DSPV_ERROR_INVALID_SHADER;
    case Fault::checksum: return D3DSPV_ERROR_CHECKSUM;
    case Fault::unsupported: return D3DSPV_ERROR_UNSUPPORTED;
    case Fault::missing_feature: return D3DSPV_ERROR_MISSING_FEATURE;
    case Fault::limit: return D3DSPV_ERROR_LIMIT;
    default: return D3DSPV_ERROR_INTERNAL;
    }
}

/// Escapes only control characters, because the caller's name may be in any script. In UTF-8, the C1 controls start
/// with 0xc2.
std::string without_controls(std::string_view name) {
    std::string result;
    while (!name.empty()) {
        const auto byte = [&](size_t index) { return index < name.size() ? static_cast<uint8_t>(name[index]) : 0; };
        const size_t length = byte(0) == 0xc2 && byte(1) >= 0x80 && byte(1) < 0xa0 ? 2 : 1;
        result += length == 2 || byte(0) < 0x80 ? printable(name.substr(0, length)) : std::string(1, name[0]);
        name.remove_prefix(length);
    }
    return result;
}

} // namespace

void give_messages(char** messages, const char* name, std::string_view text) noexcept {
    if (!messages || text.empty())
        return;
    try {
        const std::string prefix = name ? without_controls(name) + ": " : "";
        std::string lines;
        while (!text.empty()) {
            const std::string_view line = text.substr(0, text.find('\n'));
            append(lines, "{}{}\n", prefix, line);
            text.remove_prefix(std::min(text.size(), line.size() + 1));
        }
        *messages = static_cast<char*>(std::malloc(lines.size() + 1));
        if (*messages)
            std::memcpy(*messages, lines.c_str(), lines.size() + 1);
    } catch (const std::exception&) {
        *messages = nullptr;
    }
}

d3dspv_result report_exception(char** messages, const char* name) noexcept {
    try {
        throw;
    } catch (const Error& error) {
        give_messages(messages, name, error.what());
        return result_of(error.fault());
    } catch (const std::bad_alloc&) {
        give_messages(messages, name, "out of memory");
        return D3DSPV_ERROR_OUT_OF_MEMORY;
    } catch (const std::exception& error) {
        give_messages(messages, name, error.what());
        return D3DSPV_ERROR_INTERNAL;
    }
}

void check_flags(uint32_t flags, uint32_t known, const char* what) {
    if (flags & ~known)
        misused("the {} flags {:#x} are unknown", what, flags & ~known);
}

} // namespace d3dspv::api
