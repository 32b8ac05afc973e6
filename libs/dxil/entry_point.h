#pragma once

#include "dxil/metadata.h"
#include "vsir/stage_interface.h"

namespace d3dspv::dxil {

/// What the metadata says about the shader. The constructor also adds the shader's declarations to the module.
struct EntryPoint {
    /// An element of a signature. Its rows have consecutive ids.
    struct Element {
        vsir::ElementId first_row;
        uint32_t row_count;
    };

    /// What a library lists about an entry point.
    struct Summary {
        std::string_view name;
        uint32_t kind;
        uint32_t payload_size;
        uint32_t attribute_size;
    };

    static std::string_view name_of(Metadata::Ref node);
    static Summary summarise(Metadata::Ref node);
    static std::optional<uint32_t> function_of(Metadata::Ref node);
    static bool has_16_bit_types(Metadata::Ref shared);

    /// `shared` is the metadata node that has the resources and the shader flags.
    EntryPoint(Metadata::Ref node, Metadata::Ref shared, vsir::Module& module, vsir::StageInterface& interface);

    /// The index of the third signature, which has the patch constants, or a mesh shader's per-primitive outputs.
    static constexpr uint32_t patch_signature = 2;

    /// LLVM's value numbers for the main function and the patch constant function. A hull shader that passes its
    /// control points through may have no main function.
    std::optional<uint32_t> function;
    std::optional<uint32_t> patch_function;
    bool may_refactor = true;
    bool indexes_heaps = false;
    /// The signatures, indexed by vsir::Direction or patch_signature, and then by the element's id.
    std::array<std::vector<Element>, 3> signatures;
    /// The resource ranges, indexed by vsir::RegisterClass and then by the range's id.
    std::array<std::vector<vsir::ResourceId>, 4> ranges;
    /// In a library, the global variable of each resource range, indexed by vsir::ResourceId.
    std::vector<Metadata::Ref> variables;
};

} // namespace d3dspv::dxil
