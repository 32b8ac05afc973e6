#include "api/layout.h"

#include "api/chain.h"
#include "api/layout_rules.h"
#include "base/ids.h"

#include <algorithm>

namespace d3dspv::api {
namespace {

using container::parameters_of;

bool is_buffer_view(d3dspv_view view) {
    return view == D3DSPV_VIEW_TYPED_BUFFER || view == D3DSPV_VIEW_UNTYPED_BUFFER;
}

/// Builds a layout, one descriptor set after another.
class LayoutBuilder {
public:
    LayoutBuilder(const d3dspv_root_signature_info& signature, const d3dspv_layout_info& info, d3dspv_layout& layout)
        : signature_(signature), info_(info), layout_(layout), set_(info.first_set) {}

    void build() {
        d3dspv_layout_properties& properties = layout_.properties;
        place_root_data();
        if (!has(D3DSPV_LAYOUT_BOUND_TABLES) || (signature_.flags & D3DSPV_ROOT_SIGNATURE_RESOURCE_HEAP_INDEXED))
            add_resource_heap();
        properties.resource_heap_set = close_set();
        if (!has(D3DSPV_LAYOUT_BOUND_TABLES) || (signature_.flags & D3DSPV_ROOT_SIGNATURE_SAMPLER_HEAP_INDEXED))
            add_to_heap(table_kinds(D3DSPV_REGISTER_SAMPLER, info_.flags).front());
        properties.sampler_heap_set = close_set();
        map_indexed_heaps();
        for (uint32_t i = 0; i < signature_.parameter_count; ++i)
            add_table(i);
        properties.table_set = close_set();
        next_binding_ = info_.first_root_binding;
        add_root_buffer();
        for (uint32_t i = 0; i < signature_.parameter_count; ++i)
            add_root_parameter(i);
        add_static_samplers();
        properties.root_set = close_set();
        properties.first_set = info_.first_set;
        properties.set_count = set_ - info_.first_set;
    }

private:
    bool has(d3dspv_layout_flag flag) const { return info_.flags & flag; }

    uint32_t heap_size(d3dspv_register_class register_class) const {
        return register_class == D3DSPV_REGISTER_SAMPLER ? info_.sampler_heap_size : info_.resource_heap_size;
    }

    uint32_t add_binding(d3dspv_descriptor_type type, uint32_t count, d3dspv_visibility visibility) {
        layout_.bindings.push_back({set_, next_binding_, type, count, vulkan_stages(visibility)});
        return next_binding_++;
    }

    /// Finishes the current set and returns its number. An empty set uses no number, and gives D3DSPV_NO_SET.
    uint32_t close_set() {
        next_binding_ = 0;
        return !layout_.bindings.empty() && layout_.bindings.back().set == set_ ? set_++ : D3DSPV_NO_SET;
    }

    /// Adds a binding for a buffer that the caller provides, such as the root buffer.
    uint32_t add_buffer(d3dspv_route_source source, d3dspv_descriptor_type type) {
        const uint32_t binding = add_binding(type, 1, D3DSPV_VISIBILITY_ALL);
        layout_.routes.push_back(
            {.source = source, .count = 1, .set = set_, .binding = binding, .descriptor_type = type});
        return binding;
    }

    /// Completes the route, and returns a mapping that lacks only its registers.
    d3dspv_mapping add_route(d3dspv_route route, const DescriptorKind& kind, uint32_t binding) {
        route.register_class = kind.register_class;
        route.view = kind.view;
        route.set = set_;
        route.binding = binding;
        route.descriptor_type = kind.type;
        layout_.routes.push_back(route);
        return {.register_class = kind.register_class,
                .views = kind.view,
                .flags = kind.mapping_flags,
                .set = set_,
                .binding = binding};
    }

    void add_mapping(d3dspv_mapping mapping, d3dspv_visibility visibility, uint32_t space, uint32_t first_register,
                     uint32_t count = 1) {
        const uint32_t stages = stages_that_see(visibility, signature_.flags);
        mapping.stages = stages == all_stages ? 0 : stages;
        mapping.space = space;
        mapping.first_register = first_register;
        mapping.register_count = count;
        if (stages != 0)
            layout_.mappings.push_back(mapping);
    }

    uint32_t root_data_size(const d3dspv_root_parameter& parameter) const {
        switch (parameter.type) {
        case D3DSPV_ROOT_TABLE: return has(D3DSPV_LAYOUT_BOUND_TABLES) ? 0 : 4;
        case D3DSPV_ROOT_CONSTANTS: return 4 * parameter.constant_count;
        default: return has(D3DSPV_LAYOUT_ROOT_ADDRESSES) ? 8 : 0;
        }
    }

    void place_root_data() {
        const bool is_local = signature_.flags & D3DSPV_ROOT_SIGNATURE_LOCAL;
        uint32_t end = 0;
        for (const d3dspv_root_parameter& parameter : parameters_of(signature_)) {
            // Games write shader records themselves, and store a table there as a handle of eight bytes.
            const bool is_wide = is_local && parameter.type != D3DSPV_ROOT_CONSTANTS;
            end += is_wide ? end % 8 : 0;
            layout_.arguments.push_back({end, root_data_size(parameter)});
            end += is_wide ? 8 : layout_.arguments.back().size;
        }
        layout_.properties.root_data_size = end;
        if (is_local)
            root_flags_ = D3DSPV_MAPPING_SHADER_RECORD;
        else if (end > info_.max_push_constant_size || (end != 0 && has(D3DSPV_LAYOUT_ROOT_BUFFER)))
            root_flags_ = D3DSPV_MAPPING_ROOT_BUFFER;
        else
            layout_.properties.push_constant_size = end;
    }

    void add_resource_heap() {
        if (has(D3DSPV_LAYOUT_OFFSET_BUFFER))
            offsets_binding_ = add_buffer(D3DSPV_ROUTE_OFFSET_BUFFER, D3DSPV_DESCRIPTOR_STORAGE_BUFFER);
        for (const auto register_class : {D3DSPV_REGISTER_CBV, D3DSPV_REGISTER_SRV, D3DSPV_REGISTER_UAV}) {
            for (const DescriptorKind& kind : table_kinds(register_class, info_.flags))
                add_to_heap(kind);
        }
    }

    /// Each index of a heap holds one descriptor, so kinds share an array where Vulkan allows. A counter has the same
    /// index as its buffer, so it needs its own array.
    uint32_t heap_binding_for(const DescriptorKind& kind) {
        const uint32_t size = heap_size(kind.register_class);
        if (kind.view == D3DSPV_VIEW_COUNTER || kind.view == D3DSPV_VIEW_ACCELERATION_STRUCTURE ||
            kind.register_class == D3DSPV_REGISTER_SAMPLER)
            return add_binding(kind.type, size, D3DSPV_VISIBILITY_ALL);
        const d3dspv_descriptor_type type = has(D3DSPV_LAYOUT_MUTABLE_HEAP) ? D3DSPV_DESCRIPTOR_MUTABLE : kind.type;
        const auto found = std::find_if(shared_arrays_.begin(), shared_arrays_.end(),
                                        [&](const auto& array) { return array.first == type; });
        if (found != shared_arrays_.end())
            return found->second;
        return shared_arrays_.emplace_back(type, add_binding(type, size, D3DSPV_VISIBILITY_ALL)).second;
    }

    void add_to_heap(const DescriptorKind& kind) {
        if (kind.view == D3DSPV_VIEW_COUNTER && has(D3DSPV_LAYOUT_COUNTER_ADDRESSES)) {
            heap_.push_back({.register_class = kind.register_class,
                             .views = kind.view,
                             .kind = D3DSPV_MAPPING_ADDRESS_TABLE,
                             .set = set_,
                             .binding = add_buffer(D3DSPV_ROUTE_COUNTER_ADDRESSES, D3DSPV_DESCRIPTOR_STORAGE_BUFFER)});
        } else {
            const d3dspv_route route{.source = D3DSPV_ROUTE_HEAP, .count = heap_size(kind.register_class)};
            heap_.push_back(add_route(route, kind, heap_binding_for(kind)));
        }
        // An unbounded count keeps modules independent of the size of the heap.
        d3dspv_mapping& mapping = heap_.back();
        mapping.descriptor_count = D3DSPV_UNBOUNDED;
        if (has(D3DSPV_LAYOUT_OFFSET_BUFFER) && is_buffer_view(kind.view)) {
            mapping.flags |= D3DSPV_MAPPING_OFFSET_BUFFER;
            mapping.offsets_set = set_;
            mapping.offsets_binding = offsets_binding_;
        }
    }

    void map_indexed_heaps() {
        for (d3dspv_mapping mapping : heap_) {
            const bool is_sampler = mapping.register_class == D3DSPV_REGISTER_SAMPLER;
            mapping.flags |= D3DSPV_MAPPING_HEAP;
            mapping.register_count = D3DSPV_UNBOUNDED;
            if (signature_.flags &
                (is_sampler ? D3DSPV_ROOT_SIGNATURE_SAMPLER_HEAP_INDEXED : D3DSPV_ROOT_SIGNATURE_RESOURCE_HEAP_INDEXED))
                layout_.mappings.push_back(mapping);
        }
    }

    void add_table(uint32_t index) {
        const std::vector<uint32_t> offsets = container::range_offsets(signature_.parameters[index]);
        for (uint32_t i = 0; i < offsets.size(); ++i) {
            const d3dspv_descriptor_range& range = signature_.parameters[index].ranges[i];
            if (has(D3DSPV_LAYOUT_BOUND_TABLES))
                bind_range(index, range, offsets[i]);
            else
                map_range_to_heap(index, range, offsets[i]);
        }
    }

    void bind_range(uint32_t index, const d3dspv_descriptor_range& range, uint32_t offset) {
        const d3dspv_visibility visibility = signature_.parameters[index].visibility;
        const bool is_unbounded = range.count == D3DSPV_UNBOUNDED;
        const uint32_t count = is_unbounded ? heap_size(range.register_class) : range.count;
        for (const DescriptorKind& kind : table_kinds(range.register_class, info_.flags)) {
            d3dspv_mapping mapping =
                add_route({D3DSPV_ROUTE_TABLE, index, offset, count}, kind, add_binding(kind.type, count, visibility));
            mapping.descriptor_count = range.count;
            add_mapping(mapping, visibility, range.space, range.first_register, range.count);
        }
    }

    void map_range_to_heap(uint32_t index, const d3dspv_descriptor_range& range, uint32_t offset) {
        for (d3dspv_mapping mapping : heap_) {
            if (mapping.register_class != range.register_class)
                continue;
            mapping.flags |= D3DSPV_MAPPING_TABLE_OFFSET | root_flags_;
            mapping.first_descriptor = offset;
            mapping.root_offset = layout_.arguments[index].offset;
            add_mapping(mapping, signature_.parameters[index].visibility, range.space, range.first_register,
                        range.count);
        }
    }

    void add_root_buffer() {
        if (root_flags_ == D3DSPV_MAPPING_ROOT_BUFFER) {
            layout_.binding_info.root_set = set_;
            layout_.binding_info.root_binding = add_buffer(D3DSPV_ROUTE_ROOT_BUFFER, D3DSPV_DESCRIPTOR_UNIFORM_BUFFER);
        }
    }

    void add_root_parameter(uint32_t index) {
        const d3dspv_root_parameter& parameter = signature_.parameters[index];
        if (parameter.type == D3DSPV_ROOT_TABLE)
            return;
        const d3dspv_register_class register_class = container::register_class_of(parameter.type);
        const auto add = [&](const d3dspv_mapping& mapping) {
            add_mapping(mapping, parameter.visibility, parameter.space, parameter.register_index);
        };
        const auto [offset, size] = layout_.arguments[index];
        const bool is_constants = parameter.type == D3DSPV_ROOT_CONSTANTS;
        if (is_constants || has(D3DSPV_LAYOUT_ROOT_ADDRESSES)) {
            constexpr uint32_t addressed_views = D3DSPV_VIEW_UNTYPED_BUFFER | D3DSPV_VIEW_ACCELERATION_STRUCTURE;
            return add({.register_class = register_class,
                        .views = register_class == D3DSPV_REGISTER_CBV ? 0 : addressed_views,
                        .kind = is_constants ? D3DSPV_MAPPING_ROOT_CONSTANTS : D3DSPV_MAPPING_ROOT_ADDRESS,
                        .flags = root_flags_,
                        .root_offset = offset,
                        .root_size = is_constants ? size : 0});
        }
        for (const DescriptorKind& kind : root_kinds(register_class, info_.flags))
            add(add_route({D3DSPV_ROUTE_ROOT_DESCRIPTOR, index, 0, 1}, kind,
                          add_binding(kind.type, 1, parameter.visibility)));
    }

    void add_static_samplers() {
        const auto samplers = container::samplers_of(signature_);
        layout_.static_samplers.assign(samplers.begin(), samplers.end());
        for (const d3dspv_static_sampler& sampler : layout_.static_samplers) {
            const uint32_t binding = add_binding(D3DSPV_DESCRIPTOR_SAMPLER, 1, sampler.visibility);
            layout_.bindings.back().static_sampler = &sampler;
            add_mapping({.register_class = D3DSPV_REGISTER_SAMPLER, .set = set_, .binding = binding},
                        sampler.visibility, sampler.space, sampler.register_index);
        }
    }

    const d3dspv_root_signature_info& signature_;
    const d3dspv_layout_info& info_;
    d3dspv_layout& layout_;
    uint32_t set_;
    uint32_t next_binding_ = 0;
    /// The mapping flags that say where the root data is.
    uint32_t root_flags_ = 0;
    uint32_t offsets_binding_ = 0;
    std::vector<std::pair<d3dspv_descriptor_type, uint32_t>> shared_arrays_;
    /// One mapping for each kind of descriptor in the heaps, with its registers not yet filled in.
    std::vector<d3dspv_mapping> heap_;
};

} // namespace

std::unique_ptr<d3dspv_layout> derive_layout(const d3dspv_root_signature_info& signature,
                                             const d3dspv_layout_info* info) {
    auto layout = std::make_unique<d3dspv_layout>();
    LayoutBuilder(signature, complete_layout_info(info, signature), *layout).build();

    layout->binding_info.mappings = layout->mappings.data();
    layout->binding_info.mapping_count = size32(layout->mappings);
    d3dspv_layout_properties& properties = layout->properties;
    properties.bindings = layout->bindings.data();
    properties.binding_count = size32(layout->bindings);
    properties.routes = layout->routes.data();
    properties.route_count = size32(layout->routes);
    properties.arguments = layout->arguments.data();
    properties.argument_count = size32(layout->arguments);
    properties.binding_info = &layout->binding_info;
    return layout;
}

} // namespace d3dspv::api
