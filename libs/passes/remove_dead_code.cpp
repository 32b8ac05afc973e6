#include "passes/passes.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Marks the live values, from the last to the first. Operands nearly always come before their users, so one sweep in
/// memory order finds them. The few that come later go on a stack.
class Liveness {
public:
    explicit Liveness(Module& module) : module_(module), states_(module.values.size()) {
        if (module.layout.size() > 1)
            index_phis();
        for (const BlockId block : module.layout)
            mark(module.blocks[block].terminator.condition, module.values.size());
        sweep();
    }

    bool operator[](ValueId value) const { return states_[value] == State::live; }

private:
    /// This is not a uint8_t, because the compiler must assume that a store to a byte may alias anything.
    enum class State : uint8_t { dead, live };

    struct PhiPlace {
        BlockId block = BlockId::none;
        uint32_t index = 0;
    };

    /// A phi's operands are on the edges that lead to its block, so this records where to find them.
    void index_phis() {
        first_incoming_.resize(module_.blocks.size(), EdgeId::none);
        next_incoming_.resize(module_.edges.size());
        for (const BlockId block : module_.layout) {
            const Slice phis = module_.blocks[block].phis;
            if (phis.count != 0)
                phi_places_.resize(module_.values.size());
            for (uint32_t i = 0; i < phis.count; ++i)
                phi_places_[module_.item(phis, i)] = {block, i};
            for (const EdgeId edge : module_.edges_of(block))
                next_incoming_[edge] = std::exchange(first_incoming_[module_.edges[edge].target], edge);
        }
    }

    /// This loop is written for speed: the common case has few branches, and keeps its array pointers in registers.
    void sweep() {
        const Instruction* const values = module_.values.begin();
        ValueId* const operands = module_.operand_pool.data();
        State* const states = states_.begin();
        for (uint32_t value = module_.values.size() - 1; value > 0; --value) {
            const Instruction& instruction = values[value];
            if (states[value] == State::dead && has_trait(instruction.op, traits::removable))
                continue;
            states[value] = State::live;
            if (instruction.operand_count == 0) {
                if (instruction.op == Op::phi)
                    mark_in_depth(ValueId{value});
                continue;
            }
            // This always reads the first two operands and the last, because a loop's exit would be mispredicted.
            ValueId* const first = operands + instruction.first_operand;
            ValueId* const last = first + instruction.operand_count - 1;
            const std::array three = {number(*first), number(*std::min(first + 1, last)), number(*last)};
            bool is_simple = instruction.operand_count <= three.size();
            for (const uint32_t operand : three)
                is_simple &= (operand < value) & (values[operand].op != Op::copy);
            if (!is_simple) [[unlikely]] {
                mark_in_depth(ValueId{value});
                continue;
            }
            for (const uint32_t operand : three)
                states[operand] = State::live;
        }
    }

    /// Marks a use as live, and makes it skip any copies. The sweep has already passed the values from `swept_from` on.
    void mark(ValueId& use, uint32_t swept_from) {
        use = module_.resolve(use);
        if (std::exchange(states_[use], State::live) == State::dead && number(use) >= swept_from)
            late_.push_back(use);
    }

    void mark_operands(ValueId value, uint32_t swept_from) {
        for (ValueId& operand : module_.operands(value))
            mark(operand, swept_from);
        if (module_.values[value].op != Op::phi || !phi_places_.contains(value))
            return;
        const auto [block, index] = phi_places_[value];
        if (block == BlockId::none)
            return;
        for (EdgeId edge = first_incoming_[block]; edge != EdgeId::none; edge = next_incoming_[edge])
            mark(module_.list(module_.edges[edge].arguments)[index], swept_from);
    }

    /// Marks the operands of the sweep's current value, and everything that they need among the values already swept.
    [[gnu::noinline, gnu::flatten]] void mark_in_depth(ValueId value) {
        const uint32_t swept_from = number(value);
        for (mark_operands(value, swept_from); !late_.empty(); mark_operands(value, swept_from)) {
            value = late_.back();
            late_.pop_back();
        }
    }

    Module& module_;
    IdVector<ValueId, State> states_;
    FlatVector<ValueId> late_;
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
