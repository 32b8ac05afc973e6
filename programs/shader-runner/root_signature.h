#pragma once

#include "d3dspv_root_signature.h"
#include "shader-runner/test.h"

namespace d3dspv::runner {

using RootSignature = std::shared_ptr<d3dspv_root_signature>;

/// Returns the first that a shader holds, or null.
RootSignature find_root_signature(const std::vector<Source>& sources);

/// Direct3D keeps samplers in tables of their own, so each of a test's sets gives up to two, the samplers' last.
/// Views that have a heap index are in neither.
std::vector<std::vector<View>> split_tables(const Test& test);

/// Has those tables as its parameters, with a range for each view.
RootSignature make_root_signature(const Test& test);

Sampler to_sampler(const d3dspv_static_sampler& sampler);

} // namespace d3dspv::runner
