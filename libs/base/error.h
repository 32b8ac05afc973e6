// Every failure is an Error. The C boundary catches it and turns it into a result code and a message.
#pragma once

#include "base/text.h"

#include <exception>
#include <string>

namespace d3dspv {

enum class Fault { invalid_argument, invalid_shader, checksum, unsupported, missing_feature, limit, internal };

class Error : public std::exception {
public:
    Error(Fault fault, std::string message) : fault_(fault), message_(std::move(message)) {}

    Fault fault() const { return fault_; }
    const char* what() const noexcept override { return message_.c_str(); }

    /// Adds a position to the message. Readers call this as the error propagates, so success pays nothing for it.
    void add_place(std::string_view place);

private:
    Fault fault_;
    std::string message_;
};

[[noreturn, gnu::cold]] void throw_error(Fault fault, fmt::string_view pattern, fmt::format_args arguments);

template <typename... Args>
[[noreturn, gnu::cold]] void fail(Fault fault, fmt::format_string<Args...> pattern, Args... arguments) {
    throw_error(fault, pattern, fmt::make_format_args(arguments...));
}

/// Fails because the input breaks the rules of its format.
template <typename... Args>
[[noreturn, gnu::cold]] void malformed(fmt::format_string<Args...> pattern, Args... arguments) {
    throw_error(Fault::invalid_shader, pattern, fmt::make_format_args(arguments...));
}

/// Fails because valid input cannot be translated. The text names the feature, and " is not supported" is appended.
template <typename... Args>
[[noreturn, gnu::cold]] void unsupported(fmt::format_string<Args...> pattern, Args... arguments) {
    throw_error(Fault::unsupported, pattern, fmt::make_format_args(arguments...));
}

} // namespace d3dspv
