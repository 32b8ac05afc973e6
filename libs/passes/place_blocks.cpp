#include "passes/structuriser.h"

#include <algorithm>
#include <tuple>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// An exit with more instructions than this is treated as the rest of the shader, and is placed after its loop.
constexpr uint32_t heavy_exit = 64;
/// Past this depth ifs are flattened where they can be. Some drivers give wrong results from 80 levels on.
constexpr uint32_t comfortable_nesting = 16;
/// Flattening can need a construct to break from, which costs a driver as much as a loop, so shallow arms stay nested.
constexpr uint32_t least_flattened_height = 8;

class Placer {
public:
    Placer(const Module& module, const FlowGraph& graph)
        : module_(module), graph_(graph), loops_(module, graph), places_(module.blocks.size()),
          facts_(module.blocks.size()) {}

    std::optional<Places> run() {
        if (!measure_depths())
            return std::nullopt;
        summarise_subtrees();
        for (const BlockId block : graph_.order())
            choose_owner(block);
        for (const BlockId block : graph_.order()) {
            if (loops_.is_header(block))
                choose_main_exit(block);
        }
        list_followers();
        for (const BlockId block : graph_.order())
            pass_context_down(block);
        if (!fits_nesting_limit())
            return std::nullopt;
        return std::move(places_);
    }

private:
    struct Facts {
        uint32_t dominator_depth = 0;
        uint32_t loop_depth = 0;

        // The next five fields summarise the block's subtree in the dominator tree.
        uint32_t weight = 0;
        /// How deeply its branches nest, if every block with one predecessor is inline.
        uint32_t height = 0;
        /// The least dominator depth among the targets of the subtree's edges.
        uint32_t highest_target = 0xffffffff;
        bool is_convergent = false;
        bool has_wave_operations = false;

        BlockId owner = BlockId::none;
        bool is_side_exit = false;
        /// Whether this is an arm that follows its if to limit the nesting. The rest of its series then does so too.
        bool is_flattened = false;
        /// Whether this is a case that several labels reach, and its result depends on which lanes run it together.
        bool needs_merge = false;

        // The next two fields are for a loop header.
        BlockId heaviest_side_exit = BlockId::none;
        /// The number of exits that lead to more code, instead of only returning.
        uint32_t onward_exits = 0;

        // The blocks that a break from the innermost switch, and from the innermost loop, leads to.
        BlockId switch_tail = BlockId::none;
        BlockId loop_tail = BlockId::none;
        uint32_t nesting = 0;
    };

    BlockId target_of(EdgeId edge) const { return module_.edges[edge].target; }

    bool measure_depths() {
        for (const BlockId block : graph_.order()) {
            if (block != BlockId::entry)
                facts_[block].dominator_depth = facts_[graph_.dominator(block)].dominator_depth + 1;
            if (loops_.is_header(block)) {
                const BlockId parent = loops_.parent(block);
                facts_[block].loop_depth = 1 + (parent == BlockId::none ? 0 : facts_[parent].loop_depth);
                if (facts_[block].loop_depth > max_nesting)
                    return false;
                places_[module_.blocks[block].continue_target].is_inline = false;
            }
        }
        return true;
    }

    void summarise_subtrees() {
        for (auto position = graph_.order().rbegin(); *position != BlockId::entry; ++position) {
            Facts& facts = facts_[*position];
            facts.weight += loops_.is_header(*position) ? heavy_exit : 1;
            uint32_t length = 0;
            for (const ValueId value : module_.instructions(*position)) {
                ++length;
                if (const Op op = module_.values[value].op; has_trait(op, traits::convergent)) {
                    facts.is_convergent = facts.is_convergent || op != Op::sample || needs_derivatives(value);
                    facts.has_wave_operations = facts.has_wave_operations || family_of(op) == Family::wave;
                }
            }
            facts.weight += length;
            for (const EdgeId edge : module_.edges_of(*position))
                facts.highest_target = std::min(facts.highest_target, facts_[target_of(edge)].dominator_depth);
            const BlockId dominator = graph_.dominator(*position);
            const bool is_arm = graph_.predecessors(*position).size() == 1 && module_.edges_of(dominator).count > 1;
            Facts& above = facts_[dominator];
            above.weight += facts.weight;
            above.height = std::max(above.height, facts.height + (is_arm ? 1 : 0));
            above.highest_target = std::min(above.highest_target, facts.highest_target);
            above.is_convergent = above.is_convergent || facts.is_convergent;
            above.has_wave_operations = above.has_wave_operations || facts.has_wave_operations;
        }
    }

    /// Whether a sample operation computes its level of detail, which is the only case that needs the other lanes.
    bool needs_derivatives(ValueId sample) const {
        return module_.operand(sample, SampleOperand::lod) == ValueId::none &&
               module_.operand(sample, SampleOperand::ddx) == ValueId::none;
    }

    /// Returns the outermost loop that contains `from` but not `to`.
    BlockId loop_left(BlockId from, BlockId to) const {
        BlockId left = BlockId::none;
        for (BlockId loop = loops_.loop_of(from); !loops_.contains(loop, to); loop = loops_.parent(loop))
            left = loop;
        return left;
    }

    /// Whether no edge leaves the blocks that this one dominates.
    bool only_returns(BlockId block) const { return facts_[block].highest_target > facts_[block].dominator_depth; }

    void make_follower(BlockId block, BlockId owner) {
        facts_[block].owner = owner;
        places_[block].is_inline = false;
    }

    /// Decides where a block goes, and so implements the reconvergence rules. If its result depends on which lanes run
    /// it together, a block is placed after the loops that it is not in, and after everything that leads to it.
    void choose_owner(BlockId block) {
        note_shared_labels(module_.blocks[block].terminator);
        if (block == BlockId::entry || loops_.is_header(block))
            return;
        Facts& facts = facts_[block];
        const BlockId dominator = graph_.dominator(block);
        const bool is_join = graph_.predecessors(block).size() > 1;
        const bool is_continue_target = !places_[block].is_inline;
        if (const BlockId loop = loop_left(dominator, block); loop != BlockId::none && !is_continue_target) {
            if (!is_join && !facts.is_convergent) {
                note_side_exit(loop, block);
                return;
            }
            make_follower(block, graph_.dominator(loop));
        } else if (!is_continue_target && (is_join || facts.needs_merge)) {
            make_follower(block, dominator);
        }
        for (const FlowGraph::Predecessor& predecessor : graph_.predecessors(block)) {
            if (const BlockId loop = loop_left(predecessor.block, block); loop != BlockId::none)
                ++facts_[loop].onward_exits;
        }
    }

    /// SPIR-V does not promise that lanes with different switch values reconverge in a case that they share. A quad
    /// seldom has different values that all go to the default, so for the default only wave operations count.
    void note_shared_labels(const Terminator& terminator) {
        if (terminator.exit != Exit::switch_)
            return;
        std::vector<uint8_t> has_label(terminator.edges.count);
        has_label[0] = true;
        Facts& fallback = facts_[target_of(terminator.edges[0])];
        fallback.needs_merge = fallback.has_wave_operations;
        for (const SwitchCase& label : module_.cases(terminator)) {
            Facts& target = facts_[target_of(terminator.edges[label.edge])];
            if (std::exchange(has_label[label.edge], true))
                target.needs_merge = target.is_convergent;
        }
    }

    /// An exit without convergent operations may stay inside the loop, which saves a test of the selector after it.
    void note_side_exit(BlockId loop, BlockId exit) {
        facts_[exit].is_side_exit = true;
        facts_[loop].onward_exits += only_returns(exit) ? 0 : 1;
        BlockId& heaviest = facts_[loop].heaviest_side_exit;
        if (heaviest == BlockId::none || facts_[exit].weight > facts_[heaviest].weight)
            heaviest = exit;
    }

    void choose_main_exit(BlockId loop) {
        const BlockId exit = facts_[loop].heaviest_side_exit;
        if (exit == BlockId::none)
            return;
        // If other exits had to skip this follower, that would cost a test of the selector.
        if (facts_[loop].onward_exits == (only_returns(exit) ? 0U : 1U) || facts_[exit].weight > heavy_exit)
            make_follower(exit, graph_.dominator(loop));
    }

    void list_followers() {
        for (auto position = graph_.order().rbegin(); position != graph_.order().rend(); ++position) {
            if (const BlockId owner = facts_[*position].owner; owner != BlockId::none)
                places_[*position].next_follower = std::exchange(places_[owner].first_follower, *position);
        }
    }

    /// Whether an arm of a branch is known to leave by a jump or return, instead of reaching the merge.
    bool leaves(BlockId branch, BlockId arm) const {
        if (!places_[arm].is_inline) {
            const BlockId loop = loops_.loop_of(branch);
            return arm != places_[branch].tail ||
                   (loop != BlockId::none && arm == module_.blocks[loop].continue_target);
        }
        return facts_[arm].is_side_exit || only_returns(arm);
    }

    /// Keeps early exits and long else-if series flat, by placing one arm after the if.
    void choose_following_arm(BlockId branch) {
        BlockId light = target_of(module_.edges_of(branch)[0]);
        BlockId heavy = target_of(module_.edges_of(branch)[1]);
        const auto rank = [&](BlockId arm) {
            return std::tuple(places_[arm].is_inline, !leaves(branch, arm), facts_[arm].weight);
        };
        if (rank(light) > rank(heavy))
            std::swap(light, heavy);
        if (!places_[heavy].is_inline)
            return;
        const bool is_deep =
            facts_[branch].nesting >= comfortable_nesting && facts_[heavy].height >= least_flattened_height;
        facts_[heavy].is_flattened = is_deep || facts_[branch].is_flattened;
        if (facts_[heavy].is_flattened || leaves(branch, light)) {
            make_follower(heavy, branch);
            places_[branch].first_follower = heavy;
        }
    }

    void inherit_context(BlockId block, BlockId from, BlockId tail, uint32_t levels) {
        places_[block].tail = tail;
        facts_[block].switch_tail = facts_[from].switch_tail;
        facts_[block].loop_tail = facts_[from].loop_tail;
        facts_[block].nesting = facts_[from].nesting + levels;
    }

    /// An if cannot be left by a break, so only the owner's construct may break to a follower other than the last.
    void note_break(BlockId source, BlockId target) {
        places_[target].needs_break = true;
        if (places_[target].next_follower == BlockId::none)
            return;
        const BlockId owner = facts_[target].owner;
        const BlockId merge = places_[owner].first_follower;
        if (source != owner && facts_[source].switch_tail != merge && facts_[source].loop_tail != merge)
            places_[owner].has_selector_ifs = false;
    }

    void pass_context_down(BlockId block) {
        const Terminator& terminator = module_.blocks[block].terminator;
        const Place& place = places_[block];
        if (!place.is_inline && facts_[block].owner == BlockId::none)
            return; // This is a continue target.
        if (terminator.exit == Exit::branch && place.first_follower == BlockId::none)
            choose_following_arm(block);
        for (BlockId follower = place.first_follower; follower != BlockId::none;
             follower = places_[follower].next_follower) {
            const BlockId next = places_[follower].next_follower;
            inherit_context(follower, block, next == BlockId::none ? place.tail : next, 0);
        }

        const BlockId tail = place.first_follower == BlockId::none ? place.tail : place.first_follower;
        places_[block].has_selector_ifs = terminator.exit != Exit::branch;
        for (const EdgeId edge : terminator.edges) {
            const BlockId target = target_of(edge);
            if (!places_[target].is_inline) {
                if (target != tail && target != facts_[block].switch_tail && target != facts_[block].loop_tail)
                    note_break(block, target);
            } else if (loops_.is_header(target)) {
                inherit_context(target, block, module_.blocks[target].continue_target, 1);
                facts_[target].loop_tail = tail;
            } else {
                inherit_context(target, block, tail, terminator.exit == Exit::jump ? 0 : 1);
                if (terminator.exit == Exit::switch_)
                    facts_[target].switch_tail = tail;
            }
        }
    }

    /// Counts the nesting again, now that it is known which followers need a scope to break from.
    bool fits_nesting_limit() {
        for (const BlockId block : graph_.order()) {
            const Terminator& terminator = module_.blocks[block].terminator;
            const BlockId first = places_[block].first_follower;
            uint32_t remaining = 0;
            for (BlockId follower = first; follower != BlockId::none; follower = places_[follower].next_follower)
                ++remaining;
            const auto nesting_before = [&](uint32_t follower_count) {
                return facts_[block].nesting +
                       (places_[block].has_selector_ifs ? std::min(follower_count, 2U) : follower_count);
            };
            uint32_t inner = nesting_before(remaining);
            for (BlockId follower = first; follower != BlockId::none; follower = places_[follower].next_follower)
                facts_[follower].nesting = nesting_before(--remaining);
            if (terminator.exit == Exit::branch && first != BlockId::none && places_[first].needs_break)
                ++inner;
            for (const EdgeId edge : terminator.edges) {
                const BlockId target = target_of(edge);
                const bool forwards =
                    first == BlockId::none && (terminator.exit != Exit::jump || loops_.is_header(target));
                if (places_[target].is_inline && !graph_.is_back_edge(block, target))
                    facts_[target].nesting = inner + (forwards ? 1 : 0);
            }
            if (inner > max_nesting)
                return false;
        }
        return true;
    }

    const Module& module_;
    const FlowGraph& graph_;
    LoopForest loops_;
    Places places_;
    IdVector<BlockId, Facts> facts_;
};

} // namespace

std::optional<Places> place_blocks(const Module& module, const FlowGraph& graph) {
    return Placer(module, graph).run();
}

} // namespace d3dspv::passes
