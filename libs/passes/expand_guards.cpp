// Turns guards into ifs. This happens late so that the structuriser does not have to place their blocks.
#include "passes/passes.h"
#include "vsir/rewrite.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

bool is_guarded(const Instruction& instruction) {
    return (instruction.flags & Flags::guarded) && instruction.op != Op::none;
}

bool is_store_under(const Module& module, ValueId value, ValueId condition) {
    return is_guarded(module.values[value]) && module.type_of(value).is_none() &&
           module.operands(value).back() == condition;
}

/// Returns the next store with this guard if only a little arithmetic comes before it, or else ValueId::none.
ValueId find_same_guard(const Module& module, ValueId value, ValueId condition) {
    constexpr uint32_t most_skipped = 16;
    for (uint32_t i = 0; i <= most_skipped && value != ValueId::none; ++i, value = module.values[value].next) {
        if (is_store_under(module, value, condition))
            return value;
        // A guarded store never writes a TEMP, so a load of one can move above it too.
        if (const Op op = module.values[value].op; family_of(op) != Family::arithmetic && op != Op::load_temp)
            break;
    }
    return ValueId::none;
}

/// Moves the stores at the start of `merge` that have the same guard into `arm`, and the arithmetic between them to
/// the end of `header`.
void take_same_guard(Module& module, BlockId header, BlockId arm, BlockId merge, ValueId condition) {
    const auto move_first = [&](BlockId target) {
        module.move_to_end(merge, ValueId::none, module.blocks[merge].first, target);
    };
    for (ValueId store; (store = find_same_guard(module, module.blocks[merge].first, condition)) != ValueId::none;) {
        while (module.blocks[merge].first != store)
            move_first(header);
        module.values[store].flags &= static_cast<uint8_t>(~Flags::guarded);
        --module.values[store].operand_count;
        move_first(arm);
    }
}

/// Splits `block` at `value`, and puts that instruction in an if. Returns the merge block, which holds the rest.
BlockId expand(Builder& builder, BlockId block, ValueId previous, ValueId value, std::vector<BlockId>& layout) {
    Module& module = builder.module();
    const BlockId arm = layout.emplace_back(module.add_block());
    const BlockId merge = layout.emplace_back(module.split_block(block, value));
    const ValueId condition = module.operands(value).back();
    Instruction unguarded = module.values[value];
    unguarded.flags &= static_cast<uint8_t>(~Flags::guarded);
    --unguarded.operand_count;

    unguarded.next = ValueId::none;
    module.remove(block, previous, value);
    module.blocks[block].merge = merge;

    module.note_origin_of(value);
    const ValueId moved = module.values.add(unguarded);
    module.note_instruction(moved);
    builder.append_to(arm);
    builder.link(moved);
    if (unguarded.type.is_none())
        take_same_guard(module, block, arm, merge, condition);
    Edge skipping{merge};
    Edge leaving{merge};
    module.values[value] = {unguarded.type.is_none() ? Op::none : Op::phi, unguarded.type};
    if (!unguarded.type.is_none()) {
        module.blocks[merge].phis = module.add_list(std::array{value});
        skipping.arguments = module.add_list(std::array{builder.constant(unguarded.type, 0)});
        leaving.arguments = module.add_list(std::array{moved});
    }
    module.set_branch(block, condition, {arm}, skipping);
    module.set_jump(arm, leaving);
    return merge;
}

} // namespace

void expand_guards(Module& module) {
    expand_into_blocks(module, is_guarded, expand);
}

} // namespace d3dspv::passes
