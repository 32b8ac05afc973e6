#include "support/vulkan/driver.h"

#include "support/stop.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <vector>

namespace d3dspv::test {
namespace {

/// Set here rather than by Meson, so that a test program does the same when it is run by hand.
void set_environment() {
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

VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user_data*/) {
    ADD_FAILURE() << "validation layer: " << data->pMessage;
    return VK_FALSE;
}

/// Returns null if there is no driver or no layer.
VkInstance create_instance() {
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const char* extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = 1,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = 1,
                                    .ppEnabledExtensionNames = &extension};
    VkInstance instance = VK_NULL_HANDLE;
    return vkCreateInstance(&info, nullptr, &instance) == VK_SUCCESS ? instance : VK_NULL_HANDLE;
}

void listen_to_layer(VkInstance instance) {
    const VkDebugUtilsMessengerCreateInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                  .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                     VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                  .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                  .pfnUserCallback = report};
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    check(create(instance, &info, nullptr, &messenger));
}

} // namespace

void check(VkResult result) {
    if (result != VK_SUCCESS)
        fail_test("a Vulkan call returned " + std::to_string(result));
}

Driver& Driver::get() {
    // Never destroyed: by the time statics are, the driver's own may be gone.
    static Driver* const driver = new Driver;
    if (!driver->physical_device_)
        skip_test("there is no lavapipe with Vulkan 1.3, or no validation layer");
    return *driver;
}

Driver::Driver() {
    set_environment();
    instance_ = create_instance();
    if (!instance_)
        return;
    listen_to_layer(instance_);

    uint32_t count = 0;
    vkEnumeratePhysicalDevices(instance_, &count, nullptr);
    std::vector<VkPhysicalDevice> candidates(count);
    vkEnumeratePhysicalDevices(instance_, &count, candidates.data());
    for (VkPhysicalDevice candidate : candidates) {
        if (try_device(candidate))
            break;
    }
}

bool Driver::try_device(VkPhysicalDevice candidate) {
    VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceSubgroupProperties subgroup{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES, &driver};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroup};
    vkGetPhysicalDeviceProperties2(candidate, &all);
    if (driver.driverID != VK_DRIVER_ID_MESA_LLVMPIPE || all.properties.apiVersion < VK_API_VERSION_1_3)
        return false;
    physical_device_ = candidate;
    features_ = supported_features(candidate);
    wave_size_ = subgroup.subgroupSize;
    // Old releases give 0.0.1 as their driverVersion, but all give "Mesa 22.3.6" and so on here.
    mesa_release_ = static_cast<uint32_t>(std::stoul(std::string(driver.driverInfo).substr(sizeof "Mesa")));
    return true;
}

VkDevice Driver::device_with(const Features& features) {
    VkDevice& device = devices_[features];
    if (!device)
        device = create_device(physical_device_, features);
    return device;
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
