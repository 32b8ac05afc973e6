#include "passes/passes.h"
#include "vsir/builder.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

constexpr uint32_t max_switch_cases = 16383;

bool must_lower(const Module& module, const Terminator& terminator) {
    // Drivers are seldom tested with 64-bit selectors.
    return terminator.cases.count > max_switch_cases || module.type_of(terminator.condition) != u32;
}

/// Replaces a switch with a series of branches. Each target gets one branch, however many labels it has, so that its
/// lanes arrive together. The edges keep their phi operands.
void build_ladder(Builder& builder, BlockId block, std::vector<BlockId>& layout) {
    Module& module = builder.module();
    const Terminator original = module.blocks[block].terminator;
    const Type type = module.type_of(original.condition);
    const Edge fallback = module.edges[original.edges[0]];
    if (original.edges.count == 1) {
        module.set_jump(block, fallback);
        module.blocks[block].terminator.loop_hint = original.loop_hint;
        return;
    }

    std::vector<std::vector<uint64_t>> labels(original.edges.count);
    for (const SwitchCase& label : module.cases(original))
        labels[label.edge].push_back(label.label);
    for (uint32_t i = 1; i < original.edges.count; ++i) {
        builder.append_to(block);
        ValueId matches = ValueId::none;
        for (const uint64_t label : labels[i]) {
            const ValueId is_equal = builder.compare(Op::ieq, original.condition, builder.constant(type, label));
            matches = matches == ValueId::none ? is_equal : builder.binary(Op::logical_or, matches, is_equal);
        }
        const bool is_last = i + 1 == original.edges.count;
        const Edge otherwise = is_last ? fallback : Edge{layout.emplace_back(module.add_block())};
        module.set_branch(block, matches, module.edges[original.edges[i]], otherwise);
        module.blocks[block].terminator.hint = original.hint;
        module.blocks[block].terminator.loop_hint = original.loop_hint;
        block = otherwise.target;
    }
}

} // namespace

void lower_switches(Module& module, Extent extent) {
    const auto is_chosen = [&](BlockId block) {
        const Terminator& terminator = module.blocks[block].terminator;
        return terminator.exit == Exit::switch_ && (extent == Extent::all || must_lower(module, terminator));
    };
    if (std::none_of(module.layout.begin(), module.layout.end(), is_chosen))
        return;

    Builder builder(module);
    std::vector<BlockId> layout;
    for (const BlockId block : module.layout) {
        layout.push_back(block);
        if (is_chosen(block))
            build_ladder(builder, block, layout);
    }
    module.layout = std::move(layout);
    module.forget_structure();
}

} // namespace d3dspv::passes
