/* Shows that d3dspv_vulkan.h is C99. */
#include "d3dspv_vulkan.h"

void set_target_in_c(d3dspv_compile_info* info, const d3dspv_vulkan_device* device, d3dspv_feature* features) {
    d3dspv_vulkan_set_target(info, device, features);
}
