// For tests of the library's insides, whose failures are exceptions.
#pragma once

#include "base/error.h"

#include <gtest/gtest.h>

namespace d3dspv::test {

/// The message of the error that `action` must fail with.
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
