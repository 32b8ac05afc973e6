#include "passes/placement.h"

#include "base/error.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;
using Uses = IdVector<ResourceId, ResourceUses>;
using Placements = IdVector<ResourceId, Placement>;

/// Software vertex processing has more constants than a uniform buffer can hold.
bool needs_storage_buffer(const Module& module, const Resource& resource) {
    return module.properties.is_legacy() && resource.size > Resource::max_constant_rows * Resource::row_size;
}

uint32_t automatic_set(Stage stage) {
    switch (stage) {
    case Stage::pixel: return 1;
    case Stage::geometry:
    case Stage::amplification: return 2;
    case Stage::hull: return 3;
    case Stage::domain: return 4;
    default: return 0;
    }
}

/// Adds a binding for a resource or for its counter. The caller fills in its kind, set and number.
BindingId add_binding_for(Module& module, ResourceId id, Role role) {
    const Resource& resource = module.resources[id];
    return module.add_binding({.role = role, .resource = id, .is_heap = resource.is_heap, .count = resource.count});
}

View view_kind_of(const Module& module, const Binding& binding) {
    const Resource& resource = module.resources[binding.resource];
    if (binding.role == Role::counter)
        return View::counter;
    if (resource.is_untyped_buffer())
        return View::untyped_buffer;
    if (resource.kind == ResourceKind::acceleration_structure)
        return View::acceleration_structure;
    return resource.is_texture() ? View::texture : View::typed_buffer;
}

/// Returns a name for messages, such as "t3 of space 1".
std::string describe(const Module& module, const Binding& binding) {
    const Resource& resource = module.resources[binding.resource];
    const char* part = binding.role == Role::counter ? "the counter of " : "";
    const char letter = std::string_view("tubs")[number(resource.register_class)];
    if (resource.is_heap)
        return formatted("{}the descriptor heap, accessed as {} registers,", part, letter);
    return formatted("{}{}{} of space {}", part, letter, resource.first_register, resource.space);
}

/// Gives each range its own binding, in the order of declaration.
class AutomaticPlacer {
public:
    AutomaticPlacer(Module& module, bool untyped_uavs_as_texels)
        : module_(module), untyped_uavs_as_texels_(untyped_uavs_as_texels),
          set_(automatic_set(module.properties.stage)) {}

    Placements run(const Uses& uses) {
        Placements placements(uses.size());
        for (const ResourceId id : uses.ids()) {
            const Resource& resource = module_.resources[id];
            // Vulkan reports the residency of a buffer only if it is a texel buffer.
            const bool is_texels =
                resource.is_untyped_buffer() && (uses[id].has_status || (untyped_uavs_as_texels_ && resource.is_uav()));
            placements[id].view =
                place(BindingId{number(id)}, is_texels                                 ? BindingKind::texel_buffer
                                             : needs_storage_buffer(module_, resource) ? BindingKind::storage_buffer
                                                                                       : BindingKind::descriptor);
        }
        // Counters come last, so that a resource's binding does not depend on what the code does with the others.
        for (const ResourceId id : uses.ids()) {
            if (uses[id].has_counter)
                placements[id].counter = place(add_binding_for(module_, id, Role::counter), BindingKind::descriptor);
        }
        return placements;
    }

private:
    /// All views of a heap that need the same type of descriptor share a binding number.
    bool shares_number(const Binding& binding, const Binding& other) const {
        return module_.resources[other.resource].register_class == module_.resources[binding.resource].register_class &&
               view_kind_of(module_, other) == view_kind_of(module_, binding) && other.kind == binding.kind;
    }

    Access place(BindingId id, BindingKind kind) {
        Binding& binding = module_.bindings[id];
        binding.kind = kind;
        binding.set = set_;
        const auto shared = std::find_if(heaps_.begin(), heaps_.end(), [&](BindingId other) {
            return binding.is_heap && shares_number(binding, module_.bindings[other]);
        });
        binding.binding = shared == heaps_.end() ? next_binding_++ : module_.bindings[*shared].binding;
        if (binding.is_heap && shared == heaps_.end())
            heaps_.push_back(id);
        return {id};
    }

    Module& module_;
    bool untyped_uavs_as_texels_;
    uint32_t set_;
    uint32_t next_binding_ = 0;
    std::vector<BindingId> heaps_;
};

/// Puts each range where the caller's map says.
class MapPlacer {
public:
    MapPlacer(Module& module, const BindingLookup& lookup) : module_(module), lookup_(lookup) {}

    Placements run(const Uses& uses) {
        const IdVector<ResourceId, uint8_t> needs_mapping = find_uncombined(uses);
        Placements placements(uses.size());
        for (const ResourceId id : uses.ids()) {
            if (uses[id].has_counter)
                placements[id].counter = place(add_binding_for(module_, id, Role::counter), false);
            if (needs_mapping[id])
                placements[id].view = place(BindingId{number(id)}, uses[id].has_status);
        }
        return placements;
    }

private:
    /// Finds the resources that some instruction uses other than through a combined sampler.
    IdVector<ResourceId, uint8_t> find_uncombined(const Uses& uses) const {
        IdVector<ResourceId, uint8_t> is_needed(uses.size());
        for (const ValueId value : module_.non_arithmetic) {
            const Instruction& instruction = module_.values[value];
            if (!accesses_resource(instruction.op))
                continue;
            const ResourceId subject{instruction.subject()};
            const bool has_sampler = info(instruction.op).detail == Immediate::resource;
            const ResourceId sampler = has_sampler ? ResourceId{instruction.detail()} : subject;
            if (uses[subject].is_used &&
                !lookup_.find_combined(module_.resources[subject], has_sampler ? &module_.resources[sampler] : nullptr))
                is_needed[subject] = is_needed[sampler] = true;
        }
        return is_needed;
    }

    const Mapping& find_mapping(const Binding& binding) const {
        const View view = view_kind_of(module_, binding);
        if (const Mapping* mapping = lookup_.find_mapping(module_.resources[binding.resource], view))
            return *mapping;
        fail(Fault::invalid_argument, "{} has no binding", describe(module_, binding));
    }

    BindingId share_table(const Binding& served, Role role, uint32_t set, uint32_t binding) {
        return module_.share_binding(
            {.role = role, .kind = BindingKind::descriptor, .is_heap = served.is_heap, .set = set, .binding = binding});
    }

    Access place(BindingId id, bool has_status) {
        Binding binding = module_.bindings[id];
        const Resource view = module_.view_of(binding);
        const Mapping& mapping = find_mapping(binding);
        Access access{id, &mapping, mapping.first_descriptor};
        if (!view.is_heap)
            access.first_element += view.first_register - mapping.first_register;
        const auto require = [&](bool holds, const char* otherwise) {
            if (!holds)
                fail(Fault::invalid_argument, "{} {}", describe(module_, binding), otherwise);
        };
        // An unbounded array needs only its first register to be bound.
        const bool fits_one_register = !view.is_array() || (view.count == Resource::unbounded && !view.is_heap);
        if (mapping.kind == MappingKind::descriptors) {
            place_descriptors(binding, view, mapping);
            require(binding.count == Resource::unbounded || access.first_element < binding.count,
                    "is past the end of its binding");
        } else if (mapping.kind == MappingKind::root_constants) {
            require(view.kind == ResourceKind::constant_buffer && fits_one_register,
                    "is not one constant buffer, so it cannot be root constants");
        } else {
            require(!view.has_texels() && view.kind != ResourceKind::sampler,
                    "is a texture, a typed buffer or a sampler, so it cannot be bound as an address");
            require(mapping.kind == MappingKind::address_table || fits_one_register,
                    "is an array, so it cannot be one root address");
            binding.kind = BindingKind::address;
            if (mapping.has_indirect_table)
                access.addresses = module_.share_binding({.role = Role::addresses, .kind = BindingKind::address});
            else if (mapping.kind == MappingKind::address_table)
                access.addresses = share_table(binding, Role::addresses, mapping.set, mapping.binding);
        }
        require(!has_status || !view.is_untyped_buffer() || binding.kind == BindingKind::texel_buffer,
                "must be a texel buffer, because the shader asks whether its tiles are mapped");
        require(!needs_storage_buffer(module_, view) || binding.kind != BindingKind::descriptor,
                "must be a storage buffer, because the shader reads more than 4096 constants");
        module_.bindings[id] = binding;
        return access;
    }

    void place_descriptors(Binding& binding, const Resource& view, const Mapping& mapping) {
        binding.kind = BindingKind::descriptor;
        binding.set = mapping.set;
        binding.binding = mapping.binding;
        binding.count = mapping.descriptor_count;
        if (mapping.untyped_as_texels && view.is_untyped_buffer())
            binding.kind = BindingKind::texel_buffer;
        if (mapping.constants_as_storage && view.kind == ResourceKind::constant_buffer)
            binding.kind = BindingKind::storage_buffer;
        if (mapping.offsets && (view.is_untyped_buffer() || view.kind == ResourceKind::typed_buffer)) {
            binding.offsets = share_table(binding, Role::offsets, mapping.offsets->set, mapping.offsets->binding);
            binding.first_offset = mapping.offsets->first_entry + mapping.entry_offset;
            binding.offset_stride = mapping.entry_stride;
            binding.has_word_offsets = mapping.offsets->counts_words && view.is_untyped_buffer();
        }
    }

    Module& module_;
    const BindingLookup& lookup_;
};

} // namespace

Placements place_resources(Module& module, const Options& options, const BindingLookup* lookup, const Uses& uses) {
    module.bindings.reserve(module.resources.size());
    for (const ResourceId id : module.resources.ids())
        add_binding_for(module, id, Role::view);
    return lookup ? MapPlacer(module, *lookup).run(uses)
                  : AutomaticPlacer(module, options.untyped_uavs_as_texels).run(uses);
}

} // namespace d3dspv::passes
