#include "support/vulkan/run.h"

#include "shader-runner/vulkan/run.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace d3dspv::test {
namespace {

/// Done here rather than by Meson, so that a test program does the same when it is run by hand.
void choose_vulkan() {
    const std::filesystem::path prefix = D3DSPV_TEST_PREFIX;
    if (!prefix.empty()) {
        setenv("VK_DRIVER_FILES", std::filesystem::directory_iterator(prefix / "share/vulkan/icd.d")->path().c_str(),
               1);
        setenv("VK_LAYER_PATH", (prefix / "share/vulkan/explicit_layer.d").c_str(), 1);
    }
    setenv("VK_LOADER_LAYERS_DISABLE", "~implicit~", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    // Waves of 8 lanes, whatever the processor.
    setenv("LP_NATIVE_VECTOR_WIDTH", "256", 1);
}

} // namespace

std::filesystem::path pinned_libraries() {
    const std::filesystem::path prefix = D3DSPV_TEST_PREFIX;
    return prefix.empty() ? prefix : prefix / "lib";
}

runner::Driver& driver() {
    return end_test_on_error([]() -> runner::Driver& {
        // Never destroyed: by the time statics are, the driver's own may be gone.
        static const runner::Instance* const instance = [] {
            choose_vulkan();
            return new runner::Instance([](const char* message) { ADD_FAILURE() << "validation layer: " << message; });
        }();
        static runner::Driver* const lavapipe = new runner::Driver(*instance, "llvmpipe");
        return *lavapipe;
    });
}

Options device_options() {
    const runner::Features& features = driver().features();
    return {.features = std::vector(features.begin(), features.end())};
}

void require(d3dspv_feature feature) {
    end_test_on_error([&] { driver().require(feature); });
}

void require_wave_size(uint32_t lanes) {
    if (driver().wave_size() != lanes)
        skip_test("this lavapipe's waves do not have " + std::to_string(lanes) + " lanes");
}

void require_current_driver(const std::string& reason) {
    if (driver().lavapipe_release() < 25U)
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
