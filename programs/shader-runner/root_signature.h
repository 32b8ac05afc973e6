#pragma once

#include "d3dspv_root_signature.h"
#include "shader-runner/test.h"

namespace d3dspv::runner {

using RootSignature = std::shared_ptr<d3dspv_root_signature>;

RootSignature parse_root_signature(const Source& source);

/// Returns the first root signature that is embedded in one of the shaders, or null.
RootSignature find_root_signature(const std::vector<Source>& sources);

/// Splits each of a test's sets into up to two tables, because Direct3D keeps samplers in separate tables. The sampler
/// table comes last. Views that have a heap index are in neither.
std::vector<std::vector<View>> split_tables(const Test& test);

/// Makes a root signature whose parameters are those tables, with a range for each view.
RootSignature make_root_signature(const Test& test);

/// Fails unless the arguments match the signature's leading parameters.
void check_arguments(const std::vector<RootArgument>& arguments, const RootSignature& signature);

/// Writes the arguments that the layout keeps in root data. A root descriptor's view must already have its slot.
void write_arguments(const std::vector<RootArgument>& arguments, const d3dspv_layout_properties& layout,
                     const Test& test, uint32_t table_shift, Words& words, std::vector<Address>& addresses);

Sampler to_sampler(const d3dspv_static_sampler& sampler);

} // namespace d3dspv::runner
