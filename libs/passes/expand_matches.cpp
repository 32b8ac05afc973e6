// Computes WaveMatch on a target that lacks partitioned subgroups, with a loop that runs once for each distinct value.
// Every lane stays in the loop until the last is done, so the result does not depend on where lanes reconverge.
#include "passes/passes.h"
#include "vsir/rewrite.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

bool is_match(const Instruction& instruction) {
    return instruction.op == Op::subgroup_match;
}

/// Reading any other type from another lane would need a further feature.
ValueId as_32_bit_words(Builder& builder, ValueId key) {
    const Type type = builder.type_of(key);
    if (type.is_bool())
        return builder.select(key, builder.uint(1), builder.uint(0));
    return type.bits() == 64 ? builder.bitcast(u32x2, key) : builder.resize(Op::uresize, Scalar::u32, key);
}

/// Returns whether this lane has the same key as the first lane of a ballot.
ValueId matches_first_of(Builder& builder, ValueId key, ValueId ballot) {
    const ValueId first = builder.emit(Op::ballot_first, u32, {ballot});
    const ValueId is_equal = builder.compare(Op::ieq, key, builder.binary(Op::wave_read_lane, key, first));
    if (builder.type_of(key).count() == 1)
        return is_equal;
    const ValueId is_low_equal = builder.extract(is_equal, 0);
    return builder.binary(Op::logical_and, is_low_equal, builder.extract(is_equal, 1));
}

/// Splits `block` at `match`, which becomes a phi of the loop's merge block. Returns that block, which holds the rest.
BlockId replace_with_loop(Builder& builder, BlockId block, ValueId previous, ValueId match,
                          std::vector<BlockId>& layout) {
    Module& module = builder.module();
    const BlockId header = layout.emplace_back(module.add_block());
    const BlockId body = layout.emplace_back(module.add_block());
    const BlockId latch = layout.emplace_back(module.add_block());
    const BlockId merge = layout.emplace_back(module.split_block(block, match));
    const ValueId operand = module.operand(match, 0);
    module.note_origin_of(match);
    module.remove(block, previous, match);
    module.values[match] = {Op::phi, u32x4};
    module.blocks[merge].phis = module.add_list(std::array{match});

    builder.append_to(block);
    const ValueId key = as_32_bit_words(builder, operand);
    const ValueId active = builder.emit(Op::subgroup_ballot, u32x4, {builder.constant(boolean, true)});
    module.set_jump(block, {header, module.add_list(std::array{active, builder.constant(u32x4, 0)})});

    const ValueId waiting = module.add_phi(u32x4);
    const ValueId earlier_lanes = module.add_phi(u32x4);
    module.blocks[header].phis = module.add_list(std::array{waiting, earlier_lanes});
    module.blocks[header].merge = merge;
    module.blocks[header].continue_target = latch;
    module.set_jump(header, {body});

    builder.append_to(body);
    const ValueId has_turn = matches_first_of(builder, key, waiting);
    const ValueId peers = builder.emit(Op::subgroup_ballot, u32x4, {has_turn});
    const ValueId lanes = builder.select(builder.splat(has_turn, 4), peers, earlier_lanes);
    // The first waiting lane matches itself, so fewer lanes wait after each turn.
    const ValueId still_waiting = builder.binary(Op::bit_and, waiting, builder.unary(Op::bit_not, peers));
    const ValueId waiting_count = builder.emit(Op::ballot_count, u32, {still_waiting});
    const ValueId repeats = builder.compare(Op::ine, waiting_count, builder.uint(0));
    module.set_branch(body, repeats, {latch}, {merge, module.add_list(std::array{lanes})});
    module.set_jump(latch, {header, module.add_list(std::array{still_waiting, lanes})});
    return merge;
}

} // namespace

void expand_matches(Module& module, const Target& target) {
    if (!target.lists(D3DSPV_FEATURE_SUBGROUP_PARTITIONED))
        expand_into_blocks(module, is_match, replace_with_loop);
}

} // namespace d3dspv::passes
