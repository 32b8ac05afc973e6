// OpKill may end a lane that its neighbours still need for derivatives, so this pass delays it until the return.
#include "passes/passes.h"
#include "vsir/rewrite.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

ValueId guard_of(Builder& builder, ValueId value) {
    const Module& module = builder.module();
    return (module.values[value].flags & Flags::guarded) ? module.operands(value).back()
                                                         : builder.constant(boolean, true);
}

ValueId defer(Builder& builder, ValueId value, TempId is_discarded) {
    const auto or_discarded = [&](ValueId other) {
        return builder.binary(Op::logical_or, other, builder.load_temp(is_discarded));
    };
    const Op op = builder.module().values[value].op;
    if (op == Op::discard) {
        builder.store_temp(is_discarded, or_discarded(guard_of(builder, value)));
        return ValueId::none;
    }
    if (op == Op::is_helper)
        return or_discarded(builder.emit(Op::is_helper, boolean, {}));
    if (writes_resource(op))
        add_guard(builder, value, builder.unary(Op::logical_not, builder.load_temp(is_discarded)));
    return value;
}

void kill_before_return(Builder& builder, TempId is_discarded, std::vector<BlockId>& layout) {
    Module& module = builder.module();
    const BlockId killing = layout.emplace_back(module.add_block());
    const BlockId returning = layout.emplace_back(module.add_block());
    module.blocks[killing].terminator.exit = Exit::kill;
    module.set_return(returning);
    module.set_branch(builder.block(), builder.load_temp(is_discarded), {killing}, {returning});
    if (module.form == Form::structured)
        module.blocks[builder.block()].merge = returning;
}

} // namespace

void defer_discard(Module& module, const Target& target) {
    const auto discards = [](const Instruction& instruction) { return instruction.op == Op::discard; };
    if (module.properties.stage != Stage::pixel || target.can_demote() || !module.contains(discards))
        return;
    const TempId is_discarded = module.temps.add({boolean});
    Builder builder(module);
    rewrite(builder, [&](ValueId value) { return defer(builder, value, is_discarded); });
    std::vector<BlockId> layout;
    for (const BlockId block : module.layout) {
        layout.push_back(block);
        builder.append_to(block);
        if (module.blocks[block].terminator.exit == Exit::return_)
            kill_before_return(builder, is_discarded, layout);
    }
    module.layout = std::move(layout);
    builder.insert_after(BlockId::entry, ValueId::none);
    builder.store_temp(is_discarded, builder.constant(boolean, false));
}

} // namespace d3dspv::passes
