#include "driver-cost/driver.h"

#include "driver-cost/pipeline.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <stdexcept>
#include <string_view>

namespace d3dspv::driver_cost {
namespace {

template <typename Item>
std::vector<Item> enumerate(Item blank, auto function, auto... arguments) {
    uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count, blank);
    function(arguments..., &count, items.data());
    return items;
}

/// Returns RADV's device or, if any driver will do, the first GPU.
VkPhysicalDevice find_device(VkInstance instance, bool needs_radv) {
    for (VkPhysicalDevice candidate : enumerate(VkPhysicalDevice{}, vkEnumeratePhysicalDevices, instance)) {
        VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
        VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
        vkGetPhysicalDeviceProperties2(candidate, &all);
        if (needs_radv ? driver.driverID == VK_DRIVER_ID_MESA_RADV
                       : all.properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU)
            return candidate;
    }
    throw std::runtime_error(needs_radv ? "RADV is not among the Vulkan drivers (Debian: mesa-vulkan-drivers)"
                                        : "no Vulkan driver finds a GPU or a DRM shim");
}

VkDevice make_device(VkPhysicalDevice physical_device) {
    VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT};
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, &libraries};
    VkPhysicalDeviceRobustness2FeaturesEXT robustness{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT,
                                                      &statistics};
    VkPhysicalDeviceVulkan13Features core_1_3{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, &robustness};
    VkPhysicalDeviceVulkan12Features core_1_2{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &core_1_3};
    VkPhysicalDeviceVulkan11Features core_1_1{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &core_1_2};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &core_1_1};
    vkGetPhysicalDeviceFeatures2(physical_device, &features);

    const std::array extensions = {VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME,
                                   VK_EXT_ROBUSTNESS_2_EXTENSION_NAME, VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME,
                                   VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = extensions.size(),
                                  .ppEnabledExtensionNames = extensions.data()};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(physical_device, &info, nullptr, &device), "the driver cannot make a device");
    return device;
}

Cost statistics_of(VkDevice device, VkPipeline pipeline) {
    static const std::map<std::string_view, Cost::Figure> figures = {
        // RADV
        {"Instructions", Cost::instructions},
        {"VGPRs", Cost::vector_registers},
        {"SGPRs", Cost::scalar_registers},
        {"Spilled VGPRs", Cost::spills},
        {"Spilled SGPRs", Cost::spills},
        {"Scratch size", Cost::scratch_bytes},
        {"VMEM", Cost::vector_memory_instructions},
        {"SMEM", Cost::scalar_memory_instructions},
        // NVK
        {"Instruction count", Cost::instructions},
        {"Number of GPRs", Cost::vector_registers},
        {"Spills to memory", Cost::spills},
        {"SLM size", Cost::scratch_bytes},
        // Turnip
        {"Instruction Count", Cost::instructions},
        {"Registers used", Cost::vector_registers},
        // Honeykrisp, which names its instructions as RADV does
        {"GPRs", Cost::vector_registers},
        {"Spills", Cost::spills},
        {"Scratch", Cost::scratch_bytes}};
    const auto get_statistics = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
        vkGetDeviceProcAddr(device, "vkGetPipelineExecutableStatisticsKHR"));
    const VkPipelineExecutableInfoKHR executable{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr, pipeline};
    const VkPipelineExecutableStatisticKHR blank{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
    Cost cost;
    for (const VkPipelineExecutableStatisticKHR& statistic : enumerate(blank, get_statistics, device, &executable)) {
        if (const auto figure = figures.find(statistic.name); figure != figures.end())
            cost.figures[figure->second] += static_cast<double>(statistic.value.u64);
    }
    return cost;
}

} // namespace

Driver::Driver(const std::string& family) {
    if (family != present_device)
        setenv("RADV_FORCE_FAMILY", family.c_str(), 1);
    // Mesa 22.3 offers pipeline libraries only on request.
    setenv("RADV_PERFTEST", "gpl", 0);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    check(vkCreateInstance(&info, nullptr, &instance_), "there is no Vulkan driver (Debian: mesa-vulkan-drivers)");
    device_ = make_device(find_device(instance_, family != present_device));
}

Driver::~Driver() {
    vkDestroyDevice(device_, nullptr);
    vkDestroyInstance(instance_, nullptr);
}

/// This runs in a child process, so the Vulkan objects do not need to be destroyed.
Cost Driver::compile(std::span<const uint32_t> words, const Interface& interface) const {
    VkPipelineLayout layout = make_layout(device_, interface);
    const std::clock_t start = std::clock();
    VkPipeline pipeline = make_pipeline(device_, layout, words, interface);
    const std::clock_t spent = std::clock() - start;
    Cost cost = statistics_of(device_, pipeline);
    cost.figures[Cost::compile_milliseconds] = 1e3 * static_cast<double>(spent) / CLOCKS_PER_SEC;
    return cost;
}

/// Each module gets its own process, which contains the driver's crashes and hangs, and leaves nothing in its caches.
std::optional<Cost> Driver::measure(std::span<const uint32_t> words, const Interface& interface) const {
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0)
        throw std::runtime_error("cannot start a process");
    if (child == 0) {
        constexpr unsigned most_seconds = 60;
        alarm(most_seconds);
        try {
            const Cost cost = compile(words, interface);
            _exit(write(ends[1], &cost, sizeof cost) != sizeof cost);
        } catch (const std::runtime_error&) {
            _exit(1);
        }
    }
    close(ends[1]);
    Cost cost;
    const bool is_whole = read(ends[0], &cost, sizeof cost) == sizeof cost;
    close(ends[0]);
    waitpid(child, nullptr, 0);
    return is_whole ? std::optional(cost) : std::nullopt;
}

} // namespace d3dspv::driver_cost
