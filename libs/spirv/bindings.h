#pragma once

#include "d3dspv.h"
#include "vsir/module.h"

namespace d3dspv::spirv {

d3dspv_descriptor_type descriptor_type_of(const vsir::Module& module, const vsir::Binding& binding);

/// Lists the module's descriptor bindings in the API's form.
std::vector<d3dspv_binding> list_bindings(const vsir::Module& module);

} // namespace d3dspv::spirv
