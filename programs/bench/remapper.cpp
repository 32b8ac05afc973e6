#include "bench/remapper.h"

#include <cstdint>

namespace d3dspv::bench {

/// vkd3d-proton has a binding for each type of descriptor.
enum class Remapper::HeapBinding : unsigned {
    addresses,
    samplers,
    constants,
    storage_buffers,
    texel_buffers,
    storage_texel_buffers,
    images,
    storage_images,
};

namespace {

dxil_spv_vulkan_binding at_root(unsigned index) {
    dxil_spv_vulkan_binding place{};
    place.root_constant_index = index;
    place.descriptor_type = DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_BUFFER_DEVICE_ADDRESS;
    return place;
}

Remapper& remapper_at(void* self) {
    return *static_cast<Remapper*>(self);
}

} // namespace

/// The root descriptors hold b0, b1, t0 and u0 of space 0.
bool Remapper::is_root_buffer(const dxil_spv_d3d_binding& range) const {
    const unsigned count = range.kind == DXIL_SPV_RESOURCE_KIND_CONSTANT_BUFFER ? 2 : 1;
    return bindings_ == Bindings::root_buffers && range.range_size == 1 && range.register_space == 0 &&
           range.register_index < count;
}

dxil_spv_vulkan_binding Remapper::place(const dxil_spv_d3d_binding& range, dxil_spv_resource_class table,
                                        HeapBinding binding) {
    const bool is_heap = range.register_index == UINT32_MAX;
    if (bindings_ == Bindings::plain && !is_heap)
        return {.set = 0, .binding = next_binding_++};
    dxil_spv_vulkan_binding place{.set = 1, .binding = static_cast<unsigned>(binding)};
    place.root_constant_index = is_heap ? UINT32_MAX : static_cast<unsigned>(table);
    place.bindless = {is_heap ? 0 : range.register_index, DXIL_SPV_TRUE};
    return place;
}

dxil_spv_vulkan_binding Remapper::place_view(const dxil_spv_d3d_binding& range, dxil_spv_resource_class table,
                                             bool has_counter) {
    const bool is_uav = table == DXIL_SPV_RESOURCE_CLASS_UAV;
    switch (range.kind) {
    case DXIL_SPV_RESOURCE_KIND_RAW_BUFFER:
    case DXIL_SPV_RESOURCE_KIND_STRUCTURED_BUFFER:
    case DXIL_SPV_RESOURCE_KIND_RT_ACCELERATION_STRUCTURE: {
        const bool is_scene = range.kind == DXIL_SPV_RESOURCE_KIND_RT_ACCELERATION_STRUCTURE;
        if (is_root_buffer(range) && !has_counter)
            return at_root(is_uav ? 3 : 2);
        dxil_spv_vulkan_binding result =
            place(range, table, is_scene ? HeapBinding::addresses : HeapBinding::storage_buffers);
        if (!is_scene || result.bindless.use_heap)
            result.descriptor_type = DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO;
        return result;
    }
    case DXIL_SPV_RESOURCE_KIND_TYPED_BUFFER:
        return place(range, table, is_uav ? HeapBinding::storage_texel_buffers : HeapBinding::texel_buffers);
    default: return place(range, table, is_uav ? HeapBinding::storage_images : HeapBinding::images);
    }
}

dxil_spv_bool Remapper::srv(void* self, const dxil_spv_d3d_binding* range, dxil_spv_srv_vulkan_binding* place) {
    place->buffer_binding = remapper_at(self).place_view(*range, DXIL_SPV_RESOURCE_CLASS_SRV, false);
    return DXIL_SPV_TRUE;
}

dxil_spv_bool Remapper::uav(void* self, const dxil_spv_uav_d3d_binding* range, dxil_spv_uav_vulkan_binding* place) {
    Remapper& remapper = remapper_at(self);
    place->buffer_binding = remapper.place_view(range->d3d_binding, DXIL_SPV_RESOURCE_CLASS_UAV, range->has_counter);
    if (range->has_counter)
        place->counter_binding =
            remapper.place(range->d3d_binding, DXIL_SPV_RESOURCE_CLASS_UAV, HeapBinding::addresses);
    return DXIL_SPV_TRUE;
}

dxil_spv_bool Remapper::cbv(void* self, const dxil_spv_d3d_binding* range, dxil_spv_cbv_vulkan_binding* place) {
    Remapper& remapper = remapper_at(self);
    *place = {.vulkan = {remapper.is_root_buffer(*range)
                             ? at_root(range->register_index)
                             : remapper.place(*range, DXIL_SPV_RESOURCE_CLASS_CBV, HeapBinding::constants)}};
    return DXIL_SPV_TRUE;
}

dxil_spv_bool Remapper::sampler(void* self, const dxil_spv_d3d_binding* range, dxil_spv_vulkan_binding* place) {
    *place = remapper_at(self).place(*range, DXIL_SPV_RESOURCE_CLASS_SAMPLER, HeapBinding::samplers);
    return DXIL_SPV_TRUE;
}

} // namespace d3dspv::bench
