#pragma once

#include "vsir/builder.h"

namespace d3dspv::passes {

/// Emits a report for the case that `access` uses an index past `last`, the last descriptor of `resource`.
void report_index(vsir::Builder& builder, vsir::ValueId access, const vsir::Resource& resource, vsir::ValueId index,
                  vsir::ValueId last);

} // namespace d3dspv::passes
