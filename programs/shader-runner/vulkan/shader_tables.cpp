#include "shader-runner/vulkan/shader_tables.h"

#include "shader-runner/vulkan/pipelines.h"

#include <algorithm>
#include <cstring>

namespace d3dspv::runner {
namespace {

class TableWriter {
public:
    TableWriter(Job& job, Transfers& transfers, VkPipeline pipeline, Resources& resources)
        : job_(job), transfers_(transfers), pipeline_(pipeline), resources_(resources) {
        VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &limits_};
        vkGetPhysicalDeviceProperties2(job.driver().physical_device(), &all);
    }

    VkStridedDeviceAddressRegionKHR write(const std::vector<Record>& records, const auto& group_of) {
        if (records.empty())
            return {};
        size_t longest = 0;
        for (const Record& record : records)
            longest = std::max(longest, record.data.size());
        const size_t alignment = limits_.shaderGroupHandleAlignment;
        const size_t stride = (limits_.shaderGroupHandleSize + 4 * longest + alignment - 1) / alignment * alignment;
        if (stride > limits_.maxShaderGroupStride)
            throw Unavailable("the device has no shader records of this size");

        Words table(records.size() * stride / 4);
        for (size_t i = 0; i < records.size(); ++i)
            write_record(records[i], group_of(records[i].index), &table[i * stride / 4]);
        return {transfers_.keep(table), stride, 4 * table.size()};
    }

private:
    void write_record(const Record& record, uint32_t group, uint32_t* start) {
        const auto get_handles = DEVICE_FUNCTION(job_, vkGetRayTracingShaderGroupHandlesKHR);
        check(get_handles(job_.device(), pipeline_, group, 1, limits_.shaderGroupHandleSize, start));
        uint32_t* data = start + limits_.shaderGroupHandleSize / 4;
        std::ranges::copy(record.data, data);
        for (const Address& address : record.addresses) {
            const VkDeviceAddress value = transfers_.address_of(resources_.at(address.target));
            std::memcpy(data + address.offset / 4, &value, sizeof value);
        }
    }

    Job& job_;
    Transfers& transfers_;
    VkPipeline pipeline_;
    Resources& resources_;
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR limits_{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};
};

} // namespace

void trace_rays(Job& job, Transfers& transfers, VkPipeline pipeline, const std::vector<Module>& modules, Trace& state) {
    const auto hit_group = [](uint32_t index) { return index; };
    const auto own_group = [&](uint32_t index) {
        return count_of(state.hit_groups) +
               static_cast<uint32_t>(std::count_if(modules.begin(), modules.begin() + index, has_own_group));
    };
    TableWriter writer(job, transfers, pipeline, state.resources);
    const VkStridedDeviceAddressRegionKHR generator = writer.write(state.tables[generator_table], own_group);
    const VkStridedDeviceAddressRegionKHR misses = writer.write(state.tables[miss_table], own_group);
    const VkStridedDeviceAddressRegionKHR hits = writer.write(state.tables[hit_table], hit_group);
    const VkStridedDeviceAddressRegionKHR callables = writer.write(state.tables[callable_table], own_group);
    const auto trace = DEVICE_FUNCTION(job, vkCmdTraceRaysKHR);
    trace(job.commands(), &generator, &misses, &hits, &callables, state.size[0], state.size[1], state.size[2]);
}

} // namespace d3dspv::runner
