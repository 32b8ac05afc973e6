#pragma once

#include "vsir/builder.h"

namespace d3dspv::passes {

/// Tracks the constructs that are open while a structured layout is built, and routes the jumps out of them.
///
/// A jump that SPIR-V cannot make in one step breaks from the innermost switch or loop, and passes the number of its
/// target as a value called the selector. Each merge on the way has a phi for the selector, and either continues to its
/// own target or goes on outward. The jump's phi operands are kept in TEMPs meanwhile.
class ScopeStack {
public:
    /// A `selector_if` skips the target of the scope inside it. It has no header until that scope closes.
    enum class Kind : uint8_t { selection, selector_if, switch_, loop, continue_ };

    explicit ScopeStack(vsir::Module& module);

    /// Opens a scope whose exit leads to `target`. If the scope `owns` the target, that is placed right after the scope
    /// and can be its merge. Otherwise the merge is a new block that jumps to the target.
    void open(Kind kind, vsir::BlockId header, vsir::BlockId target, bool owns);
    /// Appends the innermost scope's merge to the layout, unless that is its target.
    void close();

    /// Routes an edge of the layout's last block, or of the innermost scope's header, to an open scope's target.
    void route(vsir::BlockId source, vsir::EdgeId edge);

    bool has_used_selector() const { return has_used_selector_; }

private:
    static constexpr uint32_t none = 0xffffffff;

    struct Scope {
        Kind kind;
        bool owns_target;
        /// Whether the scope's own target is the final destination of some jump that arrives.
        bool lands;
        vsir::BlockId header;
        vsir::BlockId target;
        /// The stack positions of the innermost loop, and of the innermost loop or switch. Either may be this scope.
        uint32_t loop;
        uint32_t breakable;
        /// The outermost scope whose target is the destination of a jump that arrives.
        uint32_t outermost;
        /// What Target::scope was before this scope opened.
        uint32_t shadowed;
        /// The head of a list in arrivals_.
        uint32_t last_arrival;
    };

    struct Arrival {
        vsir::EdgeId edge;
        vsir::ValueId selector;
        uint32_t previous;
    };

    struct Target {
        /// The innermost scope with this target that can be left from any depth.
        uint32_t scope = none;
        /// The first TEMP for the target's phis. It is set once a jump to the target has used the selector.
        vsir::TempId first_temp = vsir::TempId::none;
    };

    uint32_t direct_scope(vsir::BlockId target) const;
    void arrive(uint32_t scope, vsir::EdgeId edge, vsir::ValueId selector, uint32_t outermost);
    vsir::BlockId append_block();
    vsir::EdgeId split(vsir::EdgeId edge);
    void start_far_jump(vsir::BlockId source, vsir::EdgeId edge);
    bool is_awaited(uint32_t scope) const;
    vsir::Edge edge_to(vsir::BlockId source, uint32_t scope);
    void relay(vsir::BlockId block, vsir::ValueId selector, uint32_t outermost);
    vsir::Edge edge_from_temps(vsir::BlockId source, vsir::BlockId target);

    void close_forwarding(const Scope& scope);
    void close_with_test(const Scope& scope);

    vsir::Module& module_;
    vsir::Builder builder_;
    std::vector<Scope> scopes_;
    std::vector<Arrival> arrivals_;
    IdVector<vsir::BlockId, Target> targets_;
    bool has_used_selector_ = false;
};

} // namespace d3dspv::passes
