// Value numbering over the dominator tree. The driver would do the same, but a smaller module compiles sooner and takes
// less room in a layer's cache.
#include "passes/dominator_path.h"
#include "passes/passes.h"
#include "passes/phi_sharing.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

class ExpressionSharing {
public:
    explicit ExpressionSharing(Module& module)
        : module_(module), path_(module), phis_(module), states_(module.values.size()),
          pairs_(std::min(module.values.size() / 2 + 1, most_pairs)),
          shares_loads_(!module.contains([](const Instruction& each) { return each.op == Op::is_mapped; })) {}

    void run() {
        for (const BlockId block : module_.layout) {
            path_.enter(block);
            phis_.share_in(block, [&](ValueId phi, ValueId equal) { note_replacement(phi, equal); });
            for (const ValueId phi : module_.list(module_.blocks[block].phis))
                states_[phi].block = module_.after_phis(block);
            share_in(block);
            replace(module_.blocks[block].terminator.condition);
            for (const EdgeId edge : module_.edges_of(block)) {
                for (ValueId& argument : module_.list(module_.edges[edge].arguments))
                    replace(argument);
                phis_.note_edge(edge);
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

    void note_replacement(ValueId value, ValueId equal) { states_[value].changed_bits = number(value) ^ number(equal); }
    void replace(ValueId& use) const { use = ValueId{number(use) ^ states_[use].changed_bits}; }

    void share_in(BlockId block) {
        constexpr uint32_t multiplier = 0x9e3779b1;
        ValueId previous = ValueId::none;
        for (ValueId value = module_.blocks[block].first, next; value != ValueId::none; value = next) {
            const Instruction& instruction = module_.values[value];
            next = instruction.next;
            uint32_t hash = instruction.immediate * multiplier + number(instruction.op);
            for (ValueId& operand : module_.list({instruction.first_operand, instruction.operand_count})) {
                replace(operand);
                hash = hash * multiplier + number(operand);
            }
            const ValueId earlier = instruction.op == Op::copy ? module_.operand(value, 0)
                                    : can_share(instruction)   ? find_or_add(value, hash * multiplier)
                                                               : value;
            if (earlier != value) {
                note_replacement(value, earlier);
                module_.remove(block, previous, value);
                continue;
            }
            // A move costs nothing, so it goes up to its operands, where all branches share it.
            const BlockId home = is_move(instruction.op) ? earliest_block_for(value, block) : block;
            states_[value].block = home;
            if (home == block)
                previous = value;
            else
                module_.move_to_end(block, previous, value, home);
        }
    }

    ValueId find_or_add(ValueId value, uint32_t hash) {
        SlotPair& pair = pairs_[static_cast<uint32_t>(uint64_t{hash} * pairs_.size() >> 32)];
        for (const Slot& slot : pair) {
            if (slot.hash == hash && are_equal(slot.value, value) && path_.contains(states_[slot.value].block))
                return slot.value;
        }
        pair[1] = std::exchange(pair[0], {hash, value});
        return value;
    }

    /// Returns the earliest block that has all the operands of an instruction in `block`. If that is in a loop
    /// which `block` comes after, it returns `block`, so that no work moves into a loop.
    BlockId earliest_block_for(ValueId value, BlockId block) const {
        BlockId earliest = BlockId::entry;
        for (const ValueId operand : module_.operands(value)) {
            if (path_.was_entered_before(earliest, states_[operand].block))
                earliest = states_[operand].block;
        }
        return path_.is_in_ended_loop(earliest) ? block : earliest;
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
    PhiSharing phis_;
    IdVector<ValueId, ValueState> states_;
    FlatVector<SlotPair> pairs_;
    bool shares_loads_;
};

} // namespace

void share_expressions(Module& module) {
    ExpressionSharing(module).run();
}

} // namespace d3dspv::passes
