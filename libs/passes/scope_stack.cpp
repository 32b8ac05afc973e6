#include "passes/scope_stack.h"

#include <algorithm>

namespace d3dspv::passes {

using namespace vsir;

ScopeStack::ScopeStack(Module& module) : module_(module), builder_(module), targets_(module.blocks.size()) {}

void ScopeStack::open(Kind kind, BlockId header, BlockId target, bool owns) {
    const uint32_t index = size32(scopes_);
    Scope scope{kind, owns, owns, header, target, none, none, index, none, none};
    if (!scopes_.empty()) {
        scope.loop = scopes_.back().loop;
        scope.breakable = scopes_.back().breakable;
    }
    if (kind == Kind::loop)
        scope.loop = index;
    if (kind == Kind::loop || kind == Kind::switch_)
        scope.breakable = index;
    if (kind != Kind::selection && target != BlockId::none)
        scope.shadowed = std::exchange(targets_[target].scope, index);
    scopes_.push_back(scope);
}

BlockId ScopeStack::append_block() {
    return module_.layout.emplace_back(module_.add_block());
}

/// Inserts a block on an edge, and returns the edge that leaves that block.
EdgeId ScopeStack::split(EdgeId edge) {
    const BlockId block = append_block();
    return module_.set_jump(block, std::exchange(module_.edges[edge], {block}));
}

/// Returns the scope that leads to a target, if one branch may leave it from here. A loop's continue scope is the next
/// on the stack after the loop's own.
uint32_t ScopeStack::direct_scope(BlockId target) const {
    const Scope& top = scopes_.back();
    const uint32_t continue_scope = top.loop == none ? none : top.loop + 1;
    for (const uint32_t scope : {continue_scope, top.loop, top.breakable, size32(scopes_) - 1}) {
        if (scope != none && scopes_[scope].target == target)
            return scope;
    }
    return none;
}

/// Records an edge to a scope's target. `selector` is ValueId::none if that target is the jump's final destination.
void ScopeStack::arrive(uint32_t scope, EdgeId edge, ValueId selector, uint32_t outermost) {
    Scope& entered = scopes_[scope];
    arrivals_.push_back({edge, selector, std::exchange(entered.last_arrival, size32(arrivals_))});
    entered.outermost = std::min(entered.outermost, outermost);
    entered.lands = entered.lands || selector == ValueId::none;
}

void ScopeStack::route(BlockId source, EdgeId edge) {
    const BlockId target = module_.edges[edge].target;
    const Exit exit = module_.blocks[source].terminator.exit;
    const bool is_own_merge = exit == Exit::switch_ && scopes_.back().target == target;
    const uint32_t scope = is_own_merge ? size32(scopes_) - 1 : direct_scope(target);
    // A case must be a block within its switch, and a jump with a selector needs a block for its stores.
    if (exit == Exit::switch_ ? !is_own_merge : exit == Exit::branch && scope == none) {
        edge = split(edge);
        source = module_.layout.back();
    }
    if (scope == none)
        start_far_jump(source, edge);
    else
        arrive(scope, edge, ValueId::none, scope);
}

void ScopeStack::start_far_jump(BlockId source, EdgeId edge) {
    const auto [block, arguments] = module_.edges[edge];
    Target& target = targets_[block];
    if (target.scope == none)
        fail(Fault::internal, "a jump's target is in no open scope");
    has_used_selector_ = true;
    if (target.first_temp == TempId::none) {
        target.first_temp = TempId{module_.temps.size()};
        for (const ValueId argument : module_.list(arguments))
            module_.temps.add({module_.type_of(argument), true});
    }
    builder_.append_to(source);
    for (uint32_t i = 0; i < arguments.count; ++i)
        builder_.store_temp(TempId{number(target.first_temp) + i}, module_.item(arguments, i));

    const Scope& top = scopes_.back();
    const uint32_t first_stop = top.loop != none && target.scope < top.loop ? top.loop : top.breakable;
    module_.edges[edge] = edge_without_values(module_, scopes_[first_stop].target);
    arrive(first_stop, edge, builder_.uint(number(block)), target.scope);
}

/// Returns an edge whose phi operands are loaded from TEMPs. Lanes that jump further load them but never use them.
Edge ScopeStack::edge_from_temps(BlockId source, BlockId target) {
    const Slice arguments = module_.add_list(module_.blocks[target].phis.count);
    builder_.append_to(source);
    for (uint32_t i = 0; i < arguments.count; ++i) {
        const ValueId loaded = builder_.load_temp(TempId{number(targets_[target].first_temp) + i});
        module_.list(arguments)[i] = loaded;
    }
    return {target, arguments};
}

/// Whether some jump with a selector may end at a scope's target.
bool ScopeStack::is_awaited(uint32_t scope) const {
    const BlockId target = scopes_[scope].target;
    return target != BlockId::none && targets_[target].first_temp != TempId::none;
}

/// Returns the edge that takes lanes with a selector to the end of a scope.
Edge ScopeStack::edge_to(BlockId source, uint32_t scope) {
    const BlockId target = scopes_[scope].target;
    scopes_[scope].lands = scopes_[scope].lands || is_awaited(scope);
    return is_awaited(scope) ? edge_from_temps(source, target) : edge_without_values(module_, target);
}

/// Ends a block by sending its lanes to the next merge on the way to their target.
void ScopeStack::relay(BlockId block, ValueId selector, uint32_t outermost) {
    const uint32_t next = scopes_.back().breakable;
    const bool may_continue = scopes_[next].kind == Kind::loop && is_awaited(next + 1);
    if (may_continue && outermost > next) {
        module_.set_jump(block, edge_from_temps(block, scopes_[next + 1].target));
        return;
    }

    const Edge onward = edge_to(block, next);
    if (!may_continue) {
        arrive(next, module_.set_jump(block, onward), selector, outermost);
        return;
    }
    const Edge back = edge_from_temps(block, scopes_[next + 1].target);
    const ValueId breaks = builder_.compare(Op::ine, selector, builder_.uint(number(back.target)));
    arrive(next, module_.set_branch(block, breaks, onward, back), selector, outermost);
}

void ScopeStack::close() {
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    if (scope.kind != Kind::selection && scope.target != BlockId::none)
        targets_[scope.target].scope = scope.shadowed;

    if (scope.kind == Kind::continue_)
        module_.layout.push_back(scope.target);
    else if (scope.outermost < scopes_.size())
        close_with_test(scope);
    else if (scope.owns_target)
        module_.blocks[scope.header].merge = scope.target;
    else
        close_forwarding(scope);
}

void ScopeStack::close_forwarding(const Scope& scope) {
    // A branch whose edges both break or continue needs no merge.
    if (scope.kind == Kind::selection && scope.last_arrival == none && module_.layout.back() == scope.header)
        return;
    const BlockId merge = append_block();
    module_.blocks[scope.header].merge = merge;
    if (scope.last_arrival == none)
        return;

    Slice arguments;
    if (const Arrival& last = arrivals_[scope.last_arrival]; last.previous == none) {
        arguments = std::exchange(module_.edges[last.edge].arguments, {});
    } else {
        module_.blocks[merge].phis = module_.add_phis_like(module_.blocks[scope.target].phis);
        arguments = module_.copy_list(module_.blocks[merge].phis);
    }
    for (uint32_t i = scope.last_arrival; i != none; i = arrivals_[i].previous)
        module_.edges[arrivals_[i].edge].target = merge;
    route(merge, module_.set_jump(merge, {scope.target, arguments}));
}

void ScopeStack::close_with_test(const Scope& scope) {
    const BlockId merge = append_block();
    module_.blocks[scope.header].merge = merge;
    Slice carried;
    if (scope.owns_target)
        carried = std::exchange(module_.blocks[scope.target].phis, {});
    else if (scope.lands)
        carried = module_.add_phis_like(module_.blocks[scope.target].phis);

    const auto followed_by = [&](Slice list, ValueId last) {
        const Slice longer = module_.copy_list({list.first, carried.count}, 1);
        module_.list(longer).back() = last;
        return longer;
    };
    const ValueId selector = module_.add_phi(u32);
    const ValueId own_number = builder_.uint(number(scope.target));
    module_.blocks[merge].phis = followed_by(carried, selector);
    for (uint32_t i = scope.last_arrival; i != none; i = arrivals_[i].previous) {
        Edge& edge = module_.edges[arrivals_[i].edge];
        edge = {merge, followed_by(edge.arguments,
                                   arrivals_[i].selector == ValueId::none ? own_number : arrivals_[i].selector)};
    }
    if (!scope.lands) {
        relay(merge, selector, scope.outermost);
        return;
    }

    builder_.append_to(merge);
    const ValueId passes = builder_.compare(Op::ine, selector, own_number);
    // This test is the header of a selector_if that is waiting for one.
    if (const uint32_t next = size32(scopes_) - 1; scopes_[next].header == BlockId::none) {
        scopes_[next].header = merge;
        arrive(next, module_.set_branch(merge, passes, edge_to(merge, next), {scope.target}), selector,
               scope.outermost);
        return;
    }
    const BlockId passing = append_block();
    relay(passing, selector, scope.outermost);
    const BlockId landing = scope.owns_target ? scope.target : append_block();
    module_.set_branch(merge, passes, {passing}, {landing});
    module_.blocks[merge].merge = landing;
    if (!scope.owns_target)
        route(landing, module_.set_jump(landing, {scope.target, carried}));
}

} // namespace d3dspv::passes
