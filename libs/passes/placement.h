// Decides where each resource goes. bind.cpp then changes the code to match.
#pragma once

#include "passes/options.h"
#include "vsir/uses.h"

namespace d3dspv::passes {

/// How the code reaches a resource that the shader declared, or its counter.
struct Access {
    /// What the instructions are to name.
    vsir::ResourceId resource{};
    /// Null for an automatic binding, which leaves the index as it is.
    const d3dspv_mapping* mapping = nullptr;
    /// The element of the binding for the first register of the range.
    uint32_t first_element = 0;
    /// For D3DSPV_MAPPING_ADDRESS_TABLE.
    vsir::ResourceId addresses{};
};

struct Placement {
    Access view;
    Access counter;
};

/// Gives each declared resource its set and binding, and adds those that serve it. With the caller's map it leaves
/// out the textures and samplers that are only used as combined samplers.
IdVector<vsir::ResourceId, Placement> place_resources(vsir::Module& module, const Options& options,
                                                      const IdVector<vsir::ResourceId, vsir::ResourceUses>& uses);

/// The combined sampler for a texture and a sampler, which may be null; or null if the map has none.
const d3dspv_combined_sampler* find_combined(const d3dspv_binding_info& map, vsir::Stage stage,
                                             const vsir::Resource& texture, const vsir::Resource* sampler);

/// Such as "t3 of space 1".
std::string describe(const vsir::Resource& resource);

} // namespace d3dspv::passes
