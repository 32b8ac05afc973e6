// The parts of the ray-tracing handlers that the handlers of hit objects use too.
#pragma once

#include "dxil/call.h"
#include "dxil/memory.h"

namespace d3dspv::dxil::intrinsics {

/// Reads a ray from eight arguments, and returns its origin, t_min, direction and t_max.
std::array<vsir::ValueId, 4> ray_arguments(const Call& call, size_t first);
/// Copies what an argument points to into the variable that another shader sees, and returns that variable.
Pointer pass_to_shader(const Call& call, size_t index, vsir::Storage storage);
/// Emits TraceRay, or HitObject_TraceRay if `hit_object` is not ValueId::none.
void emit_trace(const Call& call, vsir::ValueId hit_object);
/// Reads one scalar of the ray state that the parameter names. For a vector, the argument at `first_index` selects the
/// component. For a matrix, two arguments select the row and the column, and VSIR returns a whole column.
Value state_component(const Call& call, vsir::Op op, vsir::ValueId owner, size_t first_index);
/// Returns the number of the ray query in the first argument.
vsir::ValueId query_argument(const Call& call);

} // namespace d3dspv::dxil::intrinsics
