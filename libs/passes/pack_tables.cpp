// DXIL flattens a table of vectors to scalars. Mesa's compile time grows with the square of a table's elements, so a
// large table costs a sixteenth as much when each element is a vector again.
#include "passes/passes.h"
#include "passes/row_index.h"
#include "passes/value_range.h"
#include "vsir/rewrite.h"

#include <algorithm>
#include <numeric>

namespace d3dspv::passes {
namespace {

using namespace vsir;

bool is_large_table(const Array& array) {
    constexpr uint32_t least_length = 96;
    return array.storage == Storage::constant && array.element.count() == 1 && array.element.bits() == 32 &&
           array.length >= least_length && array.initial.size() == array.length;
}

/// Returns the size of vector that each array gets, or 1. A load finds its component without any code if the size
/// divides the array and each row that is indexed. Otherwise it needs selects, which only a huge table is worth.
IdVector<ArrayId, uint32_t> choose_vector_sizes(Module& module) {
    FlowFacts facts(module);
    IdVector<ArrayId, uint32_t> sizes(module.arrays.size());
    for (const ArrayId id : module.arrays.ids())
        sizes[id] = is_large_table(module.arrays[id]) ? module.arrays[id].length : 1;
    for (const ValueId value : module.non_arithmetic) {
        const Instruction& load = module.values[value];
        if (load.op == Op::load_array && !known_bits(module, module.operand(value, 0))) {
            uint32_t& size = sizes[ArrayId{load.subject()}];
            const RowIndex row = row_index_of(module, module.operand(value, 0));
            // A product that wraps around stays a multiple only of the power of two in its factor.
            const bool may_wrap =
                size != 1 && range_in_block(module, row.row, facts, BlockId::entry).most >= UINT32_MAX / row.width;
            size = std::gcd(size, may_wrap ? 1U << std::countr_zero(row.width) : row.width);
        }
    }
    for (const ArrayId id : module.arrays.ids()) {
        constexpr uint32_t huge_length = 512;
        const bool is_huge = is_large_table(module.arrays[id]) && module.arrays[id].length >= huge_length;
        uint32_t& size = sizes[id];
        size = size % 4 == 0 ? 4 : size % 3 == 0 ? 3 : size % 2 == 0 ? 2 : is_huge ? 4 : 1;
    }
    return sizes;
}

void pack_table(Module& module, Array& table, uint32_t size) {
    table.length = (table.length + size - 1) / size;
    table.initial.resize(size_t{table.length} * size, constant(module, table.element, 0));
    table.element = table.element.with_count(size);
    for (size_t i = 0; i < table.length; ++i)
        table.initial[i] = constant_vector(module, std::span(table.initial).subspan(i * size, size));
    table.initial.resize(table.length);
}

ValueId load_and_select(Builder& builder, const Instruction& scalar, ValueId index) {
    const ValueId vector = builder.reuse_or_emit(Op::load_array, scalar.type.with_count(4), {builder.divide(index, 4)},
                                                 scalar.immediate, scalar.flags);
    const auto has_bit = [&](uint32_t bit) {
        return builder.compare(Op::ine, builder.binary(Op::bit_and, index, builder.uint(bit)), builder.uint(0));
    };
    const ValueId is_odd = has_bit(1);
    const auto of_pair = [&](uint32_t first) {
        const ValueId even = builder.extract(vector, first);
        return builder.select(is_odd, builder.extract(vector, first + 1), even);
    };
    const std::array pairs = {of_pair(0), of_pair(2)};
    return builder.select(has_bit(2), pairs[1], pairs[0]);
}

ValueId load_from_vector(Builder& builder, ValueId load, uint32_t size) {
    const Module& module = builder.module();
    const Instruction scalar = module.values[load];
    const ValueId index = module.operand(load, 0);
    const std::optional<uint64_t> known = known_bits(module, index);
    const RowIndex row = row_index_of(module, index);
    if (!known && row.width % size != 0)
        return load_and_select(builder, scalar, index);
    const uint32_t column = known ? static_cast<uint32_t>(*known) : row.column;
    ValueId start = builder.uint(0);
    if (!known)
        start = size == 3 ? builder.multiply(row.row, row.width / size) : builder.divide(row.start, size);
    const ValueId vector = builder.reuse_or_emit(Op::load_array, scalar.type.with_count(size),
                                                 {builder.add(start, column / size)}, scalar.immediate, scalar.flags);
    return builder.extract(vector, column % size);
}

} // namespace

void pack_tables(Module& module) {
    if (std::none_of(module.arrays.begin(), module.arrays.end(), is_large_table))
        return;
    const IdVector<ArrayId, uint32_t> sizes = choose_vector_sizes(module);
    for (const ArrayId id : module.arrays.ids()) {
        if (sizes[id] != 1)
            pack_table(module, module.arrays[id], sizes[id]);
    }
    Builder builder(module);
    rewrite(builder, [&](ValueId value) {
        const Instruction& load = module.values[value];
        const uint32_t size = load.op == Op::load_array ? sizes[ArrayId{load.subject()}] : 1;
        return size == 1 ? value : load_from_vector(builder, value, size);
    });
}

} // namespace d3dspv::passes
