#pragma once

#include "shader-runner/root_layout.h"

namespace d3dspv::runner {

/// The layouts of the local root signatures of a test's ray-tracing shaders, each of which extends the global layout.
class LocalLayouts {
public:
    LocalLayouts(const Test& test, const RootLayout& global);

    /// Returns the global mappings, followed by the shader's own.
    const d3dspv_binding_info& binding_info(size_t shader) const;

    /// Writes the entry's arguments at their offsets in a shader record, and binds its root descriptors.
    Record make_record(const TableEntry& entry, Binder& binder);

private:
    struct Local {
        RootSignature signature;
        std::shared_ptr<d3dspv_layout> layout;
        std::vector<d3dspv_mapping> mappings;
        d3dspv_binding_info info;
    };

    const Test& test_;
    const RootLayout& global_;
    std::map<size_t, Local> locals_;
    /// The number of root descriptors so far, which have their slots in a separate space.
    uint32_t descriptor_count_ = 0;
};

} // namespace d3dspv::runner
