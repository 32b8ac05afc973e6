// Helpers for passes that visit each instruction and change some of them.
#pragma once

#include "vsir/builder.h"

#include <functional>

namespace d3dspv::vsir {

/// Replaces an instruction with a copy of `source`, so that its users do not have to be found and changed.
inline void turn_into_copy(Module& module, ValueId value, ValueId source) {
    Instruction& instruction = module.values[value];
    instruction = {Op::copy, instruction.type, 0, 1, size32(module.operand_pool), 0, instruction.next};
    module.operand_pool.push_back(source);
}

/// Replaces a phi with a select, so that its users do not have to be found and changed. The phi must have left its
/// block's list, and goes where the builder is.
inline void turn_phi_into_select(Builder& builder, ValueId phi, ValueId condition, ValueId if_true, ValueId if_false) {
    Module& module = builder.module();
    const Type type = module.type_of(phi);
    if (if_true == if_false) {
        turn_into_copy(module, phi, if_true);
    } else {
        const Slice operands = module.add_list(std::array{builder.splat(condition, type.count()), if_true, if_false});
        module.values[phi] = {Op::select, type, 0, 3, operands.first};
    }
    builder.link(phi);
}

/// Makes an instruction run only where `condition` holds, in addition to any guard that it already has.
inline void add_guard(Builder& builder, ValueId value, ValueId condition) {
    Module& module = builder.module();
    std::vector<ValueId> operands(module.operands(value).begin(), module.operands(value).end());
    if (module.values[value].flags & Flags::guarded)
        operands.back() = builder.binary(Op::logical_and, operands.back(), condition);
    else
        operands.push_back(condition);
    Instruction& instruction = module.values[value];
    instruction.flags |= Flags::guarded;
    instruction.operand_count = static_cast<uint8_t>(operands.size());
    instruction.first_operand = module.add_list(operands).first;
}

/// Calls `replacement_for(value)` for each instruction of a block, with the builder inserting just before it. What is
/// inserted is not visited. The result takes the instruction's place: the value itself to keep it, or ValueId::none to
/// remove it.
template <typename Replace>
void rewrite_block(Builder& builder, BlockId block, Replace replacement_for) {
    Module& module = builder.module();
    builder.insert_after(block, ValueId::none);
    for (const ValueId value : module.instructions(block)) {
        const ValueId replacement = replacement_for(value);
        if (replacement == ValueId::none) {
            module.remove(block, builder.position(), value);
            continue;
        }
        if (replacement != value)
            turn_into_copy(module, value, replacement);
        builder.continue_after(block, value);
    }
}

/// Does the same for every block.
template <typename Replace>
void rewrite(Builder& builder, Replace replacement_for) {
    for (const BlockId block : builder.module().layout)
        rewrite_block(builder, block, std::ref(replacement_for));
}

/// Calls `expand(builder, block, previous, value, layout)` for each instruction that passes the test, which only
/// non-arithmetic ones may. It must split the block there, append the new blocks to the layout, and return the one
/// that holds the instructions after `value`.
template <typename Test, typename Expand>
void expand_into_blocks(Module& module, Test test, Expand expand) {
    if (!module.contains(test))
        return;
    Builder builder(module);
    std::vector<BlockId> layout;
    for (BlockId block : module.layout) {
        layout.push_back(block);
        ValueId previous = ValueId::none;
        for (ValueId value = module.blocks[block].first; value != ValueId::none;) {
            if (test(module.values[value])) {
                block = expand(builder, block, std::exchange(previous, ValueId::none), value, layout);
                value = module.blocks[block].first;
            } else {
                previous = std::exchange(value, module.values[value].next);
            }
        }
    }
    module.layout = std::move(layout);
}

/// Calls `emit()` with the builder at the end of each block that returns.
template <typename Emit>
void before_each_return(Builder& builder, Emit emit) {
    for (const BlockId block : builder.module().layout) {
        if (builder.module().blocks[block].terminator.exit == Exit::return_) {
            builder.append_to(block);
            emit();
        }
    }
}

} // namespace d3dspv::vsir
