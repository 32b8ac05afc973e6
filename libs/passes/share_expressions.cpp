// Value numbering over the dominator tree. The driver would do the same, but a smaller module compiles sooner and takes
// less room in a layer's cache.
#include "passes/passes.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Follows the path from the entry through the dominator tree while a structured module's layout is walked. That
/// layout has each block after its predecessors, other than a loop's latch, so no flow graph is needed.
class DominatorPath {
public:
    explicit DominatorPath(const Module& module) : module_(module), nodes_(module.blocks.size()) {}

    bool contains(BlockId block) const { return nodes_[block].is_on_path; }

    void enter(BlockId block) {
        // If the layout has left the immediate dominator behind, the path keeps only the dominators above that.
        BlockId kept = nodes_[block].dominator;
        while (kept != BlockId::none && !contains(kept))
            kept = nodes_[kept].dominator;
        while (last_ != kept) {
            nodes_[last_].is_on_path = false;
            last_ = nodes_[last_].dominator;
        }
        nodes_[block] = {.dominator = kept, .is_visited = true, .is_on_path = true};
        last_ = block;
        if (kept == BlockId::none && block != BlockId::entry)
            return;
        for (const EdgeId edge : module_.edges_of(block)) {
            Node& target = nodes_[module_.edges[edge].target];
            if (!target.is_visited)
                target.dominator = target.dominator == BlockId::none ? block : nearest_on_path(target.dominator);
        }
    }

private:
    struct Node {
        BlockId dominator = BlockId::none;
        bool is_visited = false;
        bool is_on_path = false;
    };

    BlockId nearest_on_path(BlockId block) const {
        while (!contains(block))
            block = nodes_[block].dominator;
        return block;
    }

    const Module& module_;
    IdVector<BlockId, Node> nodes_;
    BlockId last_ = BlockId::none;
};

class ExpressionSharing {
public:
    explicit ExpressionSharing(Module& module)
        : module_(module), path_(module), states_(module.values.size()),
          pairs_(std::min(module.values.size() / 2 + 1, most_pairs)),
          shares_loads_(!module.contains([](const Instruction& each) { return each.op == Op::is_mapped; })) {}

    void run() {
        for (const BlockId block : module_.layout) {
            path_.enter(block);
            share_in(block);
            replace(module_.blocks[block].terminator.condition);
            for (const EdgeId edge : module_.edges_of(block)) {
                for (ValueId& argument : module_.list(module_.edges[edge].arguments))
                    replace(argument);
            }
        }
    }

private:
    /// An expression may be in either slot of a pair, and replaces the older one. That misses a few repeats, but keeps
    /// the cost linear.
    struct Slot {
        uint32_t hash;
        ValueId value;
    };
    using SlotPair = std::array<Slot, 2>;

    /// A larger table would not stay in the processor's cache.
    static constexpr uint32_t most_pairs = 1 << 13;

    struct ValueState {
        /// The bits in which its id differs from that of its replacement, so that replacing needs no test.
        uint32_t changed_bits;
        BlockId block;
    };

    void replace(ValueId& use) const { use = ValueId{number(use) ^ states_[use].changed_bits}; }

    void share_in(BlockId block) {
        constexpr uint32_t multiplier = 0x9e3779b1;
        ValueId previous = ValueId::none;
        for (const ValueId value : module_.instructions(block)) {
            const Instruction& instruction = module_.values[value];
            uint32_t hash = instruction.immediate * multiplier + number(instruction.op);
            for (ValueId& operand : module_.list({instruction.first_operand, instruction.operand_count})) {
                replace(operand);
                hash = hash * multiplier + number(operand);
            }
            const ValueId earlier = can_share(instruction) ? find_or_add(value, hash * multiplier, block) : value;
            if (earlier == value) {
                previous = value;
            } else {
                states_[value].changed_bits = number(value) ^ number(earlier);
                module_.remove(block, previous, value);
            }
        }
    }

    ValueId find_or_add(ValueId value, uint32_t hash, BlockId block) {
        SlotPair& pair = pairs_[static_cast<uint32_t>(uint64_t{hash} * pairs_.size() >> 32)];
        for (const Slot& slot : pair) {
            if (slot.hash == hash && are_equal(slot.value, value) && path_.contains(states_[slot.value].block))
                return slot.value;
        }
        pair[1] = std::exchange(pair[0], {hash, value});
        states_[value].block = block;
        return value;
    }

    bool can_share(const Instruction& instruction) const {
        const Family family = family_of(instruction.op);
        if (family == Family::arithmetic)
            return true;
        if (instruction.op == Op::load_array)
            return module_.arrays[ArrayId{instruction.subject()}].storage == Storage::constant;
        // A status must be asked for in the block of its load.
        if (family == Family::buffer || family == Family::image) {
            const bool loads = loads_from_view(instruction.op);
            return shares_loads_ &&
                   (loads ? is_read_only(module_.binding_of(instruction)) : has_trait(instruction.op, traits::movable));
        }
        // A ray-tracing shader's lane can move to another wave, which changes some of its system values.
        return has_trait(instruction.op, traits::movable) && !module_.properties.traces_rays();
    }

    bool is_read_only(const Binding& binding) const {
        return binding.role == Role::view && !module_.resources[binding.resource].is_uav();
    }

    bool are_equal(ValueId first, ValueId second) const {
        const Instruction& a = module_.values[first];
        const Instruction& b = module_.values[second];
        if (a.op != b.op || a.type != b.type || a.flags != b.flags || a.operand_count != b.operand_count ||
            a.immediate != b.immediate)
            return false;
        for (uint32_t i = 0; i < a.operand_count; ++i) {
            if (module_.operand(first, i) != module_.operand(second, i))
                return false;
        }
        return true;
    }

    Module& module_;
    DominatorPath path_;
    IdVector<ValueId, ValueState> states_;
    FlatVector<SlotPair> pairs_;
    bool shares_loads_;
};

} // namespace

void share_expressions(Module& module) {
    ExpressionSharing(module).run();
}

} // namespace d3dspv::passes
