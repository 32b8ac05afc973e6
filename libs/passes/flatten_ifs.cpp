// A GPU runs a few instructions sooner than it branches around them. Drivers flatten such ifs too, but only after they
// have read their blocks and phis, which take more room in a module than selects do.
#include "passes/passes.h"
#include "vsir/rewrite.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Returns how many scalar operations the two arms may have together. The usual number is Mesa's own limit.
uint32_t most_operations(Hint hint) {
    return hint == Hint::flatten ? 64 : 8;
}

/// Whether lanes that would have skipped an instruction may run it. An operand may be in range only because of the
/// branch, which is harmless for a shift, whose result is then merely undefined.
bool can_speculate(Op op) {
    return family_of(op) == Family::arithmetic &&
           (!has_trait(op, traits::has_rule) || op == Op::shl || op == Op::ushr || op == Op::sshr);
}

uint32_t operations_in(const Module& module, ValueId value) {
    const Instruction& instruction = module.values[value];
    if (is_move(instruction.op))
        return 0;
    return std::max(instruction.type.count(), module.type_of(module.operand(value, 0)).count());
}

class IfFlattening {
public:
    explicit IfFlattening(Module& module) : module_(module), builder_(module) {}

    /// An if is flattened when its merge is reached, so that it can then be an arm of the if around it.
    void run() {
        std::vector<BlockId>& layout = module_.layout;
        size_t kept = 0;
        for (const BlockId block : layout) {
            const std::span<const BlockId> construct = find_short_if(std::span(layout).first(kept), block);
            if (construct.empty()) {
                layout[kept++] = block;
            } else {
                flatten(construct[0], construct.subspan(1), block);
                kept -= construct.size() - 1;
            }
        }
        layout.resize(kept);
    }

private:
    /// Returns the header and the arms of the if that ends at `merge`, or nothing if there is none to flatten.
    std::span<const BlockId> find_short_if(std::span<const BlockId> before, BlockId merge) const {
        for (const size_t count : {2U, 3U}) {
            if (before.size() >= count && module_.blocks[before.last(count)[0]].merge == merge) {
                const std::span<const BlockId> construct = before.last(count);
                return is_short(construct[0], construct.subspan(1), merge) ? construct : construct.first(0);
            }
        }
        return {};
    }

    BlockId target_of(BlockId block, uint32_t edge) const {
        return module_.edges[module_.edges_of(block)[edge]].target;
    }

    bool is_short(BlockId header, std::span<const BlockId> arms, BlockId merge) const {
        const Terminator& branch = module_.blocks[header].terminator;
        if (branch.exit != Exit::branch || branch.hint == Hint::dont_flatten || module_.blocks[merge].is_loop_header())
            return false;
        const BlockId other = arms.size() == 2 ? arms[1] : merge;
        if (std::minmax({target_of(header, 0), target_of(header, 1)}) != std::minmax({arms[0], other}))
            return false;
        uint32_t operations = 0;
        for (const BlockId arm : arms) {
            const Block& block = module_.blocks[arm];
            if (block.terminator.exit != Exit::jump || target_of(arm, 0) != merge || block.phis.count != 0)
                return false;
            for (const ValueId value : module_.instructions(arm)) {
                if (!can_speculate(module_.values[value].op) ||
                    (operations += operations_in(module_, value)) > most_operations(branch.hint))
                    return false;
            }
        }
        return std::ranges::none_of(module_.list(module_.blocks[merge].phis),
                                    [&](ValueId phi) { return module_.type_of(phi).is_matrix(); });
    }

    /// Returns the arguments with which one side of the branch arrives at the merge.
    Slice arguments_of(BlockId header, uint32_t side, BlockId merge) const {
        const Edge& edge = module_.edges[module_.edges_of(header)[side]];
        return edge.target == merge ? edge.arguments : module_.edges[module_.edges_of(edge.target)[0]].arguments;
    }

    void flatten(BlockId header, std::span<const BlockId> arms, BlockId merge) {
        const ValueId condition = module_.blocks[header].terminator.condition;
        const Slice if_true = arguments_of(header, 0, merge);
        const Slice if_false = arguments_of(header, 1, merge);
        for (const BlockId arm : arms)
            module_.join_blocks(header, arm);
        builder_.append_to(header);
        const Slice phis = std::exchange(module_.blocks[merge].phis, {});
        for (uint32_t i = 0; i < phis.count; ++i) {
            turn_phi_into_select(builder_, module_.item(phis, i), condition, module_.item(if_true, i),
                                 module_.item(if_false, i));
        }
        module_.join_blocks(header, merge);
    }

    Module& module_;
    Builder builder_;
};

} // namespace

void flatten_ifs(Module& module) {
    if (module.layout.size() > 1)
        IfFlattening(module).run();
}

} // namespace d3dspv::passes
