#pragma once

#include "shader-runner/root_layout.h"

namespace d3dspv::runner {

/// The local root signatures of a test's ray-tracing shaders, each laid out beside the global one.
class LocalLayouts {
public:
    LocalLayouts(const Test& test, const RootLayout& global);

    /// The global mappings, and then the shader's own.
    const d3dspv_binding_info& binding_info(size_t shader) const;

    /// Puts the entry's arguments where its layout has them, and binds its root descriptors.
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
    /// Root descriptors have slots in a space of their own.
    uint32_t descriptor_count_ = 0;
};

} // namespace d3dspv::runner
