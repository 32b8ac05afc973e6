// What the steps of the pass "structurise" share. The method is Ramsey's, from "Beyond Relooper" (2022), changed so
// that a loop's exits run after it and no jump leaves more constructs than SPIR-V allows.
#pragma once

#include "vsir/loop_forest.h"

#include <optional>
#include <string>

namespace d3dspv::passes {

/// SPIR-V allows 1,023 levels. The rest is for what routing and guarded instructions add.
inline constexpr uint32_t max_nesting = 1000;

/// Gives each loop of a reducible graph three blocks of its own: a preheader with the only edge into the loop,
/// a header that holds only phis, and a continue target with the only back edge.
void isolate_loops(vsir::Module& module, const vsir::FlowGraph& graph);

/// Where a block goes. It is either inline, at the only edge that leads to it, or a follower, which comes after
/// the construct that its owner starts. A preheader owns the followers of its loop.
struct Place {
    vsir::BlockId first_follower = vsir::BlockId::none;
    /// Of the same owner.
    vsir::BlockId next_follower = vsir::BlockId::none;
    /// What control reaches when it runs off the end of this block, its construct and its followers.
    vsir::BlockId tail = vsir::BlockId::none;
    bool is_inline = true;
    /// Something jumps to this follower that cannot get there by running off an end.
    bool needs_break = false;
};

using Places = IdVector<vsir::BlockId, Place>;

/// For a reducible graph with isolated loops. Gives nothing if constructs would nest too deeply.
std::optional<Places> place_blocks(const vsir::Module& module, const vsir::FlowGraph& graph);

/// Builds the constructs and routes each jump. Returns whether a definition may no longer dominate its uses.
bool nest_blocks(vsir::Module& module, const Places& places);

/// The way out for irreducible and very deep graphs: every block in turn, each under a test of its number.
void chain_blocks(vsir::Module& module, std::string& warnings);

} // namespace d3dspv::passes
