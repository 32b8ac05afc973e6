// NVIDIA's GPUs check a buffer's bounds in the shader's code, once for each access. A raw access chain, which is in
// VK_NV_raw_access_chains, moves a whole vector at any alignment, and lets a structure's members share one check.
#pragma once

#include "passes/lowering.h"

namespace d3dspv::passes {

/// Whether a load_buffer or a store_buffer that moves a value of this type can use a raw access chain.
bool can_chain(const Site& site, vsir::Type moved);

vsir::ValueId chain_load(const Site& site);
vsir::ValueId chain_store(const Site& site);

} // namespace d3dspv::passes
