#include "shader-runner/root_layout.h"

#include "shader-runner/errors.h"
#include "shader-runner/host_buffers.h"
#include "shader-runner/vulkan/formats.h"

#include <algorithm>

namespace d3dspv::runner {
namespace {

/// The number of empty descriptors around each table, so that the test catches a module that ignores a table's start.
constexpr uint32_t gap = 1;

bool is_for(const d3dspv_route& route, const View& view) {
    if (route.register_class != view.kind->register_class)
        return false;
    if (route.view == D3DSPV_VIEW_COUNTER)
        return view.has_counter;
    switch (view.kind->form) {
    case ViewKind::texture: return route.view == D3DSPV_VIEW_TEXTURE;
    case ViewKind::typed_buffer: return route.view == D3DSPV_VIEW_TYPED_BUFFER;
    case ViewKind::untyped_buffer: return route.view == D3DSPV_VIEW_UNTYPED_BUFFER;
    case ViewKind::scene: return route.view == D3DSPV_VIEW_ACCELERATION_STRUCTURE;
    default: return true;
    }
}

void place(const d3dspv_route& route, uint32_t element, Slot slot, Setup& setup) {
    (*setup.descriptors)[{route.set, route.binding, element}] = {
        slot, {}, static_cast<VkDescriptorType>(route.descriptor_type)};
}

} // namespace

RootLayout::RootLayout(const Test& test, const RootSignature& signature, const Target& target)
    : test_(test), flags_(target.layout_flags.value_or(0)), fields_(target.mapping_fields),
      arguments_(test.root_arguments) {
    for (const std::vector<View>& set : test.tables) {
        for (const View& view : set) {
            if (!view.is_in_heap)
                continue;
            heap_for(view).views.push_back(view);
            heap_for(view).end = std::max(heap_for(view).end, view.index + view.count);
        }
    }
    set_arguments(signature);
    layout_ = lay_out(signature);
}

std::shared_ptr<d3dspv_layout> RootLayout::lay_out(const RootSignature& signature) const {
    const d3dspv_layout_info info{.type = D3DSPV_STRUCTURE_TYPE_LAYOUT_INFO,
                                  .flags = flags_ |
                                           (test_.scenes.empty() ? 0 : uint32_t{D3DSPV_LAYOUT_ACCELERATION_STRUCTURES}),
                                  .resource_heap_size = resources_.end + gap,
                                  .sampler_heap_size = samplers_.end + gap};
    return make(d3dspv_layout_create, d3dspv_layout_free, signature.get(), &info);
}

std::vector<d3dspv_mapping_field> RootLayout::list_fields(const d3dspv_binding_info& bindings) const {
    std::vector<d3dspv_mapping_field> list;
    for (uint32_t i = 0; i < bindings.mapping_count; ++i)
        list.insert(list.end(), {{i, D3DSPV_FIELD_TABLE_SHIFT, fields_.table_shift},
                                 {i, D3DSPV_FIELD_ENTRY_STRIDE, fields_.entry_stride},
                                 {i, D3DSPV_FIELD_ENTRY_OFFSET, fields_.entry_offset}});
    return list;
}

uint32_t RootLayout::append_table(const std::vector<View>& table) {
    Heap& heap = heap_for(table[0]);
    const uint32_t start = heap.end += gap;
    for (View view : table) {
        view.is_in_heap = true;
        view.index = heap.end;
        view.space = 0;
        heap.views.push_back(view);
        heap.end += view.count;
    }
    return start;
}

void RootLayout::set_arguments(const RootSignature& signature) {
    const std::vector<std::vector<View>> tables = split_tables(test_);
    if (arguments_.empty())
        arguments_.resize(tables.size(), {RootArgument::table});
    check_arguments(arguments_, signature);

    auto table = tables.begin();
    for (uint32_t i = 0; i < arguments_.size(); ++i) {
        RootArgument& argument = arguments_[i];
        // A root descriptor only needs its own slot.
        argument.view.index = i;
        if (argument.kind != RootArgument::table)
            continue;
        if (table == tables.end())
            throw Failure("there are more descriptor tables than DescriptorSets");
        argument.table_start = append_table(*table++);
    }
}

std::vector<LayoutBinding> RootLayout::bindings() const {
    std::vector<LayoutBinding> layout;
    for (const d3dspv_layout_binding& binding : std::span(properties().bindings, properties().binding_count)) {
        LayoutBinding entry{
            .set = binding.set, .binding = binding.binding, .count = binding.count, .stages = binding.stage_flags};
        if (binding.descriptor_type != D3DSPV_DESCRIPTOR_MUTABLE)
            entry.types.insert(static_cast<VkDescriptorType>(binding.descriptor_type));
        for (const d3dspv_route& route : std::span(properties().routes, properties().route_count)) {
            if (route.set == binding.set && route.binding == binding.binding)
                entry.types.insert(static_cast<VkDescriptorType>(route.descriptor_type));
        }
        if (binding.static_sampler)
            entry.static_sampler = to_sampler(*binding.static_sampler);
        layout.push_back(entry);
    }
    return layout;
}

Words RootLayout::root_data(std::optional<Slot> holder, Setup& setup) const {
    // A uniform buffer is read in whole rows of 16 bytes.
    Words words(holder ? (properties().root_data_size + 15) / 16 * 4 : properties().root_data_size / 4);
    std::vector<Address> addresses;
    write_arguments(arguments_, properties(), test_, fields_.table_shift, words, addresses);
    for (const Address& address : addresses)
        setup.addresses.push_back({address.target, address.offset, holder});
    return words;
}

void RootLayout::route_heap(const d3dspv_route& route, uint32_t start, Setup& setup) const {
    for (const View& view : (route.register_class == D3DSPV_REGISTER_SAMPLER ? samplers_ : resources_).views) {
        for (uint32_t i = 0; i < view.count && is_for(route, view); ++i) {
            const Slot slot =
                route.view == D3DSPV_VIEW_COUNTER ? Binder::counter_of(view, i) : Binder::slot_of(view, i);
            if (slot.index >= start && slot.index - start < route.count)
                place(route, slot.index - start, slot, setup);
        }
    }
}

Words RootLayout::offsets() const {
    Words words(2 * fields_.entry_of(resources_.end + gap));
    for (const View& view : resources_.views) {
        if (view.kind->form == ViewKind::scene)
            continue;
        const HostBuffer& buffer = test_.buffers[view.buffer];
        const bool is_typed = view.kind->form == ViewKind::typed_buffer;
        const size_t length = buffer.size() / (is_typed ? describe(texel_format_of(buffer, false)).bytes : 1);
        for (uint32_t i = 0; i < view.count; ++i)
            words[2 * fields_.entry_of(view.index + i) + 1] = static_cast<uint32_t>(length);
    }
    return words;
}

Words RootLayout::counter_addresses(Slot holder, Setup& setup) const {
    for (const View& view : resources_.views) {
        for (uint32_t i = 0; i < view.count && view.has_counter; ++i)
            setup.addresses.push_back({Binder::counter_of(view, i), 8 * fields_.entry_of(view.index + i), holder});
    }
    return Words(2 * fields_.entry_of(resources_.end + gap));
}

void RootLayout::set_up(Setup& setup, Resources& resources) const {
    setup.layout = bindings();
    setup.descriptors.emplace();
    if (properties().push_constant_size != 0)
        setup.push_constants = root_data({}, setup);
    for (const d3dspv_route& route : std::span(properties().routes, properties().route_count)) {
        const Slot own{Slot::state, route.binding, route.set};
        const bool is_set = route.parameter < arguments_.size();
        switch (route.source) {
        case D3DSPV_ROUTE_HEAP: route_heap(route, 0, setup); continue;
        case D3DSPV_ROUTE_TABLE:
            if (is_set)
                route_heap(route, arguments_[route.parameter].table_start + route.first, setup);
            continue;
        case D3DSPV_ROUTE_ROOT_DESCRIPTOR:
            if (is_set && is_for(route, arguments_[route.parameter].view))
                place(route, 0, Binder::slot_of(arguments_[route.parameter].view, 0), setup);
            continue;
        case D3DSPV_ROUTE_ROOT_BUFFER: resources[own] = Buffer{root_data(own, setup)}; break;
        case D3DSPV_ROUTE_OFFSET_BUFFER: resources[own] = Buffer{offsets()}; break;
        case D3DSPV_ROUTE_COUNTER_ADDRESSES: resources[own] = Buffer{counter_addresses(own, setup)}; break;
        default: throw Failure("the runner does not know a route of the layout");
        }
        place(route, 0, own, setup);
    }
}

void RootLayout::bind(Binder& binder) const {
    for (const Heap* heap : {&resources_, &samplers_}) {
        for (const View& view : heap->views)
            binder.add(view);
    }
    for (const RootArgument& argument : arguments_) {
        if (argument.kind == RootArgument::descriptor)
            binder.add(argument.view);
    }
}

} // namespace d3dspv::runner
