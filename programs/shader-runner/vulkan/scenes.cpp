#include "shader-runner/vulkan/scenes.h"

#include <bit>

namespace d3dspv::runner {
namespace {

/// The inputs for building one acceleration structure.
struct Parts {
    std::vector<VkAccelerationStructureGeometryKHR> geometries;
    std::vector<uint32_t> counts;

    void add(VkGeometryTypeKHR type, const VkAccelerationStructureGeometryDataKHR& data, VkGeometryFlagsKHR flags,
             uint32_t count) {
        geometries.push_back({VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR, nullptr, type, data, flags});
        counts.push_back(count);
    }
};

template <typename Item>
Words to_words(const std::vector<Item>& items) {
    const auto* first = reinterpret_cast<const uint32_t*>(items.data());
    return {first, first + items.size() * sizeof(Item) / sizeof(uint32_t)};
}

void add_geometry(Transfers& transfers, const Geometry& geometry, Parts& parts) {
    // Each hit is reported once, so that tests can count them.
    const VkGeometryFlagsKHR flags =
        geometry.is_opaque ? VK_GEOMETRY_OPAQUE_BIT_KHR : VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR;
    const VkDeviceOrHostAddressConstKHR data{transfers.keep(geometry.data.words)};
    if (geometry.is_boxes) {
        parts.add(VK_GEOMETRY_TYPE_AABBS_KHR,
                  {.aabbs = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR, nullptr, data,
                             geometry.stride}},
                  flags, geometry.count);
        return;
    }
    VkAccelerationStructureGeometryTrianglesDataKHR triangles{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
        .vertexFormat = geometry.data.format,
        .vertexData = data,
        .vertexStride = geometry.stride,
        .maxVertex = geometry.count - 1,
        .indexType = VK_INDEX_TYPE_NONE_KHR};
    if (!geometry.indices.empty()) {
        triangles.indexType = VK_INDEX_TYPE_UINT32;
        triangles.indexData = {transfers.keep(geometry.indices)};
    }
    if (geometry.transform)
        triangles.transformData = {transfers.keep(to_words(std::vector{*geometry.transform}))};
    const uint32_t corners = geometry.indices.empty() ? geometry.count : count_of(geometry.indices);
    parts.add(VK_GEOMETRY_TYPE_TRIANGLES_KHR, {.triangles = triangles}, flags, corners / 3);
}

VkAccelerationStructureKHR build(Job& job, Transfers& transfers, VkAccelerationStructureTypeKHR level,
                                 const Parts& parts) {
    VkAccelerationStructureBuildGeometryInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = level,
        .geometryCount = count_of(parts.geometries),
        .pGeometries = parts.geometries.data()};
    VkAccelerationStructureBuildSizesInfoKHR sizes{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    const auto measure = DEVICE_FUNCTION(job, vkGetAccelerationStructureBuildSizesKHR);
    measure(job.device(), VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, parts.counts.data(), &sizes);

    info.scratchData = {transfers.keep(Words(sizes.buildScratchSize / 4 + 1))};
    info.dstAccelerationStructure = job.create(DEVICE_FUNCTION(job, vkCreateAccelerationStructureKHR),
                                               DEVICE_FUNCTION(job, vkDestroyAccelerationStructureKHR),
                                               {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                                                .buffer = transfers.make_room(sizes.accelerationStructureSize).handle,
                                                .size = sizes.accelerationStructureSize,
                                                .type = level});
    std::vector<VkAccelerationStructureBuildRangeInfoKHR> ranges;
    ranges.reserve(parts.counts.size());
    for (const uint32_t count : parts.counts)
        ranges.push_back({count});
    const VkAccelerationStructureBuildRangeInfoKHR* first_range = ranges.data();
    DEVICE_FUNCTION(job, vkCmdBuildAccelerationStructuresKHR)(job.commands(), 1, &info, &first_range);
    job.barrier();
    return info.dstAccelerationStructure;
}

} // namespace

VkAccelerationStructureKHR build_scene(Job& job, Transfers& transfers, const Scene& scene) {
    std::map<const Model*, VkDeviceAddress> models;
    std::vector<VkAccelerationStructureInstanceKHR> instances;
    for (const Placement& placement : scene.placements) {
        VkDeviceAddress& model = models[placement.model.get()];
        if (!model) {
            Parts parts;
            for (const Geometry& geometry : *placement.model)
                add_geometry(transfers, geometry, parts);
            model = address_of(job, build(job, transfers, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, parts));
        }
        instances.push_back({std::bit_cast<VkTransformMatrixKHR>(placement.transform), placement.id & 0xffffff,
                             placement.mask & 0xff, placement.hit_group_offset & 0xffffff, placement.flags & 0xff,
                             model});
    }
    Parts parts;
    parts.add(VK_GEOMETRY_TYPE_INSTANCES_KHR,
              {.instances = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                             nullptr,
                             VK_FALSE,
                             {transfers.keep(to_words(instances))}}},
              0, count_of(instances));
    return build(job, transfers, VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, parts);
}

VkDeviceAddress address_of(Job& job, VkAccelerationStructureKHR structure) {
    const VkAccelerationStructureDeviceAddressInfoKHR info{
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, nullptr, structure};
    return DEVICE_FUNCTION(job, vkGetAccelerationStructureDeviceAddressKHR)(job.device(), &info);
}

} // namespace d3dspv::runner
