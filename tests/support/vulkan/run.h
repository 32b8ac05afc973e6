// Runs modules through the shader runner's code. A message from the validation layer fails the test.
// To link with this, a suite needs the key 'runs_shaders' or 'test_files'; see tests/meson.build.
#pragma once

#include "shader-runner/errors.h"
#include "shader-runner/vulkan/driver.h"
#include "shader-runner/vulkan/work.h"
#include "support/stop.h"
#include "support/translate.h"

#include <array>
#include <string>

namespace d3dspv::test {

using runner::Buffer, runner::Draw, runner::Image, runner::Resource, runner::Resources, runner::Sampler, runner::Slot,
    runner::Words, runner::words_of;

/// The value of the shader runner's --device that chooses the tests' device.
std::string device_choice();

/// An argument for `env`, with which another program finds the libraries of the same driver and layer.
std::string library_path_setting();

/// Returns the driver, which is opened once. Child processes then find the same driver.
/// By default, it skips the test if there is no lavapipe with Vulkan 1.3, or no validation layer.
/// If a device is named and cannot be opened, it ends the process with one message.
runner::Driver& driver();

/// Only a named device is used without the layer.
bool has_validation_layer();
void require_validation_layer();

/// Skips the test if another device is named. Use it for a program that takes the first device that it finds.
void require_first_device();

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

/// Returns options that list every feature of the device.
Options device_options();

/// Returns the same options, with the device's driver named.
Options options_naming_driver();

/// Skips the test if the device lacks the feature.
void require(d3dspv_feature feature);

/// Returns how many consecutive threads of a group share a wave. Skips the test if pipelines may differ in that.
uint32_t threads_per_wave(uint32_t group_size);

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
