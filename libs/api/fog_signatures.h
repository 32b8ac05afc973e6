// From shader model 4 on, fog passes between the stages in a FOG element, which their signatures may lack.
#pragma once

#include "api/chain.h"
#include "vsir/properties.h"

#include <vector>

namespace d3dspv::api {

/// Copies of a vertex or pixel shader's signatures, and of its neighbour's, in which FOG exists and is read.
class FogSignatures {
public:
    FogSignatures(vsir::Stage stage, const d3dspv_signatures& own, const Chain& chain);
    FogSignatures(const FogSignatures&) = delete;
    FogSignatures& operator=(const FogSignatures&) = delete;

    const d3dspv_signatures& own() const { return own_; }
    const Chain& chain() const { return chain_; }

private:
    d3dspv_signatures own_, partner_{};
    std::vector<d3dspv_signature_element> own_elements_, partner_elements_;
    d3dspv_link_info link_{};
    Chain chain_;
};

} // namespace d3dspv::api
