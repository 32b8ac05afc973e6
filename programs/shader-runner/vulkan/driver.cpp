#include "shader-runner/vulkan/driver.h"

#include "shader-runner/vulkan/calls.h"

#include <fmt/core.h>

#include <string_view>

namespace d3dspv::runner {
namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* listener) {
    // On NVIDIA's driver, something outside the runner asks each device for a function of the instance.
    if (!data->pMessageIdName || std::string_view(data->pMessageIdName) != "WARNING-vkGetDeviceProcAddr-device")
        (*static_cast<Instance::Listener*>(listener))(data->pMessage);
    return VK_FALSE;
}

VkPhysicalDevice choose_device(const Instance& instance, const std::string& choice) {
    const bool is_number = !choice.empty() && choice.find_first_not_of("0123456789") == std::string::npos;
    const std::vector<VkPhysicalDevice> candidates = instance.physical_devices();
    for (size_t i = 0; i < candidates.size(); ++i) {
        const VkPhysicalDeviceProperties properties = properties_of(candidates[i]);
        const bool is_named = std::string_view(properties.deviceName).find(choice) != std::string_view::npos;
        if ((is_number ? choice == std::to_string(i) : is_named) && properties.apiVersion >= VK_API_VERSION_1_3)
            return candidates[i];
    }
    std::string message = choice.empty() ? "no device has Vulkan 1.3" : "no device with Vulkan 1.3 is '" + choice + "'";
    if (!candidates.empty()) {
        message += "; the devices are:\n" + instance.list_devices();
        message.pop_back();
    }
    throw Unavailable(message);
}

uint32_t choose_queue_family(VkPhysicalDevice physical_device) {
    const auto families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, physical_device);
    const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < families.size(); ++i) {
        if ((families[i].queueFlags & wanted) == wanted)
            return i;
    }
    throw Unavailable("the device has no queue for both graphics and compute");
}

} // namespace

Instance::Instance(Listener listener) : listener_(std::move(listener)) {
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const char* extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = listener_ ? 1U : 0U,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = listener_ ? 1U : 0U,
                                    .ppEnabledExtensionNames = &extension};
    const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        throw Unavailable("the validation layer is not installed");
    if (result != VK_SUCCESS)
        throw Unavailable("there is no Vulkan driver");
    if (!listener_)
        return;

    const VkDebugUtilsMessengerCreateInfoEXT messenger{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                       .messageSeverity =
                                                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                       .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                       .pfnUserCallback = report,
                                                       .pUserData = &listener_};
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance_, "vkCreateDebugUtilsMessengerEXT"));
    check(create(instance_, &messenger, nullptr, &messenger_));
}

Instance::~Instance() {
    if (messenger_) {
        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(instance_, "vkDestroyDebugUtilsMessengerEXT"))(instance_, messenger_, nullptr);
    }
    vkDestroyInstance(instance_, nullptr);
}

std::vector<VkPhysicalDevice> Instance::physical_devices() const {
    return enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_);
}

std::string Instance::list_devices() const {
    std::string lines;
    size_t number = 0;
    for (VkPhysicalDevice device : physical_devices()) {
        const VkPhysicalDeviceProperties properties = properties_of(device);
        lines += fmt::format("{}: {}, Vulkan {}.{}\n", number++, properties.deviceName,
                             VK_API_VERSION_MAJOR(properties.apiVersion), VK_API_VERSION_MINOR(properties.apiVersion));
    }
    return lines;
}

VkPhysicalDeviceProperties properties_of(VkPhysicalDevice physical_device) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical_device, &properties);
    return properties;
}

Driver::Driver(const Instance& instance, const std::string& choice)
    : physical_device_(choose_device(instance, choice)), queue_family_(choose_queue_family(physical_device_)),
      features_(supported_features(physical_device_)) {
    VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES, &properties_1_3_};
    VkPhysicalDeviceSubgroupProperties subgroup{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES, &driver};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroup};
    vkGetPhysicalDeviceProperties2(physical_device_, &all);
    vkGetPhysicalDeviceFeatures(physical_device_, &features_1_0_);
    name_ = fmt::format("{} {}", driver.driverName, driver.driverInfo);
    id_ = driver.driverID;
    limits_ = all.properties.limits;
    wave_size_ = subgroup.subgroupSize;
    // Old releases report 0.0.1 as their driverVersion, but all have text such as "Mesa 22.3.6" in driverInfo.
    if (driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE)
        lavapipe_release_ = static_cast<uint32_t>(std::stoul(std::string(driver.driverInfo).substr(sizeof "Mesa")));
}

Driver::~Driver() {
    destroy_devices();
}

void Driver::destroy_devices() {
    for (const auto& entry : devices_)
        vkDestroyDevice(entry.second, nullptr);
    devices_.clear();
}

void Driver::require(d3dspv_feature feature) const {
    if (!features_.contains(feature))
        throw Unavailable(std::string("the device lacks ") + d3dspv_feature_name(feature));
}

VkDevice Driver::device_with(const Features& features) {
    // On a GPU each device holds a hardware context and memory, and a driver may allow a process only a few.
    constexpr size_t max_devices = 8;
    if (devices_.size() == max_devices && !devices_.contains(features))
        destroy_devices();
    VkDevice& device = devices_[features];
    if (!device)
        device = create_device(physical_device_, queue_family_, features);
    return device;
}

} // namespace d3dspv::runner
