#include "passes/binding_lookup.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Sorting does not pay if the list, or the number of searches in it, is no larger than this.
constexpr size_t longest_scan = 32;

/// Only t and u registers have several kinds of view.
bool holds_views(RegisterClass register_class) {
    return register_class == RegisterClass::srv || register_class == RegisterClass::uav;
}

bool covers(const Mapping& mapping, Stage stage, const Resource& resource, View view) {
    if (mapping.register_class != resource.register_class || !mapping.stages.contains(stage) ||
        resource.is_heap != mapping.is_heap)
        return false;
    if (holds_views(resource.register_class) && !(mapping.views >> number(view) & 1))
        return false;
    return resource.is_heap || (mapping.space == resource.space && resource.first_register >= mapping.first_register &&
                                resource.first_register - mapping.first_register < mapping.register_count);
}

/// Takes a Mapping or a Resource. Mappings whose keys differ only in the last field, the register, do not overlap.
template <typename Range>
std::array<uint32_t, 3> mapping_key(const Range& range, uint32_t view) {
    const uint32_t kind = uint32_t{number(range.register_class)} << 16 | uint32_t{range.is_heap} << 8 |
                          (holds_views(range.register_class) ? view : 0);
    return {kind, range.is_heap ? 0 : range.space, range.is_heap ? 0 : range.first_register};
}

std::array<uint32_t, 4> sampler_key(const CombinedSampler& pair) {
    const bool has_sampler = pair.sampler_register != CombinedSampler::no_sampler;
    return {pair.texture_space, pair.texture_register, has_sampler ? pair.sampler_space : 0, pair.sampler_register};
}

} // namespace

BindingLookup::BindingLookup(const BindingMap& map, const Module& module) : map_(map), stage_(module.properties.stage) {
    if (map.mappings.size() > longest_scan && module.resources.size() > longest_scan) {
        Index<3>& index = sorted_mappings_.emplace();
        for (uint32_t i = 0; i < map.mappings.size(); ++i) {
            const Mapping& mapping = map.mappings[i];
            const uint32_t views = holds_views(mapping.register_class) ? mapping.views : 1;
            for (uint32_t view = 0; view <= number(View::counter); ++view) {
                if ((views >> view & 1) && mapping.stages.contains(stage_))
                    index.emplace_back(mapping_key(mapping, view), i);
            }
        }
        std::sort(index.begin(), index.end());
        // Several mappings may serve one heap. The first wins, as it does in a scan.
        const auto has_same_key = [](const auto& a, const auto& b) { return a.first == b.first; };
        index.erase(std::unique(index.begin(), index.end(), has_same_key), index.end());
    }
    if (map.combined_samplers.size() > longest_scan && module.non_arithmetic.size() > longest_scan) {
        Index<4>& index = sorted_samplers_.emplace();
        for (uint32_t i = 0; i < map.combined_samplers.size(); ++i) {
            if (map.combined_samplers[i].stages.contains(stage_))
                index.emplace_back(sampler_key(map.combined_samplers[i]), i);
        }
        std::sort(index.begin(), index.end());
    }
}

const Mapping* BindingLookup::find_mapping(const Resource& resource, View view) const {
    std::span<const Mapping> candidates = map_.mappings;
    if (sorted_mappings_) {
        const auto after = std::upper_bound(sorted_mappings_->begin(), sorted_mappings_->end(),
                                            std::pair(mapping_key(resource, number(view)), UINT32_MAX));
        if (after == sorted_mappings_->begin())
            return nullptr;
        candidates = candidates.subspan(after[-1].second, 1);
    }
    for (const Mapping& mapping : candidates) {
        if (covers(mapping, stage_, resource, view))
            return &mapping;
    }
    return nullptr;
}

const CombinedSampler* BindingLookup::find_combined(const Resource& texture, const Resource* sampler) const {
    if (!texture.is_texture() || texture.is_uav() || texture.is_array() || (sampler && sampler->is_array()))
        return nullptr;
    const std::array key = {texture.space, texture.first_register, sampler ? sampler->space : 0,
                            sampler ? sampler->first_register : CombinedSampler::no_sampler};
    std::span<const CombinedSampler> candidates = map_.combined_samplers;
    if (sorted_samplers_) {
        const auto first = std::lower_bound(sorted_samplers_->begin(), sorted_samplers_->end(), std::pair(key, 0U));
        if (first == sorted_samplers_->end())
            return nullptr;
        candidates = candidates.subspan(first->second, 1);
    }
    for (const CombinedSampler& pair : candidates) {
        if (pair.texture_register == texture.first_register && pair.stages.contains(stage_) && sampler_key(pair) == key)
            return &pair;
    }
    return nullptr;
}

} // namespace d3dspv::passes
