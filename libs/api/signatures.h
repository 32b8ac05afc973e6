// Converts signatures to the API's structures.
#pragma once

#include "container/signature.h"
#include "d3dspv.h"
#include "vsir/module.h"

namespace d3dspv::api {

/// A shader's signatures. It owns their elements and names.
class Signatures {
public:
    Signatures() = default;
    explicit Signatures(const container::Signatures& stored);
    Signatures(Signatures&&) = default;
    Signatures& operator=(Signatures&&) = default;

    /// Marks the inputs that the code never reads. The stored usage masks do not help, as old DXIL has them empty.
    void mark_unread_inputs(const vsir::Module& module);

    const d3dspv_signatures& view() const { return view_; }

private:
    d3dspv_signature add(const container::Signature& stored);

    /// The view points into these, so they must not grow past what the constructor reserves.
    std::vector<d3dspv_signature_element> elements_;
    std::vector<char> names_;
    d3dspv_signatures view_{};
};

inline std::span<const d3dspv_signature_element> elements_of(const d3dspv_signature& signature) {
    return {signature.elements, signature.element_count};
}

bool has_register(const d3dspv_signature_element& element);

/// Returns the type in which a component passes between stages, which is always u32, i32 or f32.
container::ComponentType widened(d3dspv_component_type type);

} // namespace d3dspv::api
