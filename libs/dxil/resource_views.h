#pragma once

#include "vsir/builder.h"

#include <map>
#include <set>

namespace d3dspv::dxil {

/// Tracks the resource types that only the code reveals: the views of descriptor heaps, and the width of texels.
class ResourceViews {
public:
    explicit ResourceViews(vsir::Builder& builder) : builder_(builder) {}

    /// Returns the view of a heap that the two words of a dx.types.ResourceProperties describe, declaring it if it is
    /// new.
    vsir::ResourceId heap_view(uint32_t basic, uint32_t extra);

    /// Returns the view to use for a 64-bit atomic operation. A heap handle's annotation, and a library's array, give a
    /// 64-bit texel the type of its 32-bit halves, so only such an operation shows the real width.
    vsir::Handle widened(const vsir::Handle& view);
    /// Makes the other accesses to the descriptors that widened() has seen use the 64-bit view too. Call it after all
    /// the code is translated.
    void widen_textures();

    /// Returns the type of a texel that is being loaded or sampled, and records the load if the texel has 64 bits.
    vsir::Type loaded_type(const vsir::Handle& image);
    /// Returns whether 64-bit texels have been loaded from a texture, which then cannot be declared with narrower ones.
    bool has_wide_loads(vsir::ResourceId texture) const { return loaded_wide_.contains(texture); }

private:
    std::optional<vsir::ResourceId> wide_view_for(vsir::ValueId access) const;

    vsir::Builder& builder_;
    /// The views of heaps, keyed by the two words of their properties.
    std::map<std::array<uint32_t, 2>, vsir::ResourceId> heap_views_;
    /// The 64-bit view that replaces a 32-bit view at an index of the heap.
    std::map<std::pair<vsir::ResourceId, vsir::ValueId>, vsir::ResourceId> wide_views_;
    std::set<vsir::ResourceId> wide_ranges_;
    std::set<vsir::ResourceId> loaded_wide_;
};

} // namespace d3dspv::dxil
