#include "vsir/validator.h"

#include "base/bytes.h"
#include "vsir/rays.h"

#include <algorithm>

namespace d3dspv::vsir {
namespace {

/// Checks blocks, edges, and that definitions dominate their uses.
class FlowValidator {
public:
    explicit FlowValidator(const Module& module)
        : module_(module), places_(module.values.size()), listed_(module.blocks.size()),
          last_source_(module.blocks.size(), BlockId::none) {}

    void run() {
        if (module_.layout.empty() || module_.layout[0] != BlockId::entry)
            malformed("the layout does not start with the entry block");
        if (module_.blocks[BlockId::entry].phis.count)
            malformed("the entry block has phis");
        check_copies();
        for_each_block([&](BlockId block) { record_definitions(block); });
        for_each_block([&](BlockId block) { check_terminator(block); });
        const FlowGraph graph(module_);
        for_each_block([&](BlockId block) { check_uses(graph, block); });
        if (module_.form == Form::structured)
            validate_structure(module_, graph);
    }

private:
    struct Place {
        BlockId block = BlockId::none;
        /// The position within the block. All phis have the position 0.
        uint32_t index = 0;
    };

    template <typename Check>
    void for_each_block(Check check) {
        for (size_t i = 0; i < module_.layout.size(); ++i) {
            try {
                check(module_.layout[i]);
            } catch (Error& error) {
                error.add_place(formatted("block b{}", i));
                throw;
            }
        }
    }

    /// This runs first, because other checks follow chains of copies and would not end on a cycle.
    void check_copies() const {
        IdVector<ValueId, ValueId> reached_from(module_.values.size());
        for (const ValueId start : module_.values.ids()) {
            ValueId value = start;
            for (; module_.values[value].op == Op::copy && reached_from[value] == ValueId::none;
                 value = module_.operand(value, 0)) {
                if (module_.values[value].operand_count != 1)
                    malformed("a copy must have one operand and no guard");
                reached_from[value] = start;
            }
            if (module_.values[value].op == Op::copy && reached_from[value] == start)
                malformed("a copy leads back to itself");
        }
    }

    void record_definitions(BlockId block) {
        if (std::exchange(listed_[block], true))
            malformed("it is in the layout twice");
        const auto record = [&](ValueId value, uint32_t index) {
            const Op op = module_.values[value].op;
            if (places_[value].block != BlockId::none || (index == 0 ? op != Op::phi : family_of(op) == Family::value))
                malformed("{} is out of place", info(op).name);
            places_[value] = {block, index};
            validate_instruction(module_, value);
        };
        for (const ValueId phi : module_.list(module_.blocks[block].phis))
            record(phi, 0);
        uint32_t index = 0;
        ValueId last = ValueId::none;
        for (const ValueId value : module_.instructions(block))
            record(last = value, ++index);
        for (const ValueId value : module_.instructions(block)) {
            if (has_trait(module_.values[value].op, traits::ends_shader) &&
                (value != last || module_.edges_of(block).count != 0))
                malformed("code follows {}", info(module_.values[value].op).name);
        }
        if (last != module_.blocks[block].last)
            malformed("its last instruction is recorded wrongly");
    }

    void check_terminator(BlockId block) {
        const Terminator& terminator = module_.blocks[block].terminator;
        const Type condition = module_.type_of(terminator.condition);
        if (terminator.exit == Exit::branch && condition != boolean)
            malformed("a branch needs a bool");
        if (terminator.exit == Exit::kill && module_.properties.stage != Stage::pixel)
            malformed("only a pixel shader can kill");
        if (terminator.exit == Exit::switch_)
            check_cases(terminator, condition);
        if (module_.form == Form::unstructured &&
            (module_.blocks[block].merge != BlockId::none || module_.blocks[block].is_loop_header()))
            malformed("an unstructured module has no merges");
        for (const EdgeId edge : terminator.edges)
            check_edge(block, module_.edges[edge]);
    }

    void check_cases(const Terminator& terminator, Type selector) const {
        if (selector != u32 && selector != u64)
            malformed("a switch needs a u32 or a u64");
        std::vector<SwitchCase> sorted;
        std::vector<uint8_t> has_label(terminator.edges.count);
        for (const SwitchCase& label : module_.cases(terminator)) {
            if (label.edge >= terminator.edges.count || label.label > low_bits(selector.bits()))
                malformed("case {} is out of range", label.label);
            sorted.push_back(label);
            has_label[label.edge] = true;
        }
        sort_cases(sorted);
        if (std::find(has_label.begin() + 1, has_label.end(), false) != has_label.end())
            malformed("an edge of the switch has no case");
    }

    void check_edge(BlockId block, const Edge& edge) {
        if (!listed_.contains(edge.target) || !listed_[edge.target] || edge.target == BlockId::entry)
            malformed("an edge goes to the entry block or out of the layout");
        if (std::exchange(last_source_[edge.target], block) == block)
            malformed("two edges have the same target");
        const Slice phis = module_.blocks[edge.target].phis;
        if (edge.arguments.count != phis.count)
            malformed("an edge has {} operands for {} phis", edge.arguments.count, phis.count);
        for (uint32_t i = 0; i < phis.count; ++i) {
            if (module_.type_of(module_.item(edge.arguments, i)) != module_.type_of(module_.item(phis, i)))
                malformed("operand {} of an edge is not of its phi's type", i);
        }
    }

    void check_uses(const FlowGraph& graph, BlockId block) const {
        const auto check_use = [&](ValueId value, uint32_t index) {
            const Op op = module_.values[value].op;
            if (value == ValueId::none || module_.values[value].is_constant() || op == Op::undefined)
                return;
            const Place place = places_[value];
            const bool is_available =
                place.block != BlockId::none &&
                (place.block == block ? place.index < index
                                      : !graph.is_reachable(block) || graph.dominates(place.block, block));
            if (!is_available)
                malformed("a result of {} is used where its definition does not dominate", info(op).name);
        };
        for (const ValueId value : module_.instructions(block)) {
            for (const ValueId operand : module_.operands(value))
                check_use(operand, places_[value].index);
        }
        constexpr uint32_t block_end = 0xffffffff;
        check_use(module_.blocks[block].terminator.condition, block_end);
        for (const EdgeId edge : module_.edges_of(block)) {
            for (const ValueId argument : module_.list(module_.edges[edge].arguments))
                check_use(argument, block_end);
        }
    }

    const Module& module_;
    IdVector<ValueId, Place> places_;
    IdVector<BlockId, uint8_t> listed_;
    IdVector<BlockId, BlockId> last_source_;
};

void validate_non_arithmetic(const Module& module) {
    IdVector<ValueId, uint8_t> is_listed(module.values.size());
    for (const ValueId value : module.non_arithmetic) {
        if (std::exchange(is_listed[value], true))
            malformed("%{} is listed twice among the non-arithmetic instructions", number(value));
    }
    for (const ValueId value : module.values.ids()) {
        if (module.values[value].is_non_arithmetic() && !is_listed[value])
            malformed("%{} is missing from the list of non-arithmetic instructions", number(value));
    }
}

} // namespace

void validate(const Module& module) {
    validate_declarations(module);
    validate_level(module);
    FlowValidator(module).run();
    validate_non_arithmetic(module);
}

} // namespace d3dspv::vsir
