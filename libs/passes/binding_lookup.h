// Finds entries in the caller's binding map. Real maps are short, and are scanned. A long one is sorted first, so that
// a shader with many resources does not cost their number times the map's length.
#pragma once

#include "passes/binding_map.h"
#include "vsir/module.h"

namespace d3dspv::passes {

class BindingLookup {
public:
    BindingLookup(const BindingMap& map, const vsir::Module& module);

    /// Returns the mapping that holds the resource's first register, or null.
    const Mapping* find_mapping(const vsir::Resource& resource, View view) const;
    /// Returns the combined sampler for a texture and a sampler, or null if the map has none. The sampler may be null.
    const CombinedSampler* find_combined(const vsir::Resource& texture, const vsir::Resource* sampler) const;

private:
    /// The fields that select an entry, and the entry's position in the map.
    template <size_t Size>
    using Index = std::vector<std::pair<std::array<uint32_t, Size>, uint32_t>>;

    const BindingMap& map_;
    vsir::Stage stage_;
    /// These list the entries for the shader's stage. They are unset if the map is to be scanned.
    std::optional<Index<3>> sorted_mappings_;
    std::optional<Index<4>> sorted_samplers_;
};

} // namespace d3dspv::passes
