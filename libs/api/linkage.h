// Matches semantics, so that the passes deal only in registers.
#pragma once

#include "api/chain.h"
#include "passes/options.h"

namespace d3dspv::api {

inline bool needs_signatures(const Chain& chain) {
    return chain.link || chain.stream_output;
}

passes::Linkage link(vsir::Stage stage, const d3dspv_signatures& own, const Chain& chain);

} // namespace d3dspv::api
