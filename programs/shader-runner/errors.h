#pragma once

#include <stdexcept>

namespace d3dspv::runner {

/// Fails the test, because of a mistake in it, a refused shader or a failed Vulkan call.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Skips the test, because the device lacks something that it needs.
struct Unavailable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace d3dspv::runner
