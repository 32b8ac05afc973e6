// A value is stored right after its definition, and loaded once in each block that needs it. Array indices and
// descriptor indices are ordinary operands, so they need no care of their own.
#include "passes/passes.h"
#include "vsir/builder.h"
#include "vsir/flow_graph.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

class Materialiser {
public:
    Materialiser(Module& module, Extent extent)
        : module_(module), extent_(extent), graph_(module), facts_(module.values.size()) {}

    void run() {
        for (const BlockId block : module_.layout) {
            for (const ValueId phi : module_.list(module_.blocks[block].phis))
                facts_[phi].home = module_.after_phis(block);
            for (const ValueId value : module_.instructions(block))
                facts_[value].home = block;
        }
        for (const BlockId block : module_.layout)
            rewrite_uses(block);
        store_definitions();
    }

private:
    struct Facts {
        /// Where the value can first be stored. Constants have no home.
        BlockId home = BlockId::none;
        TempId temp = TempId::none;
        /// The latest load of the TEMP.
        BlockId loaded_in = BlockId::none;
        ValueId loaded = ValueId::none;
    };

    void rewrite_uses(BlockId block) {
        builder_.insert_after(block, ValueId::none);
        for (const ValueId value : module_.instructions(block)) {
            rewrite_list(Module::operand_slice(module_.values[value]));
            builder_.continue_after(block, value);
        }
        const ValueId condition = available(module_.blocks[block].terminator.condition);
        module_.blocks[block].terminator.condition = condition;
        for (const EdgeId edge : module_.edges_of(block))
            rewrite_list(module_.edges[edge].arguments);
    }

    void rewrite_list(Slice uses) {
        for (uint32_t i = 0; i < uses.count; ++i) {
            const ValueId value = available(module_.item(uses, i));
            module_.list(uses)[i] = value;
        }
    }

    bool needs_temp(ValueId value, BlockId user) const {
        const BlockId home = facts_[value].home;
        if (home == BlockId::none || home == user)
            return false;
        return extent_ == Extent::all || (graph_.is_reachable(user) && !graph_.dominates(home, user));
    }

    /// The value itself, or a load of it at the builder's place.
    ValueId available(ValueId value) {
        if (!needs_temp(value, builder_.block()))
            return value;
        Facts& facts = facts_[value];
        if (facts.temp == TempId::none)
            facts.temp = module_.temps.add({module_.type_of(value), true});
        if (std::exchange(facts.loaded_in, builder_.block()) != builder_.block())
            facts.loaded = builder_.load_temp(facts.temp);
        return facts.loaded;
    }

    void store_definitions() {
        for (const ValueId value : facts_.ids()) {
            if (const Facts& facts = facts_[value]; facts.temp != TempId::none) {
                builder_.insert_after(facts.home, module_.values[value].op == Op::phi ? ValueId::none : value);
                builder_.store_temp(facts.temp, value);
            }
        }
    }

    Module& module_;
    Extent extent_;
    FlowGraph graph_;
    Builder builder_{module_};
    IdVector<ValueId, Facts> facts_;
};

} // namespace

void materialise(Module& module, Extent extent) {
    Materialiser(module, extent).run();
}

} // namespace d3dspv::passes
