#pragma once

#include "container/container.h"
#include "vsir/module.h"

namespace d3dspv::tpf {

/// Translates the SHDR or SHEX part of a container. The module keeps the code's own nesting, so it is structured
/// unless a case falls through.
vsir::Module read(const container::Container& container, const container::Part& code,
                  vsir::SharedDebugInfo debug = nullptr);

} // namespace d3dspv::tpf
