#pragma once

#include <stdexcept>

namespace d3dspv::runner {

/// A mistake in a test, a refused shader or a Vulkan call that went wrong. The test fails.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Something that a test needs and the device lacks. The test is skipped.
struct Unavailable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace d3dspv::runner
