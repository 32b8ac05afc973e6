#pragma once

#include "dxil/metadata.h"
#include "vsir/stage_interface.h"

namespace d3dspv::dxil {

/// What the metadata says about the shader. Reading it makes the module's declarations.
struct EntryPoint {
    /// The rows of an element have consecutive ids.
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

    static Summary summarise(Metadata::Ref node);
    static std::optional<uint32_t> function_of(Metadata::Ref node);
    static bool has_16_bit_types(Metadata::Ref shared);

    /// `shared` has the resources and the flags.
    EntryPoint(Metadata::Ref node, Metadata::Ref shared, vsir::Module& module, vsir::StageInterface& interface);

    /// The third signature is that of the patch constants, or of a mesh's primitives.
    static constexpr uint32_t patch_signature = 2;

    /// LLVM's numbers for the functions. A hull shader that passes its control points through may lack the first.
    std::optional<uint32_t> function;
    std::optional<uint32_t> patch_function;
    bool may_refactor = true;
    /// By vsir::Direction, then by the element's id.
    std::array<std::vector<Element>, 3> signatures;
    /// By vsir::RegisterClass, then by the range's id.
    std::array<std::vector<vsir::ResourceId>, 4> ranges;
    /// For each of the module's first resources, its variable in a library.
    std::vector<Metadata::Ref> variables;
};

} // namespace d3dspv::dxil
