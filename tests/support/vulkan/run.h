// Runs modules on lavapipe through the shader runner's code. A message from the validation layer fails the test.
#pragma once

#include "shader-runner/errors.h"
#include "shader-runner/vulkan/driver.h"
#include "shader-runner/vulkan/work.h"
#include "support/stop.h"
#include "support/translate.h"

#include <array>
#include <filesystem>

namespace d3dspv::test {

using runner::Buffer, runner::Draw, runner::Image, runner::Resource, runner::Resources, runner::Sampler, runner::Slot,
    runner::Words, runner::words_of;

/// Where the pinned lavapipe and layer are, or an empty path if the system's are used.
std::filesystem::path pinned_libraries();

/// Opened once for the process, whose children then find the same one.
/// Skips the test if there is no lavapipe with Vulkan 1.3, or no validation layer.
runner::Driver& driver();

/// Calls the runner, and skips or fails the test as its exceptions say.
decltype(auto) end_test_on_error(const auto& call) {
    try {
        return call();
    } catch (const runner::Unavailable& reason) {
        skip_test(reason.what());
    } catch (const runner::Failure& reason) {
        fail_test(reason.what());
    }
}

/// Options whose target is all that the device has.
Options device_options();

/// Skips the test if the device lacks the feature.
void require(d3dspv_feature feature);

/// Skips the test unless the device's waves have this many lanes.
void require_wave_size(uint32_t lanes);

/// Skips the test on a lavapipe older than Mesa 25, for the reason given.
void require_current_driver(const std::string& reason);

/// Runs one group with `words` in the storage buffer u0, and returns what it leaves there.
Words run_compute(const Module& module, Words words);

/// Returns the resources as the shader leaves them.
Resources dispatch(const Module& module, Resources resources, std::array<uint32_t, 3> groups = {1, 1, 1},
                   const runner::Setup& setup = {});

/// Returns the draw with its resources and attachments as the shaders leave them.
Draw draw(const std::vector<Module>& stages, Draw state);
Draw draw(const Module& vertex, const Module& pixel, Draw state);

} // namespace d3dspv::test
