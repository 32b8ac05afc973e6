// Declarations that the steps of the pass "structurise" share. The method is Ramsey's, from "Beyond Relooper" (2022),
// changed so that a loop's exits run after it and no jump leaves more constructs than SPIR-V allows.
// doc/control-flow.md defines the terms.
#pragma once

#include "vsir/loop_forest.h"

#include <optional>
#include <string>

namespace d3dspv::passes {

/// SPIR-V allows 1,023 levels of nesting. The rest are reserved for routed jumps and guarded instructions.
inline constexpr uint32_t max_nesting = 1000;

/// Gives each loop of a reducible graph three blocks of its own: a preheader with the only edge into the loop,
/// a header that holds only phis, and a continue target with the only back edge.
void isolate_loops(vsir::Module& module, const vsir::FlowGraph& graph);

/// Where a block is placed. An inline block goes at the only edge that leads to it. A follower goes after the construct
/// that another block, its owner, starts. A preheader owns the followers of its loop.
struct Place {
    vsir::BlockId first_follower = vsir::BlockId::none;
    /// The next follower of the same owner.
    vsir::BlockId next_follower = vsir::BlockId::none;
    /// The block that control reaches after the end of this block, its construct and its followers.
    vsir::BlockId tail = vsir::BlockId::none;
    bool is_inline = true;
    /// Whether some jump to this follower needs a break, because it is not at the end of the construct.
    bool needs_break = false;
    /// Whether lanes skip this block's followers by ifs, so that only the last follower needs a scope to break from.
    /// That suits a switch or a loop whose followers lead only to the next one or to the last.
    bool has_selector_ifs = false;
};

using Places = IdVector<vsir::BlockId, Place>;

/// Places the blocks of a reducible graph with isolated loops. Returns nothing if constructs would nest too deeply.
std::optional<Places> place_blocks(const vsir::Module& module, const vsir::FlowGraph& graph);

/// Builds the constructs and routes each jump. Returns whether a definition may no longer dominate its uses.
bool nest_blocks(vsir::Module& module, const Places& places);

/// The fallback for irreducible and very deep graphs. It lays the blocks out in a row, each in an if that tests whether
/// it is the next to run.
void chain_blocks(vsir::Module& module, std::string& warnings);

} // namespace d3dspv::passes
