// The arithmetic that the pass "reassociate" may regroup, and the means to edit it in place.
#pragma once

#include "vsir/builder.h"

namespace d3dspv::passes {

/// A tree is an instruction together with the operands that nothing else uses, and so on down. Its inner values can
/// change without anything else noticing. Trees end at the edges of a block, so that no work moves into a loop.
class FloatTrees {
public:
    /// An instruction that may gain from regrouping. One that is inner too may have been removed by the time it is
    /// visited, and its operation is then Op::none.
    struct Root {
        vsir::ValueId value;
        /// The instruction before it in its block.
        vsir::ValueId previous;
    };

    /// The module must be structured.
    explicit FloatTrees(vsir::Module& module);

    const vsir::Module& module() const { return module_; }

    /// Calls `visit(roots)` for each block that has roots, with those in order.
    template <typename Visit>
    void for_each_block(Visit visit) {
        for (const BlockRoots& each : blocks_) {
            current_ = each;
            visit(std::span(roots_.data() + each.roots.first, each.roots.count));
            unlink_dead();
        }
    }

    /// Whether the innermost loop around the current block may have a constant number of iterations.
    bool is_in_counted_loop() const { return current_.loop != LoopId::none && loops_[current_.loop].is_counted; }
    /// Whether a value is computed by this operation in the current block, and may be regrouped with its only user.
    bool is_inner(vsir::ValueId value, vsir::Op op) const {
        return module_.values[value].op == op && states_[value].uses == 1 && states_[value].kind != 0 &&
               is_in_current_block(value);
    }
    bool is_inner_product(vsir::ValueId value) const {
        return is_inner(value, vsir::Op::fmul) || is_inner(value, vsir::Op::fdiv);
    }
    /// These record the inner products that share_factors() has taken as part of a larger one.
    void note_part_of_product(vsir::ValueId value) { states_[value].is_part_of_product = true; }
    bool is_part_of_product(vsir::ValueId value) const { return states_[value].is_part_of_product; }
    /// Returns how many instructions earlier a value is defined, not counting those that were inserted.
    uint32_t distance(vsir::ValueId earlier, vsir::ValueId later) const {
        return states_[later].position - states_[earlier].position;
    }

    /// Makes a root compute what the arithmetic instruction `emit(builder)` does, and removes what is then unused.
    template <typename Emit>
    void replace(Root& root, Emit emit) {
        move_builder_to(root);
        const vsir::ValueId source = emit(builder_);
        note_insertions(root);
        take_over(root.value, source);
    }

    /// Does the same far more cheaply, for an instruction whose operands are just those of the root and of `inner`.
    void absorb(const Root& root, vsir::ValueId inner, vsir::Op op, const std::array<vsir::ValueId, 3>& operands);

private:
    static constexpr uint16_t countless = UINT16_MAX;

    /// This is small and has no default values, because clearing the table is a good part of the pass's time.
    struct State {
        /// This grows along the layout. Constants and phis have 0, and an insertion has that of its root.
        uint32_t position;
        /// A count that has reached `countless` stays there.
        uint16_t uses;
        /// This is 0 if the value may not be regrouped.
        uint8_t kind;
        bool is_part_of_product;
    };

    enum class LoopId : uint32_t { none = 0xffffffff };

    struct BlockRoots {
        vsir::BlockId block;
        uint32_t first_position;
        vsir::Slice roots;
        LoopId loop;
    };

    struct Loop {
        vsir::BlockId merge;
        LoopId parent;
        bool is_counted = false;
    };

    bool is_in_current_block(vsir::ValueId value) const { return states_[value].position >= current_.first_position; }
    uint8_t kind_of(const vsir::Instruction& instruction) const;
    uint32_t visit_instructions(vsir::BlockId block, uint32_t position);
    uint32_t count_uses(std::span<const vsir::ValueId> operands);
    void move_builder_to(Root root);
    void note_insertions(Root& root);
    void take_over(vsir::ValueId root, vsir::ValueId source);
    void drop_released_uses();
    void unlink_dead();

    vsir::Module& module_;
    vsir::Builder builder_;
    uint8_t fixed_flags_;
    IdVector<vsir::ValueId, State> states_;
    FlatVector<Root> roots_;
    FlatVector<BlockRoots> blocks_;
    IdVector<LoopId, Loop> loops_;
    /// Each of these has just lost a use.
    FlatVector<vsir::ValueId> released_;
    BlockRoots current_{};
    /// The position of the last root that was replaced in the current block, or 0 if there is none.
    uint32_t last_replaced_ = 0;
    bool has_dead_values_ = false;
};

/// Whether a value is a very large or very small constant, or falls back to one, as `max(w, 1e-30)` does. Such a
/// constant is there to keep a result in range, which another order would undo.
bool may_be_extreme_constant(const vsir::Module& module, vsir::ValueId value);

/// Multiplies the factors that several products share first, so that they are multiplied only once.
void share_factors(FloatTrees& trees, std::span<FloatTrees::Root> roots);
/// Orders a sum so that the driver can fuse each of its products with an addition.
void chain_sum(FloatTrees& trees, FloatTrees::Root& sum);
/// Merges a root with an inner operand, if SPIR-V has one instruction for both.
void merge_operand(FloatTrees& trees, FloatTrees::Root& root);

} // namespace d3dspv::passes
