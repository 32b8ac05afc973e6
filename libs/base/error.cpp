#include "base/error.h"

namespace d3dspv {

void Error::add_place(std::string_view place) {
    message_ = formatted("{}: {}", place, message_);
}

void throw_error(Fault fault, fmt::string_view pattern, fmt::format_args arguments) {
    std::string message;
    append_formatted(message, pattern, arguments);
    if (fault == Fault::unsupported)
        message += " is not supported";
    throw Error(fault, std::move(message));
}

} // namespace d3dspv
