// Builds the constructs by visiting the blocks in their final order. A stack of tasks replaces recursion.
#include "passes/scope_stack.h"
#include "passes/structuriser.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;
using Kind = ScopeStack::Kind;

class Nester {
public:
    Nester(Module& module, const Places& places) : module_(module), places_(places), scopes_(module) {}

    bool run() {
        module_.layout.clear();
        tasks_.push_back(BlockId::entry);
        while (!tasks_.empty()) {
            const BlockId task = tasks_.back();
            tasks_.pop_back();
            if (task == close_scope)
                scopes_.close();
            else
                visit(task);
        }
        return scopes_.has_used_selector();
    }

private:
    /// The task that closes the innermost scope. Any other task is a block to visit.
    static constexpr BlockId close_scope = BlockId::none;

    void open(Kind kind, BlockId header, BlockId target, bool owns) {
        scopes_.open(kind, header, target, owns);
        if (owns && kind != Kind::continue_)
            tasks_.push_back(target);
        tasks_.push_back(close_scope);
    }

    /// Starts a switch with only a default, so that a break can reach the follower. Unlike a loop that runs once, it
    /// does not capture the breaks and continues of the enclosing loop. Returns the block that now has the terminator.
    BlockId wrap(BlockId block, BlockId follower) {
        const BlockId inner = module_.add_block();
        module_.layout.push_back(inner);
        module_.blocks[inner].terminator = module_.blocks[block].terminator;
        module_.set_switch(block, constant(module_, u32, 0), std::array{Edge{inner}}, {});
        open(Kind::switch_, block, follower, true);
        return inner;
    }

    void visit(BlockId block) {
        module_.layout.push_back(block);
        const Place& place = places_[block];
        const Terminator terminator = module_.blocks[block].terminator;

        // The first follower is the merge of the block's own construct if possible. Each other one needs a scope.
        const BlockId first = place.first_follower;
        const bool owns = first != BlockId::none && !(terminator.exit == Exit::branch && places_[first].needs_break);
        followers_.clear();
        for (BlockId next = owns ? places_[first].next_follower : first; next != BlockId::none;
             next = places_[next].next_follower)
            followers_.push_back(next);
        for (auto follower = followers_.rbegin(); follower != followers_.rend(); ++follower) {
            if (place.has_selector_ifs && follower != followers_.rbegin())
                open(Kind::selector_if, BlockId::none, *follower, true);
            else
                block = wrap(block, *follower);
        }

        const BlockId target = first == BlockId::none ? place.tail : first;
        if (terminator.exit == Exit::branch || terminator.exit == Exit::switch_) {
            open(terminator.exit == Exit::branch ? Kind::selection : Kind::switch_, block, target, owns);
        } else if (terminator.exit == Exit::jump) {
            if (const BlockId next = module_.edges[terminator.edges[0]].target; module_.blocks[next].is_loop_header()) {
                open(Kind::loop, next, target, owns);
                open(Kind::continue_, next, module_.blocks[next].continue_target, true);
            }
        }
        follow_edges(block, terminator.edges);
    }

    void follow_edges(BlockId block, IdRange<EdgeId> edges) {
        const auto first_task = static_cast<ptrdiff_t>(tasks_.size());
        for (const EdgeId edge : edges) {
            if (const BlockId target = module_.edges[edge].target; places_[target].is_inline)
                tasks_.push_back(target);
            else
                scopes_.route(block, edge);
        }
        std::reverse(tasks_.begin() + first_task, tasks_.end());
    }

    Module& module_;
    const Places& places_;
    ScopeStack scopes_;
    std::vector<BlockId> tasks_;
    std::vector<BlockId> followers_;
};

} // namespace

bool nest_blocks(Module& module, const Places& places) {
    return Nester(module, places).run();
}

} // namespace d3dspv::passes
