// Places a shader's registers for a translator with dxil-spirv's interface.
#pragma once

#include "bench/setup.h"

#include <dxil_spirv_c.h>

namespace d3dspv::bench {

/// One object serves one translation. Its static functions are the interface's callbacks, and take it as their data.
class Remapper {
public:
    /// There is one table for each class of register.
    static constexpr unsigned table_count = 4;
    static constexpr unsigned most_root_buffers = 4;

    explicit Remapper(Bindings bindings) : bindings_(bindings) {}

    static dxil_spv_bool srv(void* self, const dxil_spv_d3d_binding* range, dxil_spv_srv_vulkan_binding* place);
    static dxil_spv_bool uav(void* self, const dxil_spv_uav_d3d_binding* range, dxil_spv_uav_vulkan_binding* place);
    static dxil_spv_bool cbv(void* self, const dxil_spv_d3d_binding* range, dxil_spv_cbv_vulkan_binding* place);
    static dxil_spv_bool sampler(void* self, const dxil_spv_d3d_binding* range, dxil_spv_vulkan_binding* place);

private:
    enum class HeapBinding : unsigned;

    dxil_spv_vulkan_binding place(const dxil_spv_d3d_binding& range, dxil_spv_resource_class table,
                                  HeapBinding binding);
    dxil_spv_vulkan_binding place_view(const dxil_spv_d3d_binding& range, dxil_spv_resource_class table,
                                       bool has_counter);
    bool is_root_buffer(const dxil_spv_d3d_binding& range) const;

    Bindings bindings_;
    unsigned next_binding_ = 0;
};

} // namespace d3dspv::bench
