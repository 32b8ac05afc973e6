#pragma once

#include "vsir/constants.h"

namespace d3dspv::passes {

/// An array index in the form `row * width + column`, as readers make it for an array of vectors or structures.
struct RowIndex {
    vsir::ValueId row;
    /// The product, which may have wrapped around.
    vsir::ValueId start;
    uint32_t width = 1;
    uint32_t column = 0;
};

/// Any other index is returned as a row of width 1.
inline RowIndex row_index_of(const vsir::Module& module, vsir::ValueId index) {
    using namespace vsir;
    ValueId start = index;
    uint64_t column = 0;
    // Up to two constants are added: the offset of a member, and the offset of a component in it.
    for (uint32_t i = 0; i < 2; ++i) {
        if (const auto sum = split_constant(module, start, Op::iadd)) {
            start = sum->operand;
            column += sum->constant;
        }
    }
    const auto product = split_product(module, start);
    if (!product || column >= product->constant)
        return {index, index};
    return {product->operand, start, static_cast<uint32_t>(product->constant), static_cast<uint32_t>(column)};
}

} // namespace d3dspv::passes
