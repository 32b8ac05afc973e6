// In the layout of a structured module, a construct is the run of blocks from its header up to its merge.
#include "base/error.h"
#include "vsir/validator.h"

namespace d3dspv::vsir {
namespace {

class StructureValidator {
public:
    StructureValidator(const Module& module, const FlowGraph& graph)
        : module_(module), graph_(graph), positions_(module.blocks.size()),
          headers_(module.blocks.size(), BlockId::none), enclosing_(module.blocks.size(), BlockId::none),
          is_entered_(module.blocks.size()) {}

    void run() {
        for (uint32_t i = 0; i < module_.layout.size(); ++i)
            positions_[module_.layout[i]] = i;
        for (const BlockId block : module_.layout)
            check_block(block);
    }

private:
    struct Construct {
        BlockId header;
        /// The innermost loop, and the innermost loop or switch, at this construct. Either may be the construct itself.
        BlockId loop;
        BlockId breakable;
    };

    void require(bool holds, BlockId block, const char* otherwise) const {
        if (!holds)
            malformed("block b{}: {}", positions_[block], otherwise);
    }

    /// Whether the block is the continue target of the innermost loop.
    bool is_continue_target(BlockId id) const {
        return !open_.empty() && open_.back().loop != BlockId::none &&
               module_.blocks[open_.back().loop].continue_target == id;
    }

    void check_block(BlockId id) {
        const Block& block = module_.blocks[id];
        require(id == BlockId::entry || is_entered_[id] || headers_[id] != BlockId::none || is_continue_target(id), id,
                "no edge leads to it, and it is not a merge or continue target");
        if (headers_[id] != BlockId::none) {
            require(!open_.empty() && open_.back().header == headers_[id], id,
                    "it merges a construct before an inner one");
            open_.pop_back();
        }
        const BlockId around = open_.empty() ? BlockId::none : open_.back().header;
        require(enclosing_[id] == BlockId::none || enclosing_[id] == around, id,
                "an edge enters its construct from outside");
        if (graph_.is_reachable(id) && id != BlockId::entry)
            require(positions_[graph_.dominator(id)] < positions_[id], id, "it comes before its dominator");
        // Passes put other instructions in ifs, and a continue target must stay one block.
        if (is_continue_target(id)) {
            for (const ValueId value : module_.instructions(id))
                require(!module_.values[value].is_non_arithmetic(), id,
                        "a continue target holds only arithmetic and accesses to TEMPs");
        }
        if (block.merge != BlockId::none)
            open(id);

        uint32_t inward_edges = 0;
        for (const EdgeId edge : block.terminator.edges)
            inward_edges += check_edge(id, module_.edges[edge].target) ? 1 : 0;
        if (block.merge == BlockId::none)
            require(block.terminator.exit != Exit::switch_ && inward_edges <= 1 && !block.is_loop_header(), id,
                    "it needs a merge");
    }

    void open(BlockId id) {
        const Block& block = module_.blocks[id];
        require(positions_[block.merge] > positions_[id], id, "its merge does not follow it");
        require(std::exchange(headers_[block.merge], id) == BlockId::none, id,
                "its merge belongs to another header too");
        require(!is_continue_target(block.merge), id, "its merge is a continue target too");
        require(!is_entered_[block.merge], id, "an edge from outside leads to its merge");
        Construct construct = open_.empty() ? Construct{id, BlockId::none, BlockId::none} : open_.back();
        construct.header = id;
        if (block.is_loop_header()) {
            require(block.first == ValueId::none && block.terminator.exit == Exit::jump, id,
                    "a loop header holds only phis and a jump");
            const BlockId body = module_.after_phis(id);
            require(
                body != block.merge && body != block.continue_target && module_.blocks[body].phis.count == 0 &&
                    !module_.blocks[body].is_loop_header(),
                id,
                "a loop's body must start with a block that has no phis and is not a header, merge or continue target");
            const Terminator& latch = module_.blocks[block.continue_target].terminator;
            require(latch.exit == Exit::jump && module_.edges[latch.edges[0]].target == id &&
                        positions_[block.continue_target] + 1 == positions_[block.merge],
                    id, "its continue target is not its last block, or does not jump back");
            construct.loop = construct.breakable = id;
        } else if (block.terminator.exit == Exit::switch_) {
            construct.breakable = id;
        } else {
            require(block.terminator.exit == Exit::branch, id, "only a branch, switch or loop has a merge");
        }
        open_.push_back(construct);
    }

    /// Returns whether the edge stays inside the innermost construct.
    bool check_edge(BlockId from, BlockId to) {
        if (!open_.empty()) {
            const auto [header, loop, breakable] = open_.back();
            const bool repeats = to == loop && from == module_.blocks[loop].continue_target;
            const BlockId merged = headers_[to];
            if (is_continue_target(to) || repeats ||
                (merged != BlockId::none && (merged == header || merged == loop || merged == breakable))) {
                require(merged == header || from != header || module_.blocks[from].terminator.exit != Exit::switch_,
                        from, "a case leaves its switch without a block of its own");
                return false;
            }
        }
        const BlockId around = open_.empty() ? BlockId::none : open_.back().header;
        require(headers_[to] == BlockId::none && positions_[to] > positions_[from] &&
                    (around == BlockId::none || positions_[to] < positions_[module_.blocks[around].merge]),
                from, "an edge leaves its construct in a way that SPIR-V does not allow");
        // The graph omits the edges of unreachable blocks, so is_entered_ counts those.
        const bool is_join = std::exchange(is_entered_[to], true) || graph_.predecessors(to).size() > 1;
        require(!is_join || module_.blocks[to].is_loop_header(), to,
                "edges join at it, but it is not a merge or continue target");
        enclosing_[to] = around;
        return true;
    }

    const Module& module_;
    const FlowGraph& graph_;
    IdVector<BlockId, uint32_t> positions_;
    /// For a merge, its header.
    IdVector<BlockId, BlockId> headers_;
    /// For a block that an ordinary edge reaches, the construct in which that edge starts.
    IdVector<BlockId, BlockId> enclosing_;
    IdVector<BlockId, uint8_t> is_entered_;
    std::vector<Construct> open_;
};

} // namespace

void validate_structure(const Module& module, const FlowGraph& graph) {
    StructureValidator(module, graph).run();
}

} // namespace d3dspv::vsir
