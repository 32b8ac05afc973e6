// A value is stored right after its definition, and loaded once in each block that needs it. Array indices and
// descriptor indices are ordinary operands, so they need no special handling.
#include "passes/passes.h"
#include "vsir/builder.h"
#include "vsir/flow_graph.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// `is_visible(home, user)` says whether a block may use the values of a block directly.
template <typename IsVisible>
class Materialiser {
public:
    Materialiser(Module& module, IsVisible is_visible)
        : module_(module), is_visible_(is_visible), homes_(module.values.size()) {}

    void run() {
        for (const BlockId block : module_.layout) {
            for (const ValueId phi : module_.list(module_.blocks[block].phis))
                homes_[phi] = module_.after_phis(block);
            for (const ValueId value : module_.instructions(block))
                homes_[value] = block;
        }
        for (const BlockId block : module_.layout)
            rewrite_uses(block);
        store_definitions();
    }

private:
    enum class FactsId : uint32_t { none = 0xffffffff };

    struct Facts {
        ValueId value;
        TempId temp;
        /// The latest load of the TEMP.
        BlockId loaded_in = BlockId::none;
        ValueId loaded = ValueId::none;
    };

    void rewrite_uses(BlockId block) {
        builder_.insert_after(block, ValueId::none);
        for (const ValueId value : module_.instructions(block)) {
            rewrite_list(Module::operand_slice(module_.values[value]), block);
            builder_.continue_after(block, value);
        }
        if (ValueId& condition = module_.blocks[block].terminator.condition; needs_temp(condition, block))
            condition = loaded(condition);
        for (const EdgeId edge : module_.edges_of(block))
            rewrite_list(module_.edges[edge].arguments, block);
    }

    void rewrite_list(Slice uses, BlockId user) {
        for (uint32_t i = 0; i < uses.count; ++i) {
            if (const ValueId value = module_.item(uses, i); needs_temp(value, user))
                module_.list(uses)[i] = loaded(value);
        }
    }

    /// Visibility is tested first because it nearly always holds, so the processor can predict it.
    bool needs_temp(ValueId value, BlockId user) const {
        if (is_visible_(homes_[value], user))
            return false;
        const Op op = module_.values[value].op;
        return op == Op::phi || family_of(op) != Family::value;
    }

    /// Returns a load of the value's TEMP in the builder's block.
    [[gnu::noinline]] ValueId loaded(ValueId value) {
        // Most modules need no TEMP, so the table is made for the first one.
        facts_ids_.resize(homes_.size(), FactsId::none);
        if (facts_ids_[value] == FactsId::none)
            facts_ids_[value] = facts_.add({value, module_.temps.add({module_.type_of(value), true})});
        Facts& facts = facts_[facts_ids_[value]];
        if (std::exchange(facts.loaded_in, builder_.block()) != builder_.block())
            facts.loaded = builder_.load_temp(facts.temp);
        return facts.loaded;
    }

    void store_definitions() {
        for (const Facts& facts : facts_) {
            const ValueId value = facts.value;
            builder_.insert_after(homes_[value], module_.values[value].op == Op::phi ? ValueId::none : value);
            builder_.store_temp(facts.temp, value);
        }
    }

    Module& module_;
    IsVisible is_visible_;
    Builder builder_{module_};
    /// The block in which each value can first be stored. It is the entry for a constant.
    IdVector<ValueId, BlockId> homes_;
    IdVector<ValueId, FactsId> facts_ids_;
    IdVector<FactsId, Facts> facts_;
};

} // namespace

void materialise(Module& module, Extent extent) {
    if (extent == Extent::all) {
        Materialiser(module, [](BlockId home, BlockId user) { return home == user; }).run();
        return;
    }
    const FlowGraph graph(module);
    Materialiser(module, [&](BlockId home, BlockId user) {
        return !graph.is_reachable(user) || graph.dominates(home, user);
    }).run();
}

void materialise_beyond_entry(Module& module) {
    Materialiser(module, [](BlockId home, BlockId user) { return home == user || home == BlockId::entry; }).run();
}

} // namespace d3dspv::passes
