#pragma once

#include "d3dspv.h"
#include "vsir/module.h"

namespace d3dspv::spirv {

d3dspv_descriptor_type descriptor_type_of(const vsir::Module& module, const vsir::Binding& binding);

/// The descriptors that the pass "bind" placed, for the caller.
std::vector<d3dspv_binding> list_bindings(const vsir::Module& module);

} // namespace d3dspv::spirv
