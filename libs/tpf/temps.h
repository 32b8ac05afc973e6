// Temporary registers (r#), indexable temporaries (x#) and the immediate constant buffer.
#pragma once

#include "tpf/context.h"
#include "tpf/declared.h"

namespace d3dspv::tpf {

/// An indexable temporary has an array for each component, so that a partial write needs no read and an unused
/// component takes no memory.
using IndexableTemp = std::vector<vsir::ArrayId>;

/// The arrays that are private to an invocation.
struct LocalArrays {
    Declared<IndexableTemp> indexable_temps;
    std::optional<vsir::ArrayId> immediate_constants;
};

/// Returns the slot of a temporary register's x, and declares the register if needed. Tools that patch bytecode leave
/// dcl_temps too small, and Windows still runs the result.
vsir::Slot slot_of_temp(Context& context, uint32_t index);
vsir::Slot slot_of_temp(Context& context, const Operand& temp);
/// Returns the array that holds one component of an indexable temporary. A component or a literal index beyond the
/// declaration enlarges it, for the same reason as in slot_of_temp().
vsir::ArrayId array_of_temp(Context& context, const Operand& name, uint32_t component);

} // namespace d3dspv::tpf
