#include "driver-cost/driver.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <stdexcept>
#include <string_view>

namespace d3dspv::driver_cost {
namespace {

void check(VkResult result, const char* otherwise) {
    if (result != VK_SUCCESS)
        throw std::runtime_error(otherwise);
}

template <typename Item>
std::vector<Item> enumerate(Item blank, auto function, auto... arguments) {
    uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count, blank);
    function(arguments..., &count, items.data());
    return items;
}

VkPhysicalDevice find_radv(VkInstance instance) {
    for (VkPhysicalDevice candidate : enumerate(VkPhysicalDevice{}, vkEnumeratePhysicalDevices, instance)) {
        VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
        VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
        vkGetPhysicalDeviceProperties2(candidate, &all);
        if (driver.driverID == VK_DRIVER_ID_MESA_RADV)
            return candidate;
    }
    throw std::runtime_error("RADV is not among the Vulkan drivers (Debian: mesa-vulkan-drivers)");
}

VkDevice make_device(VkPhysicalDevice physical_device) {
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR};
    VkPhysicalDeviceRobustness2FeaturesEXT robustness{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT,
                                                      &statistics};
    VkPhysicalDeviceVulkan13Features core_1_3{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, &robustness};
    VkPhysicalDeviceVulkan12Features core_1_2{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &core_1_3};
    VkPhysicalDeviceVulkan11Features core_1_1{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &core_1_2};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &core_1_1};
    vkGetPhysicalDeviceFeatures2(physical_device, &features);

    const std::array extensions = {VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME,
                                   VK_EXT_ROBUSTNESS_2_EXTENSION_NAME};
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
    check(vkCreateDevice(physical_device, &info, nullptr, &device), "RADV cannot make a device");
    return device;
}

Cost statistics_of(VkDevice device, VkPipeline pipeline) {
    static const std::map<std::string_view, Cost::Figure> figures = {
        {"Instructions", Cost::instructions}, {"VGPRs", Cost::vector_registers}, {"SGPRs", Cost::scalar_registers},
        {"Spilled VGPRs", Cost::spills},      {"Spilled SGPRs", Cost::spills},   {"Scratch size", Cost::scratch_bytes}};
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
    setenv("RADV_FORCE_FAMILY", family.c_str(), 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    check(vkCreateInstance(&info, nullptr, &instance_), "there is no Vulkan driver (Debian: mesa-vulkan-drivers)");
    device_ = make_device(find_radv(instance_));
}

Driver::~Driver() {
    vkDestroyDevice(device_, nullptr);
    vkDestroyInstance(instance_, nullptr);
}

VkPipelineLayout Driver::make_layout(const Interface& interface) const {
    std::vector<VkDescriptorSetLayout> sets;
    for (const auto& set : interface.sets) {
        std::vector<VkDescriptorSetLayoutBinding> bindings;
        bindings.reserve(set.size());
        for (const auto& each : set)
            bindings.push_back(each.second);
        const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                   .bindingCount = static_cast<uint32_t>(bindings.size()),
                                                   .pBindings = bindings.data()};
        check(vkCreateDescriptorSetLayout(device_, &info, nullptr, &sets.emplace_back()),
              "the driver refuses a descriptor set layout");
    }
    const VkPushConstantRange constants{VK_SHADER_STAGE_COMPUTE_BIT, 0, 256};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = static_cast<uint32_t>(sets.size()),
                                          .pSetLayouts = sets.data(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &constants};
    VkPipelineLayout layout = VK_NULL_HANDLE;
    check(vkCreatePipelineLayout(device_, &info, nullptr, &layout), "the driver refuses the pipeline layout");
    return layout;
}

/// This runs in a child process, so the Vulkan objects do not need to be destroyed.
Cost Driver::compile(std::span<const uint32_t> words, const Interface& interface) const {
    const VkShaderModuleCreateInfo code{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = words.size_bytes(), .pCode = words.data()};
    VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                     .flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR,
                                     .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                               .pName = interface.entry_point.c_str()},
                                     .layout = make_layout(interface)};
    VkPipeline pipeline = VK_NULL_HANDLE;
    const std::clock_t start = std::clock();
    check(vkCreateShaderModule(device_, &code, nullptr, &info.stage.module), "the driver refuses the module");
    check(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          "the driver refuses the pipeline");
    const std::clock_t spent = std::clock() - start;
    Cost cost = statistics_of(device_, pipeline);
    cost.figures[Cost::milliseconds] = 1e3 * static_cast<double>(spent) / CLOCKS_PER_SEC;
    return cost;
}

/// Each module gets its own process, which contains the driver's crashes and leaves nothing in its caches.
std::optional<Cost> Driver::measure(std::span<const uint32_t> words, const Interface& interface) const {
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0)
        throw std::runtime_error("cannot start a process");
    if (child == 0) {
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
