#include "api/boundary.h"
#include "api/chain.h"
#include "base/limits.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <vector>

namespace d3dspv::api {
namespace {

constexpr Limit mapping_limit{"the number of mappings", 1U << 20};
constexpr Limit combined_sampler_limit{"the number of combined samplers", 1U << 16};
constexpr uint32_t all_views = 2 * D3DSPV_VIEW_COUNTER - 1;
constexpr uint64_t registers_in_space = uint64_t{1} << 32;

bool has_views(const d3dspv_mapping& mapping) {
    return mapping.register_class <= D3DSPV_REGISTER_UAV;
}

uint64_t end_of(const d3dspv_mapping& mapping) {
    if (mapping.register_count == D3DSPV_UNBOUNDED)
        return registers_in_space;
    return uint64_t{mapping.first_register} + std::max(mapping.register_count, 1U);
}

uint32_t root_data_size(const d3dspv_mapping& mapping) {
    switch (mapping.kind) {
    case D3DSPV_MAPPING_ROOT_CONSTANTS: return mapping.root_size;
    case D3DSPV_MAPPING_ROOT_ADDRESS: return 8;
    default: return (mapping.flags & D3DSPV_MAPPING_TABLE_OFFSET) ? 4 : 0;
    }
}

void check_kind(const d3dspv_mapping& mapping) {
    const bool is_single = mapping.register_count <= 1 && !(mapping.flags & D3DSPV_MAPPING_HEAP);
    if (mapping.kind == D3DSPV_MAPPING_ROOT_CONSTANTS)
        require_argument(mapping.register_class == D3DSPV_REGISTER_CBV, "only a constant buffer can be root constants");
    if (mapping.kind == D3DSPV_MAPPING_ROOT_CONSTANTS || mapping.kind == D3DSPV_MAPPING_ROOT_ADDRESS) {
        require_argument(is_single, "a mapping of root constants or a root address must be for one register");
        require_argument(!(mapping.flags & D3DSPV_MAPPING_TABLE_OFFSET),
                         "root constants and root addresses cannot have a table offset");
    }
    if (mapping.kind != D3DSPV_MAPPING_DESCRIPTORS)
        require_argument(mapping.register_class != D3DSPV_REGISTER_SAMPLER, "a sampler cannot be bound as an address");
    if (mapping.kind == D3DSPV_MAPPING_DESCRIPTORS && mapping.descriptor_count != 0 &&
        mapping.first_descriptor >= mapping.descriptor_count)
        misused("the first descriptor, {}, is past the end of a binding of {} descriptors", mapping.first_descriptor,
                mapping.descriptor_count);
}

void check_mapping(const d3dspv_mapping& mapping) {
    checked_enumerant(mapping.register_class, D3DSPV_REGISTER_SAMPLER, "register class");
    checked_enumerant(mapping.kind, D3DSPV_MAPPING_ADDRESS_TABLE, "kind");
    check_flags(mapping.flags, 2 * D3DSPV_MAPPING_WORD_OFFSETS - 1, "mapping");
    check_flags(mapping.stages, all_stages, "stage");
    check_flags(mapping.views, all_views, "view");
    require_argument(has_views(mapping) || mapping.views == 0, "only t and u registers have views");
    if (mapping.views & D3DSPV_VIEW_COUNTER)
        require_argument(mapping.views == D3DSPV_VIEW_COUNTER && mapping.register_class == D3DSPV_REGISTER_UAV,
                         "a mapping for counters must be for u registers, and for no other view");
    if (mapping.flags & D3DSPV_MAPPING_COUNTER_OFFSET) {
        require_argument(mapping.views == D3DSPV_VIEW_COUNTER && !(mapping.flags & D3DSPV_MAPPING_OFFSET_BUFFER),
                         "a counter's offset needs a mapping for counters that has no offset buffer");
        require_argument(mapping.first_offset <= UINT32_MAX / 4, "the counter's offset is past 4 GiB");
    }
    require_argument(!(mapping.flags & D3DSPV_MAPPING_ROOT_BUFFER) || !(mapping.flags & D3DSPV_MAPPING_SHADER_RECORD),
                     "root data cannot be in both the root buffer and the shader record");
    require_argument(end_of(mapping) <= registers_in_space, "the registers run past the last register number");
    check_kind(mapping);
    require_argument(!(mapping.flags & D3DSPV_MAPPING_INDIRECT_TABLE) || mapping.kind == D3DSPV_MAPPING_ADDRESS_TABLE,
                     "only an address table can be indirect");
    require_argument(mapping.root_offset % 4 == 0 && mapping.root_size % 4 == 0,
                     "the root offset and size must be multiples of 4");
    if (uint64_t{mapping.root_offset} + root_data_size(mapping) > max_state_size)
        misused("the root data ends past byte {}", max_state_size);
}

/// Returns the register namespace of a mapping. Mappings in different namespaces cannot overlap.
auto register_file_of(const d3dspv_mapping& mapping) {
    const bool is_heap = mapping.flags & D3DSPV_MAPPING_HEAP;
    return std::tuple(mapping.register_class, is_heap, is_heap ? 0 : mapping.space);
}

void check_overlaps(std::span<const d3dspv_mapping> mappings) {
    const auto start_of = [&](uint32_t index) {
        return std::tuple(register_file_of(mappings[index]), mappings[index].first_register, index);
    };
    std::vector<uint32_t> order(mappings.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return start_of(a) < start_of(b); });

    // If no mapping names its stages, checking one stage is enough.
    const bool has_stages = std::any_of(mappings.begin(), mappings.end(), [](const auto& each) { return each.stages; });
    const uint32_t default_stages = has_stages ? all_stages : 1;
    // For each stage and view, this holds the previous mapping in register order.
    std::array<std::array<const d3dspv_mapping*, std::bit_width(all_views)>, std::bit_width(all_stages)> latest{};
    for (const uint32_t index : order) {
        const d3dspv_mapping& mapping = mappings[index];
        const uint32_t all_but_counters = has_views(mapping) ? all_views ^ D3DSPV_VIEW_COUNTER : 1;
        for (uint32_t stages = mapping.stages ? mapping.stages : default_stages; stages; stages &= stages - 1) {
            for (uint32_t views = mapping.views ? mapping.views : all_but_counters; views; views &= views - 1) {
                const d3dspv_mapping*& before = latest[std::countr_zero(stages)][std::countr_zero(views)];
                if (before && register_file_of(*before) == register_file_of(mapping) &&
                    end_of(*before) > mapping.first_register)
                    misused("mappings {} and {} both hold {}{} of {}", before - mappings.data(), index,
                            "tubs"[mapping.register_class], mapping.first_register,
                            (mapping.flags & D3DSPV_MAPPING_HEAP) ? "the heap" : formatted("space {}", mapping.space));
                before = &mapping;
            }
        }
    }
}

void check_repeats(std::span<const d3dspv_combined_sampler> combined) {
    const auto pair_of = [](const d3dspv_combined_sampler& each) {
        const uint32_t sampler_space = each.sampler_register == D3DSPV_NO_SAMPLER ? 0 : each.sampler_space;
        return std::tuple(each.texture_space, each.texture_register, sampler_space, each.sampler_register);
    };
    std::vector<d3dspv_combined_sampler> sorted(combined.begin(), combined.end());
    std::sort(sorted.begin(), sorted.end(), [&](const auto& a, const auto& b) { return pair_of(a) < pair_of(b); });
    uint32_t taken = 0;
    for (size_t i = 0; i < sorted.size(); ++i) {
        const uint32_t stages = sorted[i].stages ? sorted[i].stages : all_stages;
        if (i == 0 || pair_of(sorted[i - 1]) != pair_of(sorted[i]))
            taken = 0;
        if (taken & stages)
            misused("t{} of space {} is combined twice with the same sampler", sorted[i].texture_register,
                    sorted[i].texture_space);
        taken |= stages;
    }
}

} // namespace

void check(const d3dspv_binding_info& info) {
    mapping_limit.check(info.mapping_count);
    const auto mappings = checked_list(info.mappings, info.mapping_count, "mappings");
    check_each(mappings, "mapping", check_mapping);
    check_overlaps(mappings);

    combined_sampler_limit.check(info.combined_sampler_count);
    const auto combined = checked_list(info.combined_samplers, info.combined_sampler_count, "combined samplers");
    check_each(combined, "combined sampler", [](const auto& each) { check_flags(each.stages, all_stages, "stage"); });
    check_repeats(combined);
}

void check(const d3dspv_mapping_field_info& info) {
    check_each(checked_list(info.fields, info.field_count, "mapping fields"), "mapping field", [](const auto& field) {
        checked_enumerant(field.name, D3DSPV_FIELD_ENTRY_OFFSET, "name");
        require_argument(field.name != D3DSPV_FIELD_TABLE_SHIFT || field.value < 32,
                         "the table shift must be below 32");
        require_argument(field.name != D3DSPV_FIELD_ENTRY_STRIDE || field.value != 0, "the entry stride must not be 0");
    });
}

void check(const d3dspv_mapping_field_info& info, const d3dspv_binding_info* bindings) {
    check_each(std::span(info.fields, info.field_count), "mapping field", [&](const d3dspv_mapping_field& field) {
        if (!bindings || field.mapping >= bindings->mapping_count)
            misused("there is no mapping {}", field.mapping);
    });
}

} // namespace d3dspv::api
