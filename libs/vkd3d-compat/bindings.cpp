#include "vkd3d-compat/bindings.h"

#include "adapter/range_index.h"

#include <set>
#include <tuple>

namespace d3dspv::vkd3d {
namespace {

/// Returns a resource's d3dspv_view, or 0 for a constant buffer or a sampler.
uint32_t view_of(const d3dspv_resource& resource) {
    switch (resource.kind) {
    case D3DSPV_RESOURCE_CONSTANT_BUFFER:
    case D3DSPV_RESOURCE_SAMPLER: return 0;
    case D3DSPV_RESOURCE_RAW_BUFFER:
    case D3DSPV_RESOURCE_STRUCTURED_BUFFER: return D3DSPV_VIEW_UNTYPED_BUFFER;
    case D3DSPV_RESOURCE_TYPED_BUFFER: return D3DSPV_VIEW_TYPED_BUFFER;
    case D3DSPV_RESOURCE_ACCELERATION_STRUCTURE: return D3DSPV_VIEW_ACCELERATION_STRUCTURE;
    default: return D3DSPV_VIEW_TEXTURE;
    }
}

adapter::RegisterRange range_of_view(const ResourceBinding& entry) {
    return {{static_cast<uint32_t>(entry.type), entry.register_space, entry.register_index}, entry.binding.count};
}

adapter::RegisterRange range_of_counter(const UavCounterBinding& entry) {
    return {{D3DSPV_REGISTER_UAV, entry.register_space, entry.register_index}, entry.binding.count};
}

adapter::Register first_register_of(const d3dspv_resource& resource) {
    return {resource.register_class, resource.space, resource.first_register};
}

template <typename Structure>
Structure given_or_empty(const CompileInfo& info) {
    const auto* given = find<Structure>(info);
    return given ? *given : Structure{};
}

class Binder {
public:
    Binder(d3dspv_stage stage, const CompileInfo& info)
        : stage_(stage), interface_(given_or_empty<InterfaceInfo>(info)),
          offsets_(given_or_empty<DescriptorOffsetInfo>(info)),
          views_(list_of(interface_.bindings, interface_.binding_count), range_of_view),
          counters_(list_of(interface_.uav_counters, interface_.uav_counter_count), range_of_counter),
          has_storage_buffers_(option(info, OptionName::buffer_uav).value_or(0) != 0) {}

    Bindings run(const std::vector<d3dspv_resource>& resources) {
        bindings_.mappings.reserve(resources.size());
        for (const d3dspv_resource& resource : resources) {
            bind(resource, view_of(resource));
            if (resource.flags & D3DSPV_RESOURCE_COUNTER)
                bind(resource, D3DSPV_VIEW_COUNTER);
        }
        add_combined_samplers();
        return std::move(bindings_);
    }

    /// Returns the registers of a shader of models 1 to 3 that the request has a place for.
    std::vector<d3dspv_resource> placed_legacy_registers() const {
        constexpr uint32_t register_count = 16;
        constexpr std::array kinds = {D3DSPV_RESOURCE_TEXTURE_2D, D3DSPV_RESOURCE_TEXTURE_2D,
                                      D3DSPV_RESOURCE_CONSTANT_BUFFER, D3DSPV_RESOURCE_SAMPLER};
        std::vector<d3dspv_resource> resources;
        resources.reserve(register_count);
        for (const ResourceBinding& entry : list_of(interface_.bindings, interface_.binding_count)) {
            const auto type = static_cast<uint32_t>(entry.type);
            if (type >= kinds.size() || !sees(entry.shader_visibility))
                continue;
            for (uint32_t i = entry.register_index;
                 i < register_count && i - entry.register_index < entry.binding.count; ++i)
                resources.push_back(
                    {static_cast<d3dspv_register_class>(type), entry.register_space, i, 1, kinds[type]});
        }
        for (const PushConstantBuffer& entry :
             list_of(interface_.push_constant_buffers, interface_.push_constant_buffer_count))
            resources.push_back(
                {D3DSPV_REGISTER_CBV, entry.register_space, entry.register_index, 1, D3DSPV_RESOURCE_CONSTANT_BUFFER});
        return resources;
    }

private:
    bool sees(Visibility visibility) const {
        const Visibility own = stage_ == D3DSPV_STAGE_COMPUTE ? Visibility::compute : Visibility{stage_ + 1U};
        return visibility == Visibility::all || visibility == own;
    }

    /// Whether an entry that holds the first register of a range also covers the rest. An unbounded range only needs to
    /// start in it.
    bool holds(const auto& entry, const d3dspv_resource& resource) const {
        const uint64_t needed = resource.count == D3DSPV_UNBOUNDED ? 1 : resource.count;
        return sees(entry.shader_visibility) &&
               resource.first_register - entry.register_index + needed <= entry.binding.count;
    }

    /// A range without a matching entry gets no mapping, so d3dspv refuses it by name if the code uses it.
    void bind(const d3dspv_resource& resource, uint32_t view) {
        const bool is_storage = has_storage_buffers_ && resource.register_class == D3DSPV_REGISTER_UAV;
        d3dspv_mapping mapping{.register_class = resource.register_class,
                               .space = resource.space,
                               .first_register = resource.first_register,
                               .views = view};
        if ((view == D3DSPV_VIEW_UNTYPED_BUFFER || view == D3DSPV_VIEW_COUNTER) && !is_storage)
            mapping.flags = D3DSPV_MAPPING_TEXEL_BUFFER;
        if (place(mapping, resource) &&
            bound_.emplace(mapping.register_class, mapping.space, mapping.first_register, view).second)
            bindings_.mappings.push_back(mapping);
    }

    /// If the request has no list for this kind of range, the range takes the next binding of set 0.
    bool place(d3dspv_mapping& mapping, const d3dspv_resource& resource) {
        const bool is_counter = mapping.views == D3DSPV_VIEW_COUNTER;
        if (place_push_constants(mapping))
            return true;
        if (is_counter ? interface_.uav_counter_count : interface_.binding_count)
            return is_counter ? place_counter(mapping, resource) : place_view(mapping, resource);
        mapping.binding = next_binding_++;
        mapping.descriptor_count = resource.count;
        return true;
    }

    bool place_push_constants(d3dspv_mapping& mapping) const {
        if (mapping.register_class != D3DSPV_REGISTER_CBV)
            return false;
        for (const PushConstantBuffer& entry :
             list_of(interface_.push_constant_buffers, interface_.push_constant_buffer_count)) {
            if (sees(entry.shader_visibility) && entry.register_space == mapping.space &&
                entry.register_index == mapping.first_register) {
                mapping.kind = D3DSPV_MAPPING_ROOT_CONSTANTS;
                mapping.root_offset = entry.offset;
                mapping.root_size = entry.size;
                return true;
            }
        }
        return false;
    }

    bool place_view(d3dspv_mapping& mapping, const d3dspv_resource& resource) const {
        const uint32_t flag = mapping.views == D3DSPV_VIEW_TEXTURE ? BindingFlags::image : BindingFlags::buffer;
        const std::optional<size_t> found = views_.find(first_register_of(resource), [&](size_t position) {
            const ResourceBinding& entry = interface_.bindings[position];
            return (mapping.views == 0 || (entry.flags & flag)) && holds(entry, resource);
        });
        if (found)
            place_at(mapping, interface_.bindings[*found],
                     offsets_.binding_offsets ? offsets_.binding_offsets[*found] : DescriptorOffset{});
        return found.has_value();
    }

    bool place_counter(d3dspv_mapping& mapping, const d3dspv_resource& resource) const {
        const std::optional<size_t> found = counters_.find(first_register_of(resource), [&](size_t position) {
            return holds(interface_.uav_counters[position], resource);
        });
        if (!found)
            return false;
        const UavCounterBinding& entry = interface_.uav_counters[*found];
        require_argument(entry.offset % 4 == 0, "a counter's offset is not a multiple of 4");
        mapping.first_offset = entry.offset / 4;
        if (mapping.first_offset != 0)
            mapping.flags |= D3DSPV_MAPPING_COUNTER_OFFSET;
        place_at(mapping, entry,
                 offsets_.uav_counter_offsets ? offsets_.uav_counter_offsets[*found] : DescriptorOffset{});
        return true;
    }

    void place_at(d3dspv_mapping& mapping, const auto& entry, DescriptorOffset offset) const {
        mapping.set = entry.binding.set;
        mapping.binding = entry.binding.binding;
        mapping.first_descriptor = offset.static_offset + mapping.first_register - entry.register_index;
        mapping.descriptor_count = static_cast<uint32_t>(
            std::min<uint64_t>(uint64_t{offset.static_offset} + entry.binding.count, D3DSPV_UNBOUNDED));
        if (offset.dynamic_offset_index == no_dynamic_offset)
            return;
        require_argument(offset.dynamic_offset_index < offsets_.descriptor_table_count,
                         "a dynamic offset is past the end of the table");
        mapping.flags |= D3DSPV_MAPPING_TABLE_OFFSET;
        mapping.root_offset = offsets_.descriptor_table_offset + 4 * offset.dynamic_offset_index;
        mapping.descriptor_count = D3DSPV_UNBOUNDED;
    }

    void add_combined_samplers() {
        std::set<std::array<uint32_t, 4>> seen;
        for (const CombinedResourceSampler& entry :
             list_of(interface_.combined_samplers, interface_.combined_sampler_count)) {
            const uint32_t sampler_space = entry.sampler_index == dummy_sampler_index ? 0 : entry.sampler_space;
            if (sees(entry.shader_visibility) && (entry.flags & BindingFlags::image) &&
                seen.insert({entry.resource_space, entry.resource_index, sampler_space, entry.sampler_index}).second)
                bindings_.combined_samplers.push_back({entry.resource_space, entry.resource_index, sampler_space,
                                                       entry.sampler_index, 0, entry.binding.set,
                                                       entry.binding.binding});
        }
    }

    d3dspv_stage stage_;
    InterfaceInfo interface_;
    DescriptorOffsetInfo offsets_;
    adapter::RangeIndex views_;
    adapter::RangeIndex counters_;
    bool has_storage_buffers_;
    uint32_t next_binding_ = 0;
    std::set<std::tuple<d3dspv_register_class, uint32_t, uint32_t, uint32_t>> bound_;
    Bindings bindings_;
};

static_assert(dummy_sampler_index == D3DSPV_NO_SAMPLER);

} // namespace

Bindings bindings_of(const Shader& shader, const CompileInfo& info) {
    Binder binder(shader.stage(), info);
    return binder.run(shader.has_only_declarations() ? binder.placed_legacy_registers() : shader.resources());
}

} // namespace d3dspv::vkd3d
