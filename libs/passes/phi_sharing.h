#pragma once

#include "vsir/module.h"

namespace d3dspv::passes {

/// Removes the phis that have one value on all edges, or the same values as another phi. A loop header keeps its phis,
/// because the values on its back edge are not yet numbered when it is visited.
class PhiSharing {
public:
    explicit PhiSharing(vsir::Module& module) : module_(module) {}

    /// Records an edge whose arguments are final.
    void note_edge(vsir::EdgeId edge) {
        if (module_.edges[edge].arguments.count == 0)
            return;
        last_incoming_.resize(module_.blocks.size(), vsir::EdgeId::none);
        previous_incoming_.resize(module_.edges.size());
        previous_incoming_[edge] = std::exchange(last_incoming_[module_.edges[edge].target], edge);
    }

    /// Calls `replace(phi, equal)` for each phi that it removes.
    template <typename Replace>
    void share_in(vsir::BlockId block, Replace replace) {
        vsir::Slice& phis = module_.blocks[block].phis;
        if (phis.count == 0 || module_.blocks[block].is_loop_header() || !gather_incoming(block))
            return;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < phis.count; ++i) {
            if (const vsir::ValueId equal = find_equal(phis, i, kept); equal != vsir::ValueId::none) {
                replace(module_.item(phis, i), equal);
                continue;
            }
            module_.list(phis)[kept] = module_.item(phis, i);
            for (const vsir::Slice* arguments : incoming_)
                module_.list(*arguments)[kept] = module_.item(*arguments, i);
            ++kept;
        }
        phis.count = kept;
        for (vsir::Slice* arguments : incoming_)
            arguments->count = kept;
    }

private:
    /// Returns whether any edge leads to the block.
    bool gather_incoming(vsir::BlockId block) {
        incoming_.clear();
        for (vsir::EdgeId edge = last_incoming_.contains(block) ? last_incoming_[block] : vsir::EdgeId::none;
             edge != vsir::EdgeId::none; edge = previous_incoming_[edge])
            incoming_.push_back(&module_.edges[edge].arguments);
        return !incoming_.empty();
    }

    /// Returns what can replace the phi at `index`, or ValueId::none. The first `kept` phis are those that stay.
    vsir::ValueId find_equal(vsir::Slice phis, uint32_t index, uint32_t kept) const {
        // This limit keeps the search from taking quadratic time.
        constexpr uint32_t most_compared = 16;
        const vsir::ValueId first = module_.item(*incoming_[0], index);
        if (std::ranges::all_of(incoming_,
                                [&](const vsir::Slice* each) { return module_.item(*each, index) == first; }))
            return first;
        for (uint32_t other = kept - std::min(kept, most_compared); other < kept; ++other) {
            const auto agrees = [&](const vsir::Slice* each) {
                return module_.item(*each, other) == module_.item(*each, index);
            };
            if (module_.item(*incoming_[0], other) == first && std::ranges::all_of(incoming_, agrees))
                return module_.item(phis, other);
        }
        return vsir::ValueId::none;
    }

    vsir::Module& module_;
    IdVector<vsir::BlockId, vsir::EdgeId> last_incoming_;
    IdVector<vsir::EdgeId, vsir::EdgeId> previous_incoming_;
    /// The arguments of each edge to the current block.
    std::vector<vsir::Slice*> incoming_;
};

} // namespace d3dspv::passes
