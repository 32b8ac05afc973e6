// Each phi gets its own TEMP. Each incoming edge stores to it, and the phi becomes a load at the start of its block.
//
// This acts as a parallel copy. The stores read SSA values and never the TEMPs, so swaps and longer cycles are correct.
// The loaded value is an SSA value too, so a later store cannot change it. Critical edges need no splitting, because a
// store for an edge that is not taken is overwritten before the only load.
#include "passes/passes.h"
#include "vsir/builder.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// A SPIR-V instruction has at most 65,535 words, and an OpPhi needs three words plus two for each operand.
constexpr uint32_t max_phi_operands = 32766;

/// Adds a TEMP for each phi of the chosen blocks, and returns the first TEMP of each block.
template <typename IsChosen>
IdVector<BlockId, TempId> assign_temps(Module& module, IsChosen is_chosen) {
    IdVector<BlockId, TempId> first_temps(module.blocks.size(), TempId::none);
    for (const BlockId block : module.layout) {
        if (!is_chosen(block))
            continue;
        first_temps[block] = TempId{module.temps.size()};
        for (const ValueId phi : module.list(module.blocks[block].phis))
            module.temps.add({module.type_of(phi), true});
    }
    return first_temps;
}

void replace_phis(Module& module, const IdVector<BlockId, TempId>& first_temps) {
    Builder builder(module);
    for (const BlockId block : module.layout) {
        if (first_temps[block] != TempId::none) {
            builder.insert_after(module.after_phis(block), ValueId::none);
            const Slice phis = std::exchange(module.blocks[block].phis, {});
            for (uint32_t i = 0; i < phis.count; ++i) {
                const ValueId phi = module.item(phis, i);
                module.values[phi] = {
                    .op = Op::load_temp, .type = module.type_of(phi), .immediate = number(first_temps[block]) + i};
                builder.link(phi);
            }
        }
        builder.append_to(block);
        for (const EdgeId edge : module.edges_of(block)) {
            const TempId first = first_temps[module.edges[edge].target];
            if (first == TempId::none)
                continue;
            const Slice arguments = std::exchange(module.edges[edge].arguments, {});
            for (uint32_t i = 0; i < arguments.count; ++i)
                builder.store_temp(TempId{number(first) + i}, module.item(arguments, i));
        }
    }
}

} // namespace

void eliminate_phis(Module& module, Extent extent) {
    if (extent == Extent::minimal && module.edges.size() <= max_phi_operands)
        return;
    IdVector<BlockId, uint32_t> edge_counts(module.blocks.size());
    for (const BlockId block : module.layout) {
        for (const EdgeId edge : module.edges_of(block))
            ++edge_counts[module.edges[edge].target];
    }
    replace_phis(module, assign_temps(module, [&](BlockId block) {
                     return extent == Extent::all || edge_counts[block] > max_phi_operands;
                 }));
}

void eliminate_crowded_phis(Module& module) {
    // A block is crowded if it has more phis than the first number, and if giving them an operand on every edge of the
    // module would multiply the module's operands by more than the second. Compiled shaders stay far below that.
    constexpr uint32_t free_phis = 64;
    constexpr uint64_t most_growth = 32;
    const auto is_crowded = [&](BlockId block) {
        const uint64_t count = module.blocks[block].phis.count;
        return count > free_phis && count * module.edges.size() > most_growth * module.operand_pool.size();
    };
    if (std::any_of(module.layout.begin(), module.layout.end(), is_crowded))
        replace_phis(module, assign_temps(module, is_crowded));
}

} // namespace d3dspv::passes
