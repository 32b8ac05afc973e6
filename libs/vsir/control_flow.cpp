#include "vsir/control_flow.h"

#include <algorithm>

namespace d3dspv::vsir {

ControlFlow::ControlFlow(Builder& builder, RegisterFile& registers)
    : builder_(builder), module_(builder.module()), registers_(registers) {
    start_block(module_.add_block(), false);
}

void ControlFlow::start_block(BlockId block, bool is_dominated) {
    module_.layout.push_back(block);
    if (is_dominated)
        builder_.continue_in(block);
    else
        builder_.append_to(block);
    is_reachable_ = true;
}

ControlFlow::Construct& ControlFlow::open(Kind kind, BlockId header, std::span<const Slot> written) {
    const BlockId merge = module_.add_block();
    module_.blocks[header].merge = merge;
    return open_.emplace_back(Construct{kind, header, merge, written, registers_.save(written)});
}

ControlFlow::Construct& ControlFlow::innermost(std::initializer_list<Kind> kinds, const char* otherwise) {
    if (open_.empty() || std::find(kinds.begin(), kinds.end(), open_.back().kind) == kinds.end())
        malformed("{}", otherwise);
    return open_.back();
}

ControlFlow::Construct& ControlFlow::enclosing(std::initializer_list<Kind> kinds, const char* otherwise) {
    for (auto construct = open_.rbegin(); construct != open_.rend(); ++construct) {
        if (std::find(kinds.begin(), kinds.end(), construct->kind) != kinds.end())
            return *construct;
        if (construct->kind == Kind::call)
            break;
    }
    malformed("{}", otherwise);
}

void ControlFlow::close() {
    Construct& construct = open_.back();
    start_block(construct.merge, false);
    is_reachable_ = !construct.exits.empty();
    registers_.meet(construct.merge, construct.written, std::move(construct.exits));
    open_.pop_back();
}

void ControlFlow::branch(ValueId condition, bool sense, BlockId taken, BlockId other, BlockId merge) {
    module_.set_branch(builder_.block(), condition, {sense ? taken : other}, {sense ? other : taken});
    module_.blocks[builder_.block()].merge = merge;
}

/// Emits a jump, and records it in `edges` with the current contents of the slots that the construct writes.
void ControlFlow::jump_to(BlockId target, const Construct& construct, std::vector<Incoming>& edges, ValueId condition,
                          bool sense) {
    if (!is_reachable_)
        return;
    edges.push_back({builder_.block(), sense ? 0U : 1U, registers_.save(construct.written)});
    if (condition == ValueId::none) {
        module_.set_jump(builder_.block(), {target});
        is_reachable_ = false;
    } else {
        const BlockId next = module_.add_block();
        branch(condition, sense, target, next, next);
        start_block(next, true);
    }
}

void ControlFlow::begin_if(ValueId condition, bool sense, std::span<const Slot> written) {
    Construct& construct = open(Kind::if_, builder_.block(), written);
    construct.other_edge = sense ? 1 : 0;
    const BlockId arm = module_.add_block();
    branch(condition, sense, arm, construct.merge, construct.merge);
    start_block(arm, true);
}

void ControlFlow::begin_else() {
    Construct& construct = innermost({Kind::if_}, "there is no matching if");
    jump_to(construct.merge, construct, construct.exits);
    construct.kind = Kind::else_;
    const BlockId arm = module_.add_block();
    module_.edges[module_.edges_of(construct.header)[construct.other_edge]].target = arm;
    registers_.restore(construct.written, construct.at_start);
    start_block(arm, false);
}

void ControlFlow::end_if() {
    Construct& construct = innermost({Kind::if_, Kind::else_}, "there is no matching if");
    jump_to(construct.merge, construct, construct.exits);
    if (construct.kind == Kind::if_)
        construct.exits.push_back({construct.header, construct.other_edge, construct.at_start});
    close();
}

void ControlFlow::begin_loop(std::span<const Slot> written) {
    const BlockId before = builder_.block();
    const BlockId header = module_.layout.emplace_back(module_.add_block());
    const BlockId body = module_.add_block();
    const BlockId continue_target = module_.add_block();
    Construct& construct = open(Kind::loop, header, written);
    construct.header_meeting = registers_.begin_loop(header, written, {before, 0, construct.at_start});
    module_.set_jump(before, {header});
    module_.set_jump(header, {body});
    module_.set_jump(continue_target, {header});
    module_.blocks[header].continue_target = continue_target;
    start_block(body, true);
}

void ControlFlow::end_loop() {
    Construct& construct = innermost({Kind::loop}, "there is no matching loop");
    const BlockId continue_target = module_.blocks[construct.header].continue_target;
    jump_to(continue_target, construct, construct.repeats);
    module_.layout.push_back(continue_target);
    // If nothing continues, the back edge still needs operands.
    registers_.restore(construct.written, construct.at_start);
    registers_.meet(continue_target, construct.written, std::move(construct.repeats));
    registers_.end_loop(construct.header_meeting, {continue_target, 0, registers_.save(construct.written)});
    close();
}

void ControlFlow::begin_switch(ValueId selector, std::span<const Slot> written) {
    Construct& construct = open(Kind::switch_, builder_.block(), written);
    construct.selector = selector;
    construct.targets.push_back({construct.merge});
    is_reachable_ = false;
}

void ControlFlow::begin_case(std::optional<uint32_t> label, bool follows_case) {
    Construct& construct = innermost({Kind::switch_}, "it is not directly inside a switch");
    if (!follows_case) {
        const BlockId block = module_.add_block();
        construct.current_target = size32(construct.targets);
        construct.targets.push_back({block});
        std::vector<Incoming> edges = {{construct.header, construct.current_target, construct.at_start}};
        // Lanes that fall through must reconverge with those of the next case, which OpSwitch does not promise.
        is_structured_ = is_structured_ && !is_reachable_;
        jump_to(block, construct, edges);
        start_block(block, false);
        construct.current_meeting = registers_.meet(block, construct.written, std::move(edges));
    }
    if (label) {
        construct.cases.push_back({*label, construct.current_target});
        return;
    }

    // The default's edge comes first, and the labels that share its block move with it.
    if (construct.targets[0].target != construct.merge)
        malformed("the switch has two defaults");
    construct.targets[0] = construct.targets.back();
    construct.targets.pop_back();
    for (auto shared = construct.cases.rbegin();
         shared != construct.cases.rend() && shared->edge == construct.current_target; ++shared)
        shared->edge = 0;
    construct.current_target = 0;
    registers_.first_edge(construct.current_meeting).edge = 0;
}

void ControlFlow::end_switch() {
    Construct& construct = innermost({Kind::switch_}, "there is no matching switch");
    jump_to(construct.merge, construct, construct.exits);
    if (construct.targets[0].target == construct.merge)
        construct.exits.push_back({construct.header, 0, construct.at_start});
    sort_cases(construct.cases);
    module_.set_switch(construct.header, construct.selector, construct.targets, construct.cases);
    close();
}

void ControlFlow::begin_call(std::span<const Slot> written) {
    limits::call_depth.check(++call_depth_);
    open_.push_back({Kind::call, builder_.block(), BlockId::none, written});
}

void ControlFlow::end_call() {
    Construct& construct = innermost({Kind::call}, "a subroutine or phase ends inside an if, a loop or a switch");
    --call_depth_;
    if (construct.merge == BlockId::none) {
        open_.pop_back();
        return;
    }
    jump_to(construct.merge, construct, construct.exits);
    close();
}

void ControlFlow::return_from_call(ValueId condition, bool sense) {
    Construct& construct = enclosing({Kind::call}, "it is outside any subroutine");
    if (construct.merge == BlockId::none)
        construct.merge = module_.add_block();
    is_structured_ = false;
    jump_to(construct.merge, construct, construct.exits, condition, sense);
}

void ControlFlow::leave(ValueId condition, bool sense) {
    Construct& construct = enclosing({Kind::loop, Kind::switch_}, "it is outside any loop or switch");
    jump_to(construct.merge, construct, construct.exits, condition, sense);
}

void ControlFlow::repeat(ValueId condition, bool sense) {
    Construct& construct = enclosing({Kind::loop}, "it is outside any loop");
    jump_to(module_.blocks[construct.header].continue_target, construct, construct.repeats, condition, sense);
}

void ControlFlow::end_shader() {
    module_.set_return(builder_.block());
    is_reachable_ = false;
}

void ControlFlow::finish() {
    registers_.finish();
    module_.form = Form::structured;
    if (!is_structured_)
        module_.forget_structure();
}

} // namespace d3dspv::vsir
