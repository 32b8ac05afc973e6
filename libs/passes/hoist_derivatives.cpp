// Direct3D allows the derivative of an input where only some lanes of a quad are active, and Vulkan does not. This pass
// takes such a derivative at the start of the shader, and gives such a sample operation explicit gradients.
#include "passes/divergence.h"
#include "passes/passes.h"
#include "passes/quads.h"
#include "vsir/rewrite.h"

#include <optional>

namespace d3dspv::passes {
namespace {

using namespace vsir;

constexpr uint32_t input_depth = 4;

class Hoister {
public:
    explicit Hoister(Module& module) : module_(module), builder_(module), at_entry_(module) {
        at_entry_.append_to(BlockId::entry);
    }

    void run() {
        const auto is_candidate = [&](ValueId value) { return takes_derivatives(module_, value) && may_hoist(value); };
        if (std::none_of(module_.non_arithmetic.begin(), module_.non_arithmetic.end(), is_candidate))
            return;
        // The analysis is the costly part, and most shaders sample at their inputs only in the entry block.
        std::optional<DivergenceAnalysis> analysis;
        rewrite(builder_, [&](ValueId value) {
            if (builder_.block() == BlockId::entry || !is_candidate(value))
                return value;
            if (!analysis)
                analysis.emplace(module_);
            return analysis->of_block(builder_.block()) == Divergence::uniform ? value : hoist(value);
        });
    }

private:
    /// Whether the operand of a derivative, or the position of a sample or query, can be computed at the entry.
    bool may_hoist(ValueId value) const {
        const Instruction& instruction = module_.values[value];
        if (family_of(instruction.op) == Family::derivative)
            return is_input(module_.operand(value, 0));
        const ValueId coordinates = module_.operand(value, SampleOperand::coordinates);
        if (instruction.op == Op::query_lod || module_.values[coordinates].op != Op::construct)
            return is_input(coordinates);
        // The layer of an array has no gradient, so it may be anything.
        const auto axes = module_.operands(coordinates).first(axis_count_of(value));
        return std::all_of(axes.begin(), axes.end(), [&](ValueId axis) { return is_input(axis); });
    }

    uint32_t axis_count_of(ValueId sample) const {
        return module_.view_of(module_.binding_of(module_.values[sample])).axis_count();
    }

    /// Whether the value is only a rearrangement of inputs and constants, so that it can be computed at the entry.
    bool is_input(ValueId value, uint32_t depth = 0) const {
        const Instruction& instruction = module_.values[value];
        if (value == ValueId::none || instruction.is_constant())
            return true;
        switch (instruction.op) {
        case Op::load_constant:
            // A branch may be all that keeps a descriptor index in range, or away from an invalid descriptor.
            if (module_.operand(value, 0) != ValueId::none)
                return false;
            break;
        case Op::load_input:
        case Op::load_builtin:
        case Op::extract:
        case Op::shuffle:
        case Op::construct:
        case Op::bitcast:
        case Op::fneg:
        case Op::fabs: break;
        default: return false;
        }
        for (const ValueId operand : module_.operands(value)) {
            if (depth == input_depth || !is_input(operand, depth + 1))
                return false;
        }
        return true;
    }

    ValueId repeat_at_entry(ValueId value) {
        const Instruction instruction = module_.values[value];
        if (value == ValueId::none || instruction.is_constant())
            return value;
        std::array<ValueId, 4> operands{};
        for (uint32_t i = 0; i < instruction.operand_count; ++i)
            operands[i] = repeat_at_entry(module_.operand(value, i));
        return at_entry_.reuse_or_emit(instruction.op, instruction.type,
                                       std::span(operands).first(instruction.operand_count), instruction.immediate,
                                       instruction.flags);
    }

    /// Recomputes the coordinates, without the layer, at the entry.
    ValueId hoisted_position(ValueId coordinates, uint32_t axis_count) {
        const uint32_t count = module_.type_of(coordinates).count();
        if (count == axis_count || module_.values[coordinates].op != Op::construct)
            return at_entry_.subvector(repeat_at_entry(coordinates), 0, axis_count);
        std::array<ValueId, 3> axes{};
        for (uint32_t i = 0; i < axis_count; ++i)
            axes[i] = repeat_at_entry(module_.operand(coordinates, i));
        return at_entry_.construct(std::span(axes).first(axis_count));
    }

    void give_gradients(ValueId sample) {
        const ValueId position =
            hoisted_position(module_.operand(sample, SampleOperand::coordinates), axis_count_of(sample));
        const Type type = module_.type_of(position);
        ValueId scale = std::exchange(module_.operands(sample)[SampleOperand::bias], ValueId::none);
        if (scale != ValueId::none)
            scale = builder_.splat(builder_.unary(Op::exp2, scale), type.count());
        for (const auto& [op, index] :
             {std::pair(Op::ddx_coarse, SampleOperand::ddx), {Op::ddy_coarse, SampleOperand::ddy}}) {
            ValueId gradient = at_entry_.reuse_or_emit(op, type, {position});
            if (scale != ValueId::none)
                gradient = builder_.binary(Op::fmul, gradient, scale);
            module_.operands(sample)[index] = gradient;
        }
    }

    ValueId hoist(ValueId value) {
        const Op op = module_.values[value].op;
        const auto lacks = [&](uint32_t index) { return module_.operand(value, index) == ValueId::none; };
        if (op == Op::sample) {
            give_gradients(value);
            return value;
        }
        if (op != Op::query_lod || (lacks(SampleOperand::image) && lacks(SampleOperand::sampler)))
            return repeat_at_entry(value);
        // The query cannot be given gradients, and its descriptor may be valid only under the branch.
        module_.unkept_rules.set(D3DSPV_RULE_DIVERGENT_LEVEL_OF_DETAIL);
        return value;
    }

    Module& module_;
    Builder builder_;
    Builder at_entry_;
};

} // namespace

void hoist_derivatives(Module& module, const Workarounds& workarounds) {
    if (workarounds.hoists_derivatives && module.properties.stage == Stage::pixel && module.layout.size() > 1)
        Hoister(module).run();
}

} // namespace d3dspv::passes
