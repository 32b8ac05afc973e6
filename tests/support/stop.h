// Ends the running test from any depth. GoogleTest's own macros only return from the function that holds them.
#pragma once

#include <string>

namespace d3dspv::test {

[[noreturn]] void fail_test(const std::string& reason);

/// Skips a test that the device, its driver or the validator cannot run. On the pinned lavapipe, the test fails
/// instead.
[[noreturn]] void skip_test(const std::string& reason);

} // namespace d3dspv::test
