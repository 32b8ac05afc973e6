#pragma once

#include "vsir/builder.h"

namespace d3dspv::passes {

/// Loads the position of a view within a wider buffer descriptor, from the binding's table of offsets. The units are
/// texels for a typed buffer, and otherwise bytes.
class ViewBounds {
public:
    /// `descriptor` is the first operand of an access.
    ViewBounds(vsir::Builder& builder, const vsir::Binding& binding, vsir::ValueId descriptor) : builder_(builder) {
        using namespace vsir;
        const ValueId entry = builder.add(
            builder.multiply(descriptor == ValueId::none ? builder.uint(0) : descriptor, binding.offset_stride),
            binding.first_offset);
        bounds_ = builder.reuse_or_emit(Op::load_table_entry, u32x2, {ValueId::none, entry}, number(binding.offsets));
        if (binding.has_word_offsets)
            bounds_ = builder.reuse_or_emit(Op::imul, u32x2, {bounds_, builder.constant(u32x2, 4)});
    }

    vsir::ValueId length() const { return builder_.extract(bounds_, 1); }

    /// Converts an index within the view to one within the descriptor, for elements of `size` units. An index outside
    /// the view becomes one that is outside any descriptor, and that does not overflow when the driver multiplies it.
    vsir::ValueId locate(vsir::ValueId index, uint32_t size) const {
        using namespace vsir;
        const ValueId is_inside = builder_.compare(Op::ult, index, builder_.divide(length(), size));
        const ValueId inside = builder_.add(index, builder_.divide(builder_.extract(bounds_, 0), size));
        return builder_.select(is_inside, inside, builder_.uint(0x7fffffff / size));
    }

private:
    vsir::Builder& builder_;
    vsir::ValueId bounds_;
};

} // namespace d3dspv::passes
