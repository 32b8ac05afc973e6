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

    EntryPoint(Metadata::Ref node, vsir::Module& module, vsir::StageInterface& interface);

    /// The third signature is that of the patch constants.
    static constexpr uint32_t patch_signature = 2;

    /// LLVM's numbers for the functions. A hull shader that passes its control points through may lack the first.
    std::optional<uint32_t> function;
    std::optional<uint32_t> patch_function;
    bool has_16_bit_types = false;
    bool may_refactor = true;
    /// By vsir::Direction, then by the element's id.
    std::array<std::vector<Element>, 3> signatures;
    /// By vsir::RegisterClass, then by the range's id.
    std::array<std::vector<vsir::ResourceId>, 4> ranges;
};

/// The view that dx.types.ResourceProperties describes, without its registers.
vsir::Resource resource_from_properties(uint32_t basic, uint32_t extra);

} // namespace d3dspv::dxil
