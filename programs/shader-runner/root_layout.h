#pragma once

#include "shader-runner/binder.h"
#include "shader-runner/root_signature.h"

namespace d3dspv::runner {

/// Binds a test's views as a Direct3D 12 layer would: through heaps, root arguments, and the layout that the library
/// derives from a root signature.
class RootLayout {
public:
    RootLayout(const Test& test, const RootSignature& signature, const Target& target);

    const d3dspv_binding_info& binding_info() const { return *properties().binding_info; }
    const MappingFields& fields() const { return fields_; }
    /// Returns the target's fields for each of these mappings.
    std::vector<d3dspv_mapping_field> list_fields(const d3dspv_binding_info& bindings) const;

    /// Derives the layout of another root signature, with the same flags and heaps.
    std::shared_ptr<d3dspv_layout> lay_out(const RootSignature& signature) const;

    /// Sets the layout, the descriptors and the push constants.
    void set_up(Setup& setup, Resources& resources) const;
    void bind(Binder& binder) const;

private:
    struct Heap {
        std::vector<View> views;
        uint32_t end = 0;
    };

    const d3dspv_layout_properties& properties() const { return *d3dspv_layout_get_properties(layout_.get()); }
    Heap& heap_for(const View& view) { return view.is_sampler() ? samplers_ : resources_; }
    uint32_t append_table(const std::vector<View>& table);
    void set_arguments(const RootSignature& signature);

    std::vector<LayoutBinding> bindings() const;
    Words root_data(std::optional<Slot> holder, Setup& setup) const;
    void route_heap(const d3dspv_route& route, uint32_t start, Setup& setup) const;
    Words offsets() const;
    Words counter_addresses(Slot holder, Setup& setup) const;

    const Test& test_;
    uint32_t flags_;
    MappingFields fields_;
    Heap resources_, samplers_;
    std::vector<RootArgument> arguments_;
    std::shared_ptr<d3dspv_layout> layout_;
};

} // namespace d3dspv::runner
