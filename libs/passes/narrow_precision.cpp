// Computes the operations of minimum precision in halves. Values stay floats everywhere else, such as in memory and
// phis.
#include "passes/origin.h"
#include "passes/passes.h"
#include "vsir/rewrite.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// The others have a rule or a sequence that needs 32 bits, or gain nothing.
bool has_half_form(Op op) {
    switch (op) {
    case Op::fadd:
    case Op::fsub:
    case Op::fmul:
    case Op::fdiv:
    case Op::fma:
    case Op::dot:
    case Op::fneg:
    case Op::fabs:
    case Op::fmin:
    case Op::fmax:
    case Op::fclamp:
    case Op::sqrt:
    case Op::rsqrt:
    case Op::select: return true;
    default: return false;
    }
}

/// DXBC's source modifiers have no precision of their own.
bool is_modifier(Op op) {
    return op == Op::fneg || op == Op::fabs;
}

bool can_narrow(const Instruction& instruction) {
    return (instruction.flags & Flags::relaxed) && has_half_form(instruction.op) &&
           instruction.type.scalar() == Scalar::f32;
}

/// Groups the operations that feed each other. A GPU can compute two halves at once, but each value that enters or
/// leaves a group costs a conversion, so only a group with few of those gains.
class HalfGroups {
public:
    explicit HalfGroups(const Module& module) : module_(module), members_(module.values.size()) {
        for (const BlockId block : module.layout) {
            for (const ValueId value : module.instructions(block))
                visit(value);
            for (const EdgeId edge : module.edges_of(block)) {
                for (const ValueId argument : module.list(module.edges[edge].arguments))
                    note_use(argument, ValueId::none);
            }
        }
    }

    bool gains(ValueId value) {
        constexpr uint32_t operations_per_conversion = 3;
        const Member& group = members_[leader_of(value)];
        return group.operations >= operations_per_conversion * group.conversions;
    }

private:
    /// The counts are in components, and are kept by the group's leader.
    struct Member {
        ValueId leader = ValueId::none;
        uint32_t operations = 0;
        uint32_t conversions = 0;
        /// Which components are converted already, as a mask.
        uint32_t converted = 0;
    };

    ValueId leader_of(ValueId value) {
        while (members_[value].leader != ValueId::none) {
            const ValueId leader = members_[value].leader;
            if (members_[leader].leader != ValueId::none)
                members_[value].leader = members_[leader].leader;
            value = leader;
        }
        return value;
    }

    void join(ValueId first, ValueId second) {
        const auto [kept, joined] = std::pair(leader_of(first), leader_of(second));
        if (kept == joined)
            return;
        members_[kept].operations += members_[joined].operations;
        members_[kept].conversions += members_[joined].conversions;
        members_[joined].leader = kept;
    }

    void visit(ValueId value) {
        const Instruction& instruction = module_.values[value];
        const bool is_member = can_narrow(instruction);
        if (is_member)
            members_[value].operations += instruction.type.count();
        else if (instruction.op == Op::copy ||
                 (has_trait(instruction.op, traits::moves_bits) && instruction.op != Op::select) ||
                 is_modifier(instruction.op))
            return;
        for (const ValueId operand : module_.operands(value))
            note_use(operand, is_member ? value : ValueId::none);
    }

    /// `user` is ValueId::none if it needs a float.
    void note_use(ValueId used, ValueId user) {
        if (is_modifier(module_.values[used].op) && !can_narrow(module_.values[used]))
            used = module_.operand(used, 0);
        for (uint32_t i = 0; i < module_.type_of(used).count() && module_.type_of(used).is_float(); ++i) {
            const auto [source, component] = origin_of(module_, {used, i});
            const bool is_half = can_narrow(module_.values[source]);
            if (is_half && user != ValueId::none) {
                join(source, user);
            } else if ((is_half || user != ValueId::none) && !module_.values[source].is_constant() &&
                       !(std::exchange(members_[source].converted, members_[source].converted | 1U << component) >>
                             component &
                         1)) {
                ++members_[leader_of(is_half ? source : user)].conversions;
            }
        }
    }

    const Module& module_;
    IdVector<ValueId, Member> members_;
};

/// Returns the halves that all the components of a float were converted from, or ValueId::none.
ValueId find_halves(Builder& builder, ValueId value) {
    const Module& module = builder.module();
    Components halves;
    for (uint32_t i = 0; i < module.type_of(value).count(); ++i) {
        const Component origin = origin_of(module, {value, i});
        if (module.values[origin.value].op != Op::fresize ||
            module.type_of(module.operand(origin.value, 0)).bits() != 16)
            return ValueId::none;
        halves.add({module.operand(origin.value, 0), origin.index});
    }
    return builder.gather_components(std::span(halves.items).first(halves.count));
}

ValueId to_halves(Builder& builder, ValueId value) {
    const Module& module = builder.module();
    value = module.resolve(value);
    const Instruction source = module.values[value];
    if (!source.type.is_float())
        return value;
    const bool is_modified = is_modifier(source.op);
    if (const ValueId halves = find_halves(builder, is_modified ? module.operand(value, 0) : value);
        halves != ValueId::none)
        return is_modified ? builder.unary(source.op, halves) : halves;
    return builder.reuse_or_emit(Op::fresize, source.type.with_scalar(Scalar::f16), {value}, 0, Flags::relaxed);
}

} // namespace

void narrow_precision(Module& module, const Options& options) {
    module.properties.declares_relaxed_precision = options.minimum_precision == MinimumPrecision::relaxed;
    if (options.minimum_precision != MinimumPrecision::halves || !options.target.allows(D3DSPV_FEATURE_FLOAT16) ||
        std::none_of(module.values.begin(), module.values.end(), can_narrow))
        return;
    HalfGroups groups(module);
    Builder builder(module);
    rewrite(builder, [&](ValueId value) {
        const Instruction wide = module.values[value];
        if (!can_narrow(wide) || !groups.gains(value))
            return value;
        std::array<ValueId, 3> operands{};
        for (uint32_t i = 0; i < wide.operand_count; ++i)
            operands[i] = to_halves(builder, module.operand(value, i));
        const ValueId narrow =
            builder.emit(wide.op, wide.type.with_scalar(Scalar::f16), std::span(operands).first(wide.operand_count), 0,
                         wide.flags & Flags::precise);
        return builder.resize(Op::fresize, Scalar::f32, narrow);
    });
}

} // namespace d3dspv::passes
