// Helps to test the library's internal functions, which report a failure by throwing an Error.
#pragma once

#include "base/error.h"

#include <gtest/gtest.h>

namespace d3dspv::test {

/// Runs `action` and returns the message of its error, which must be of the kind `fault`.
template <typename Action>
std::string refusal(Action action, Fault fault = Fault::invalid_shader) {
    try {
        action();
    } catch (const Error& error) {
        EXPECT_EQ(error.fault(), fault) << error.what();
        return error.what();
    }
    return "(it was not refused)";
}

} // namespace d3dspv::test
