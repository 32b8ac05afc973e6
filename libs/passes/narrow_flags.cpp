// HLSL's compilers keep a bool as a number wherever it passes through a variable, and compare it with 0 afterwards. A
// driver turns such a phi back into a bool, but takes several rounds of its optimiser to do so.
#include "passes/origin.h"
#include "passes/passes.h"
#include "vsir/rewrite.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// The numbers that stand for true: DXIL's, DXBC's, and the float 1.
constexpr std::array<uint32_t, 3> truths = {1, 0xffffffff, 0x3f800000};

/// The numbers other than 0 that a value may have, with a bit for each of `truths`.
using Truths = uint8_t;
constexpr Truths float_one = 0b100;
constexpr Truths any_number = 0b111;

class FlagNarrowing {
public:
    explicit FlagNarrowing(Module& module) : module_(module), truths_(module.values.size()) {}

    void run() {
        for_each_phi_operand([&](BlockId, ValueId phi, Slice arguments, uint32_t index) {
            note_operand(phi, module_.item(arguments, index));
        });
        if (!follow_phis() || std::ranges::none_of(module_.layout, [&](BlockId block) { return has_flag(block); }))
            return;
        Builder builder(module_);
        for (const BlockId block : module_.layout)
            replace_phis(builder, block);
        for_each_phi_operand([&](BlockId source, ValueId phi, Slice arguments, uint32_t index) {
            if (!truths_.contains(phi)) {
                builder.append_to(source);
                const ValueId condition = condition_of(builder, module_.item(arguments, index));
                module_.list(arguments)[index] = condition;
            }
        });
    }

private:
    template <typename Visit>
    void for_each_phi_operand(Visit visit) {
        for (const BlockId block : module_.layout) {
            for (const EdgeId id : module_.edges_of(block)) {
                const auto [target, arguments] = module_.edges[id];
                for (uint32_t i = 0; i < arguments.count; ++i)
                    visit(block, module_.item(module_.blocks[target].phis, i), arguments, i);
            }
        }
    }

    ValueId arm_of(Component select, uint32_t operand) const { return operand_origin(module_, select, operand).value; }

    Truths truths_of_constant(ValueId value) const {
        const Instruction& constant = module_.values[value];
        if (constant.op != Op::constant || constant.type.bits() != 32)
            return any_number;
        if (constant.immediate == 0)
            return 0;
        const auto truth = std::ranges::find(truths, constant.immediate);
        return truth == truths.end() ? any_number : static_cast<Truths>(1U << (truth - truths.begin()));
    }

    Truths truths_of_select(Component select) const {
        return truths_of_constant(arm_of(select, 1)) | truths_of_constant(arm_of(select, 2));
    }

    void note_operand(ValueId phi, ValueId operand) {
        if (truths_[phi] == any_number)
            return;
        // The other truths are a denormal and a NaN, which a driver need not keep in a select of floats.
        if (module_.type_of(phi) == f32)
            truths_[phi] |= float_one;
        const Component origin = origin_of(module_, {operand, 0});
        const Instruction& source = module_.values[origin.value];
        if (module_.type_of(phi).count() != 1)
            truths_[phi] = any_number;
        else if (source.op == Op::phi)
            links_.push_back({origin.value, phi});
        else if (source.op != Op::select)
            truths_[phi] |= truths_of_constant(origin.value);
        else
            truths_[phi] |= truths_of_select(origin);
    }

    /// Passes the numbers from phi to phi. Each loop can need another sweep, so this gives up after a few.
    bool follow_phis() {
        constexpr uint32_t most_sweeps = 8;
        for (uint32_t sweep = 0; sweep < most_sweeps; ++sweep) {
            bool has_changed = false;
            for (const auto [operand, phi] : links_) {
                const Truths both = truths_[phi] | truths_[operand];
                has_changed |= std::exchange(truths_[phi], both) != both;
            }
            if (!has_changed)
                return true;
        }
        return false;
    }

    bool is_flag(ValueId phi) const { return std::has_single_bit(truths_[phi]); }
    bool has_flag(BlockId block) const {
        return std::ranges::any_of(module_.list(module_.blocks[block].phis), [&](ValueId phi) { return is_flag(phi); });
    }

    /// Each flag becomes a select by a phi of bools. `lower` folds the tests of that select.
    void replace_phis(Builder& builder, BlockId block) {
        const Slice phis = module_.blocks[block].phis;
        for (uint32_t i = 0; i < phis.count; ++i) {
            const ValueId flag = module_.item(phis, i);
            if (!is_flag(flag))
                continue;
            const Type type = module_.type_of(flag);
            const ValueId condition = module_.add_phi(boolean);
            module_.list(phis)[i] = condition;
            const ValueId truth = builder.constant(type, truths[std::countr_zero(truths_[flag])]);
            builder.insert_after(module_.after_phis(block), ValueId::none);
            turn_phi_into_select(builder, flag, condition, truth, builder.constant(type, 0));
        }
    }

    /// The operand of a flag is a constant, a select between constants, or a phi that is always 0.
    ValueId condition_of(Builder& builder, ValueId operand) const {
        const auto is_true = [&](ValueId value) { return known_bits(module_, value).value_or(0) != 0; };
        const Component origin = origin_of(module_, {operand, 0});
        if (module_.values[origin.value].op != Op::select)
            return builder.constant(boolean, is_true(origin.value));
        const ValueId condition = builder.extract(module_.operand(origin.value, 0), origin.index);
        return builder.choose(condition, is_true(arm_of(origin, 1)), is_true(arm_of(origin, 2)));
    }

    struct Link {
        ValueId operand;
        ValueId phi;
    };

    Module& module_;
    /// This covers only the values that the module had before, so the new phis are those that it lacks.
    IdVector<ValueId, Truths> truths_;
    FlatVector<Link> links_;
};

} // namespace

void narrow_flags(Module& module) {
    if (std::ranges::any_of(module.layout, [&](BlockId block) { return module.blocks[block].phis.count != 0; }))
        FlagNarrowing(module).run();
}

} // namespace d3dspv::passes
