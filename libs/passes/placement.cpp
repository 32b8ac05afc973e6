#include "passes/placement.h"

#include "base/error.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;
using Uses = IdVector<ResourceId, ResourceUses>;
using Placements = IdVector<ResourceId, Placement>;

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

Resource counter_of(const Resource& buffer) {
    return {.register_class = RegisterClass::uav,
            .kind = ResourceKind::raw_buffer,
            .is_heap = buffer.is_heap,
            .space = buffer.space,
            .first_register = buffer.first_register,
            .count = buffer.count,
            .is_rasterizer_ordered = buffer.is_rasterizer_ordered,
            .role = Role::counter};
}

d3dspv_view view_of(const Resource& resource) {
    if (resource.role == Role::counter)
        return D3DSPV_VIEW_COUNTER;
    if (resource.is_untyped_buffer())
        return D3DSPV_VIEW_UNTYPED_BUFFER;
    if (resource.kind == ResourceKind::acceleration_structure)
        return D3DSPV_VIEW_ACCELERATION_STRUCTURE;
    return resource.is_texture() ? D3DSPV_VIEW_TEXTURE : D3DSPV_VIEW_TYPED_BUFFER;
}

/// One binding for each range, in the order of their declaration.
class AutomaticPlacer {
public:
    explicit AutomaticPlacer(Module& module) : module_(module), set_(automatic_set(module.properties.stage)) {}

    Placements run(const Uses& uses) {
        Placements placements(uses.size());
        for (const ResourceId id : uses.ids()) {
            if (module_.resources[id].backing == Backing::address)
                continue;
            // Only texel buffers can be asked about their tiles.
            if (uses[id].has_status && module_.resources[id].is_untyped_buffer())
                module_.resources[id].backing = Backing::texels;
            placements[id].view = place(id);
        }
        // Counters come last, so that a resource's binding does not depend on what the code does with the others.
        for (const ResourceId id : uses.ids()) {
            if (uses[id].has_counter)
                placements[id].counter = place(module_.add_resource(counter_of(module_.resources[id])));
        }
        return placements;
    }

private:
    Access place(ResourceId id) {
        Resource& resource = module_.resources[id];
        resource.is_placed = true;
        resource.set = set_;
        // All views of a heap that need the same kind of descriptor share a binding.
        const auto twin = std::find_if(heaps_.begin(), heaps_.end(), [&](ResourceId other_id) {
            const Resource& other = module_.resources[other_id];
            return resource.is_heap && other.register_class == resource.register_class &&
                   view_of(other) == view_of(resource) && other.backing == resource.backing;
        });
        resource.binding = twin == heaps_.end() ? next_binding_++ : module_.resources[*twin].binding;
        if (resource.is_heap && twin == heaps_.end())
            heaps_.push_back(id);
        return {id};
    }

    Module& module_;
    uint32_t set_;
    uint32_t next_binding_ = 0;
    std::vector<ResourceId> heaps_;
};

bool is_for_stage(uint32_t stages, Stage stage) {
    return stages == 0 || (stages >> number(stage) & 1);
}

uint32_t register_count(const d3dspv_mapping& mapping) {
    return std::max(1U, mapping.register_count);
}

bool covers(const d3dspv_mapping& mapping, Stage stage, const Resource& resource) {
    if (static_cast<uint32_t>(mapping.register_class) != number(resource.register_class) ||
        !is_for_stage(mapping.stages, stage) || resource.is_heap != ((mapping.flags & D3DSPV_MAPPING_HEAP) != 0))
        return false;
    if (resource.register_class <= RegisterClass::uav &&
        !((mapping.views ? mapping.views : ~uint32_t{D3DSPV_VIEW_COUNTER}) & view_of(resource)))
        return false;
    return resource.is_heap || (mapping.space == resource.space && resource.first_register >= mapping.first_register &&
                                resource.first_register - mapping.first_register < register_count(mapping));
}

uint32_t length_of(const d3dspv_mapping& mapping) {
    if (mapping.descriptor_count != 0)
        return mapping.descriptor_count;
    if (mapping.flags & D3DSPV_MAPPING_TABLE_OFFSET ||
        (mapping.flags & D3DSPV_MAPPING_HEAP && mapping.register_count == 0))
        return Resource::unbounded;
    return static_cast<uint32_t>(
        std::min<uint64_t>(uint64_t{mapping.first_descriptor} + register_count(mapping), Resource::unbounded));
}

class MapPlacer {
public:
    MapPlacer(Module& module, const d3dspv_binding_info& map) : module_(module), map_(map) {}

    Placements run(const Uses& uses) {
        const IdVector<ResourceId, uint8_t> needs_mapping = find_uncombined(uses);
        Placements placements(uses.size());
        for (const ResourceId id : uses.ids()) {
            if (uses[id].has_counter)
                placements[id].counter = place(module_.add_resource(counter_of(module_.resources[id])), {});
            placements[id].view = needs_mapping[id] ? place(id, uses[id]) : Access{id};
        }
        return placements;
    }

private:
    IdVector<ResourceId, uint8_t> find_uncombined(const Uses& uses) const {
        IdVector<ResourceId, uint8_t> is_needed(uses.size());
        for (const ValueId value : module_.notable) {
            const Instruction& instruction = module_.values[value];
            const OpInfo& op = info(instruction.op);
            if (op.subject != Immediate::resource)
                continue;
            const ResourceId subject{instruction.subject()};
            const ResourceId sampler = op.detail == Immediate::resource ? ResourceId{instruction.detail()} : subject;
            if (uses[subject].is_used && module_.resources[subject].backing != Backing::address &&
                !find_combined(map_, module_.properties.stage, module_.resources[subject],
                               sampler == subject ? nullptr : &module_.resources[sampler]))
                is_needed[subject] = is_needed[sampler] = true;
        }
        return is_needed;
    }

    const d3dspv_mapping& find_mapping(const Resource& resource) const {
        for (const d3dspv_mapping& mapping : std::span(map_.mappings, map_.mapping_count)) {
            if (covers(mapping, module_.properties.stage, resource))
                return mapping;
        }
        fail(Fault::invalid_argument, "{} has no binding", describe(resource));
    }

    ResourceId serving_buffer(const Resource& served, Role role, uint32_t set, uint32_t binding) {
        return module_.share_resource({.register_class = RegisterClass::srv,
                                       .kind = ResourceKind::raw_buffer,
                                       .is_heap = served.is_heap,
                                       .is_placed = true,
                                       .role = role,
                                       .set = set,
                                       .binding = binding});
    }

    Access place(ResourceId id, const ResourceUses& uses) {
        Resource resource = module_.resources[id];
        const d3dspv_mapping& mapping = find_mapping(resource);
        Access access{id, &mapping, mapping.first_descriptor};
        if (!resource.is_heap)
            access.first_element += resource.first_register - mapping.first_register;
        const auto require = [&](bool holds, const char* otherwise) {
            if (!holds)
                fail(Fault::invalid_argument, "{} {}", describe(resource), otherwise);
        };
        const bool is_constant = resource.kind == ResourceKind::constant_buffer;
        // An unbounded array needs only its first register to be bound.
        const bool fits_one_register =
            !resource.is_array() || (resource.count == Resource::unbounded && !resource.is_heap);
        if (mapping.kind == D3DSPV_MAPPING_DESCRIPTORS) {
            place_descriptors(resource, mapping);
            require(resource.count == Resource::unbounded || access.first_element < resource.count,
                    "is past the end of its binding");
        } else if (mapping.kind == D3DSPV_MAPPING_ROOT_CONSTANTS) {
            require(is_constant && fits_one_register, "is not one constant buffer, so it cannot be root constants");
        } else {
            require(!resource.has_texels() && resource.kind != ResourceKind::sampler,
                    "is nothing that an address can stand for");
            require(mapping.kind == D3DSPV_MAPPING_ADDRESS_TABLE || fits_one_register,
                    "is a range, so it cannot be one root address");
            resource.backing = Backing::address;
            if (mapping.kind == D3DSPV_MAPPING_ADDRESS_TABLE)
                access.addresses = serving_buffer(resource, Role::addresses, mapping.set, mapping.binding);
        }
        require(!uses.has_status || !resource.is_untyped_buffer() || resource.backing == Backing::texels,
                "is asked about its tiles, so it must be a texel buffer");
        module_.resources[id] = resource;
        return access;
    }

    void place_descriptors(Resource& resource, const d3dspv_mapping& mapping) {
        resource.is_placed = true;
        resource.set = mapping.set;
        resource.binding = mapping.binding;
        resource.count = length_of(mapping);
        if ((mapping.flags & D3DSPV_MAPPING_TEXEL_BUFFER) && resource.is_untyped_buffer())
            resource.backing = Backing::texels;
        if ((mapping.flags & D3DSPV_MAPPING_STORAGE_BUFFER) && resource.kind == ResourceKind::constant_buffer)
            resource.backing = Backing::storage;
        if ((mapping.flags & D3DSPV_MAPPING_OFFSET_BUFFER) &&
            (resource.is_untyped_buffer() || resource.kind == ResourceKind::typed_buffer)) {
            resource.has_offsets = true;
            resource.offsets =
                number(serving_buffer(resource, Role::offsets, mapping.offsets_set, mapping.offsets_binding));
            resource.first_offset = mapping.first_offset;
        }
    }

    Module& module_;
    const d3dspv_binding_info& map_;
};

} // namespace

Placements place_resources(Module& module, const Options& options, const Uses& uses) {
    return options.bindings ? MapPlacer(module, *options.bindings).run(uses) : AutomaticPlacer(module).run(uses);
}

const d3dspv_combined_sampler* find_combined(const d3dspv_binding_info& map, Stage stage, const Resource& texture,
                                             const Resource* sampler) {
    if (!texture.is_texture() || texture.is_uav() || texture.is_array() || (sampler && sampler->is_array()))
        return nullptr;
    for (const d3dspv_combined_sampler& pair : std::span(map.combined_samplers, map.combined_sampler_count)) {
        if (is_for_stage(pair.stages, stage) && pair.texture_space == texture.space &&
            pair.texture_register == texture.first_register &&
            (sampler ? pair.sampler_space == sampler->space && pair.sampler_register == sampler->first_register
                     : pair.sampler_register == D3DSPV_NO_SAMPLER))
            return &pair;
    }
    return nullptr;
}

std::string describe(const Resource& resource) {
    const char* part = resource.role == Role::counter ? "the counter of " : "";
    const char letter = std::string_view("tubs")[number(resource.register_class)];
    if (resource.is_heap)
        return formatted("{}the descriptor heap, seen as {} registers,", part, letter);
    return formatted("{}{}{} of space {}", part, letter, resource.first_register, resource.space);
}

} // namespace d3dspv::passes
