// An inlined function that returns early leaves a flag, and results that its caller reads only if the flag is set. Each
// result is a phi with a constant on the early edges, which costs a GPU a move for each result on each edge.
#include "passes/passes.h"
#include "vsir/constants.h"
#include "vsir/flow_graph.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// A block that branches on one of its own phis.
struct FlagTest {
    BlockId block;
    /// The position of that phi.
    uint32_t flag;
    /// The branch takes the edge `side_if_equal` if the flag has these bits, and otherwise the other edge.
    uint64_t bits;
    uint32_t side_if_equal;
};

std::optional<FlagTest> find_flag_test(const Module& module, BlockId id) {
    const Block& block = module.blocks[id];
    if (block.phis.count < 2 || block.terminator.exit != Exit::branch)
        return std::nullopt;
    OperandAndConstant tested{block.terminator.condition, 0};
    const Op op = module.values[tested.operand].op;
    if (op == Op::logical_not)
        tested.operand = module.operand(tested.operand, 0);
    if (op == Op::ieq || op == Op::ine)
        tested = split_constant(module, tested.operand, op).value_or(tested);
    const std::span<const ValueId> phis = module.list(block.phis);
    const auto flag = std::ranges::find(phis, tested.operand);
    if (flag == phis.end())
        return std::nullopt;
    const bool is_true_if_equal = op == Op::ieq || op == Op::logical_not;
    return FlagTest{id, static_cast<uint32_t>(flag - phis.begin()), tested.constant, is_true_if_equal ? 0U : 1U};
}

/// Whether enough constants arrive together with a known flag to repay a search of the shader.
bool is_worthwhile(const Module& module, const FlowGraph& graph, const FlagTest& test) {
    constexpr uint32_t least_moves = 4;
    uint32_t moves = 0;
    for (const FlowGraph::Predecessor& predecessor : graph.predecessors(test.block)) {
        const std::span<const ValueId> arguments = module.list(module.edges[predecessor.edge].arguments);
        for (uint32_t i = 0; i < arguments.size() && module.values[arguments[test.flag]].is_constant(); ++i) {
            if (i != test.flag && module.values[arguments[i]].is_constant())
                moves += module.type_of(arguments[i]).count();
        }
    }
    return moves >= least_moves;
}

class UnreadConstants {
public:
    UnreadConstants(Module& module, const FlowGraph& graph)
        : module_(module), graph_(graph), phis_(module.values.size()) {}

    void run(std::span<const FlagTest> tests) {
        for (const FlagTest& test : tests) {
            for (const ValueId phi : module_.list(module_.blocks[test.block].phis))
                phis_[phi].block = test.block;
        }
        for (const BlockId block : graph_.order())
            note_uses_in(block);
        for (const FlagTest& test : tests) {
            for (const FlowGraph::Predecessor& predecessor : graph_.predecessors(test.block))
                drop_from(test, module_.edges[predecessor.edge].arguments);
        }
    }

private:
    struct PhiUses {
        /// This is BlockId::none for any value other than a phi of a block that tests a flag.
        BlockId block = BlockId::none;
        /// Whether the lanes that take each edge of that block may read the phi.
        std::array<bool, 2> is_read{};
    };

    void note_uses_in(BlockId block) {
        for (const ValueId value : module_.instructions(block)) {
            // A derivative or a wave operation may read a lane that has branched away.
            const BlockId user = has_trait(module_.values[value].op, traits::convergent) ? BlockId::entry : block;
            for (const ValueId operand : module_.operands(value))
                note_use(operand, user, EdgeId::none);
        }
        note_use(module_.blocks[block].terminator.condition, block, EdgeId::none);
        for (const EdgeId edge : module_.edges_of(block)) {
            for (const ValueId argument : module_.list(module_.edges[edge].arguments))
                note_use(argument, block, edge);
        }
    }

    /// `edge` is the edge that the value is an argument of, if any.
    void note_use(ValueId value, BlockId user, EdgeId edge) {
        PhiUses& phi = phis_[value];
        if (phi.block == BlockId::none)
            return;
        for (const uint32_t side : {0U, 1U}) {
            const EdgeId other = module_.edges_of(phi.block)[1 - side];
            const BlockId target = module_.edges[other].target;
            const bool is_behind_other =
                edge == other || (graph_.predecessors(target).size() == 1 && graph_.dominates(target, user));
            phi.is_read[side] = phi.is_read[side] || !is_behind_other;
        }
    }

    void drop_from(const FlagTest& test, Slice arguments) {
        const std::optional<uint64_t> flag = known_bits(module_, module_.item(arguments, test.flag));
        if (!flag)
            return;
        const uint32_t side = *flag == test.bits ? test.side_if_equal : 1 - test.side_if_equal;
        for (uint32_t i = 0; i < arguments.count; ++i) {
            const ValueId phi = module_.item(module_.blocks[test.block].phis, i);
            if (!phis_[phi].is_read[side] && module_.values[module_.item(arguments, i)].is_constant()) {
                const ValueId nothing = undefined(module_, module_.type_of(phi));
                module_.list(arguments)[i] = nothing;
            }
        }
    }

    Module& module_;
    const FlowGraph& graph_;
    IdVector<ValueId, PhiUses> phis_;
};

} // namespace

void drop_unread_constants(Module& module) {
    std::vector<FlagTest> tests;
    for (const BlockId block : module.layout) {
        if (const std::optional<FlagTest> test = find_flag_test(module, block))
            tests.push_back(*test);
    }
    if (tests.empty())
        return;
    const FlowGraph& graph = flow_graph_of(module);
    std::erase_if(tests, [&](const FlagTest& test) { return !is_worthwhile(module, graph, test); });
    if (!tests.empty())
        UnreadConstants(module, graph).run(tests);
}

} // namespace d3dspv::passes
