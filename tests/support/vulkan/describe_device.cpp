// Prints the heading of a bundle's report: the device that the test programs will use, and how.
#include "support/vulkan/run.h"

#include <iostream>

int main() try {
    using namespace d3dspv;
    const runner::Driver& driver = test::driver();
    const VkPhysicalDeviceVulkan13Properties& sizes = driver.properties_1_3();
    std::cout << "Device: " << runner::properties_of(driver.physical_device()).deviceName << '\n'
              << "Driver: " << driver.name() << '\n'
              << "Wave size: " << driver.wave_size();
    if (sizes.minSubgroupSize != sizes.maxSubgroupSize)
        std::cout << " (a pipeline may have " << sizes.minSubgroupSize << " to " << sizes.maxSubgroupSize << ')';
    std::cout << "\nValidation layer: " << (test::has_validation_layer() ? "used" : "not installed") << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
}
