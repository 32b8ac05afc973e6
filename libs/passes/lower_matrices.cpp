#include "passes/lowering.h"
#include "passes/view_bounds.h"

namespace d3dspv::passes {

using namespace vsir;

/// Makes the start of a matrix relative to the descriptor, if that is wider than the view.
ValueId lower_matrix_access(const Site& site) {
    if (site.binding().kind == BindingKind::texel_buffer)
        unsupported("a wave matrix in a buffer that is bound as texels");
    if (site.binding().has_offsets())
        site.set_operand(1, ViewBounds(site.builder, site.binding(), site.operand(0)).locate(site.operand(1), 4));
    return site.value;
}

} // namespace d3dspv::passes
