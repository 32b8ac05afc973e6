// Chooses the binding of each resource. bind.cpp then changes the code to match.
#pragma once

#include "passes/binding_lookup.h"
#include "passes/options.h"
#include "vsir/uses.h"

namespace d3dspv::passes {

/// How the code reaches a resource that the shader declared, or its counter.
struct Access {
    vsir::BindingId binding = vsir::BindingId::none;
    /// This is null for an automatic binding, which leaves the index as it is.
    const Mapping* mapping = nullptr;
    /// The element of the binding that holds the first register of the range.
    uint32_t first_element = 0;
    /// The table of a MappingKind::address_table.
    vsir::BindingId addresses = vsir::BindingId::none;
};

struct Placement {
    Access view;
    Access counter;
};

/// Fills in the module's table of bindings. With the caller's map, a resource gets no descriptor if it is unused, or if
/// it is used only as part of a combined sampler. `lookup` is null for automatic bindings.
IdVector<vsir::ResourceId, Placement> place_resources(vsir::Module& module, const Options& options,
                                                      const BindingLookup* lookup,
                                                      const IdVector<vsir::ResourceId, vsir::ResourceUses>& uses);

} // namespace d3dspv::passes
