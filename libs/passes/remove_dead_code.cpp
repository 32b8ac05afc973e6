#include "passes/passes.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Marks from the last value to the first. Operands nearly always come before their users, so one sweep in memory
/// order finds them; the few that do not go on a stack.
class Liveness {
public:
    explicit Liveness(Module& module) : module_(module), is_live_(module.values.size()) {
        if (module.layout.size() > 1)
            index_phis();
        swept_from_ = module.values.size();
        for (const BlockId block : module.layout)
            mark(module.blocks[block].terminator.condition);
        while (swept_from_ > 1) {
            const ValueId value{--swept_from_};
            if (!is_live_[value] && !has_trait(module.values[value].op, traits::effect))
                continue;
            is_live_[value] = true;
            mark_operands(value);
            while (!late_.empty()) {
                const ValueId late = late_.back();
                late_.pop_back();
                mark_operands(late);
            }
        }
    }

    bool operator[](ValueId value) const { return is_live_[value]; }

private:
    struct PhiPlace {
        BlockId block = BlockId::none;
        uint32_t index = 0;
    };

    void index_phis() {
        phi_places_.resize(module_.values.size());
        first_incoming_.resize(module_.blocks.size(), EdgeId::none);
        next_incoming_.resize(module_.edges.size());
        for (const BlockId block : module_.layout) {
            const Slice phis = module_.blocks[block].phis;
            for (uint32_t i = 0; i < phis.count; ++i)
                phi_places_[module_.item(phis, i)] = {block, i};
            for (const EdgeId edge : module_.edges_of(block))
                next_incoming_[edge] = std::exchange(first_incoming_[module_.edges[edge].target], edge);
        }
    }

    void mark(ValueId& use) {
        // Copies are never live, so a live operand needs no look at its instruction.
        if (is_live_[use])
            return;
        use = module_.resolve(use);
        if (!std::exchange(is_live_[use], true) && number(use) >= swept_from_)
            late_.push_back(use);
    }

    void mark_operands(ValueId value) {
        for (ValueId& operand : module_.operands(value))
            mark(operand);
        if (module_.values[value].op == Op::phi && phi_places_.contains(value) &&
            phi_places_[value].block != BlockId::none) {
            const auto [block, index] = phi_places_[value];
            for (EdgeId edge = first_incoming_[block]; edge != EdgeId::none; edge = next_incoming_[edge])
                mark(module_.list(module_.edges[edge].arguments)[index]);
        }
    }

    Module& module_;
    IdVector<ValueId, uint8_t> is_live_;
    uint32_t swept_from_ = 0;
    std::vector<ValueId> late_;
    IdVector<ValueId, PhiPlace> phi_places_;
    IdVector<BlockId, EdgeId> first_incoming_;
    IdVector<EdgeId, EdgeId> next_incoming_;
};

/// Keeps the items of `list` that belong to live phis. It may be the list of the phis itself.
void keep_for_live_phis(Module& module, const Liveness& is_live, Slice phis, Slice& list) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < phis.count; ++i) {
        if (is_live[module.item(phis, i)])
            module.list(list)[kept++] = module.item(list, i);
    }
    list.count = kept;
}

} // namespace

void remove_dead_code(Module& module) {
    const Liveness is_live(module);
    for (const BlockId block : module.layout) {
        ValueId previous = ValueId::none;
        for (const ValueId value : module.instructions(block)) {
            if (is_live[value])
                previous = value;
            else
                module.remove(block, previous, value);
        }
        for (const EdgeId id : module.edges_of(block)) {
            Edge& edge = module.edges[id];
            keep_for_live_phis(module, is_live, module.blocks[edge.target].phis, edge.arguments);
        }
    }
    for (const BlockId block : module.layout)
        keep_for_live_phis(module, is_live, module.blocks[block].phis, module.blocks[block].phis);
}

} // namespace d3dspv::passes
