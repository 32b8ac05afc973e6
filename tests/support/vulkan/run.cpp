#include "support/vulkan/run.h"

#include "shader-runner/vulkan/run.h"
#include "support/settings.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace d3dspv::test {
namespace {

/// The program sets its own environment, so that it behaves the same under Meson and when it is run by hand.
void prepare_lavapipe() {
    if (const std::optional<std::filesystem::path> prefix = pinned_prefix()) {
        setenv("VK_DRIVER_FILES", std::filesystem::directory_iterator(*prefix / "share/vulkan/icd.d")->path().c_str(),
               1);
        setenv("VK_LAYER_PATH", (*prefix / "share/vulkan/explicit_layer.d").c_str(), 1);
    }
    setenv("VK_LOADER_LAYERS_DISABLE", "~implicit~", 1);
    // This gives lavapipe waves of 8 lanes on any processor.
    setenv("LP_NATIVE_VECTOR_WIDTH", "256", 1);
}

const runner::Instance* open_instance() {
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    if (!named_device())
        prepare_lavapipe();
    try {
        return new runner::Instance([](const char* message) { ADD_FAILURE() << "validation layer: " << message; });
    } catch (const runner::Unavailable&) {
        if (!named_device())
            throw;
        return new runner::Instance(nullptr);
    }
}

const runner::Instance& instance() {
    // This and the driver are never destroyed, because the Vulkan driver's own statics may be destroyed first.
    static const runner::Instance* const opened = open_instance();
    return *opened;
}

} // namespace

std::string device_choice() {
    return named_device().value_or("llvmpipe");
}

std::string library_path_setting() {
    // The test program's run path names this folder, so its layer comes first on a named device too.
    const std::filesystem::path prefix = D3DSPV_TEST_PREFIX;
    std::string folders = prefix.empty() ? prefix : prefix / "lib";
    if (const char* inherited = std::getenv("LD_LIBRARY_PATH"))
        folders += (folders.empty() ? "" : ":") + std::string(inherited);
    return "LD_LIBRARY_PATH=" + folders;
}

runner::Driver& driver() {
    try {
        static runner::Driver* const opened = new runner::Driver(instance(), device_choice());
        return *opened;
    } catch (const runner::Unavailable& reason) {
        if (!named_device())
            skip_test(reason.what());
        std::fprintf(stderr, "error: %s\n", reason.what());
        std::exit(2);
    }
}

bool has_validation_layer() {
    driver();
    return instance().validates();
}

void require_validation_layer() {
    if (!has_validation_layer())
        skip_test("the validation layer is not installed");
}

void require_first_device() {
    if (named_device() && driver().physical_device() != instance().physical_devices().front())
        skip_test("this program cannot be given a device, and the named device is not the first");
}

Options device_options() {
    const runner::Features& features = driver().features();
    return {.features = std::vector(features.begin(), features.end())};
}

Options options_naming_driver() {
    static const d3dspv_driver_info named = {.type = D3DSPV_STRUCTURE_TYPE_DRIVER_INFO, .driver_id = driver().id()};
    Options options = device_options();
    options.next = &named;
    return options;
}

void require(d3dspv_feature feature) {
    end_test_on_error([&] { driver().require(feature); });
}

uint32_t threads_per_wave(uint32_t group_size) {
    const VkPhysicalDeviceVulkan13Properties& device = driver().properties_1_3();
    if (device.minSubgroupSize < std::min(group_size, device.maxSubgroupSize))
        skip_test("the driver chooses how to split a group of " + std::to_string(group_size) + " threads into waves");
    return std::min(group_size, device.minSubgroupSize);
}

void require_current_driver(const std::string& reason) {
    if (const std::optional<uint32_t> release = driver().lavapipe_release(); release && *release < 25)
        skip_test("this lavapipe is old: " + reason);
}

Words run_compute(const Module& module, Words words) {
    const Slot u0{Slot::u, 0};
    return words_of(dispatch(module, {{u0, Buffer{std::move(words)}}}).at(u0));
}

Resources dispatch(const Module& module, Resources resources, std::array<uint32_t, 3> groups,
                   const runner::Setup& setup) {
    runner::Dispatch state{std::move(resources), groups, setup};
    end_test_on_error([&] { run(driver(), module, state); });
    return state.resources;
}

Draw draw(const std::vector<Module>& stages, Draw state) {
    end_test_on_error([&] { run(driver(), stages, state); });
    return state;
}

Draw draw(const Module& vertex, const Module& pixel, Draw state) {
    return draw({vertex, pixel}, std::move(state));
}

} // namespace d3dspv::test

/// The driver and the layer stay open to the end, so LeakSanitizer would report what they hold.
extern "C" const char* __lsan_default_suppressions() { // NOLINT(readability-identifier-naming): its name is fixed.
    return "leak:libVkLayer_khronos_validation\nleak:libvulkan_lvp\nleak:libLLVM\n";
}

/// GCC 12's sanitizer guesses the bounds of a loaded library's thread-local storage, and now and then guesses wrongly
/// and crashes in its leak check. Without the guess it still scans that storage, as memory of the dynamic linker.
extern "C" const char* __asan_default_options() { // NOLINT(readability-identifier-naming): its name is fixed.
    return "intercept_tls_get_addr=0";
}
