#pragma once

#include "bench/translators.h"

namespace d3dspv::bench {

/// Returns a translator for a loaded library with dxil-spirv's C interface, or nothing if it has another. Each shader
/// goes through the calls that vkd3d-proton makes.
std::optional<Translator> load_proton_peer(const std::string& name, void* library, const Setup& setup);

} // namespace d3dspv::bench
