#pragma once

#include "d3dspv_root_signature.h"
#include "shader-runner/test.h"

namespace d3dspv::runner {

using RootSignature = std::shared_ptr<d3dspv_root_signature>;

RootSignature parse_root_signature(const Source& source);

/// Returns the first that a shader holds, or null.
RootSignature find_root_signature(const std::vector<Source>& sources);

/// Direct3D keeps samplers in tables of their own, so each of a test's sets gives up to two, the samplers' last.
/// Views that have a heap index are in neither.
std::vector<std::vector<View>> split_tables(const Test& test);

/// Has those tables as its parameters, with a range for each view.
RootSignature make_root_signature(const Test& test);

/// Fails unless the arguments suit the first of the signature's parameters.
void check_arguments(const std::vector<RootArgument>& arguments, const RootSignature& signature);

/// Writes those that the layout has in root data. A root descriptor's view must have its slot.
void write_arguments(const std::vector<RootArgument>& arguments, const d3dspv_layout_properties& layout,
                     const Test& test, uint32_t table_shift, Words& words, std::vector<Address>& addresses);

Sampler to_sampler(const d3dspv_static_sampler& sampler);

} // namespace d3dspv::runner
