// An invocation remembers its first NaN or infinity in a TEMP and reports it when it ends, so a check adds no branch.
#include "passes/passes.h"
#include "vsir/rewrite.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Whether finite operands can give a result that is not, or infinite ones a NaN. Derivatives and wave operations are
/// left out, because they would blame one lane for the value of another.
bool can_make_special_float(const Instruction& instruction) {
    switch (instruction.op) {
    case Op::fadd:
    case Op::fsub:
    case Op::fmul:
    case Op::fdiv:
    case Op::frem:
    case Op::fma:
    case Op::dot:
    case Op::sqrt:
    case Op::rsqrt:
    case Op::exp2:
    case Op::log2:
    case Op::sin:
    case Op::cos:
    case Op::tan:
    case Op::asin:
    case Op::acos:
    case Op::sinh:
    case Op::cosh:
    case Op::fract:
    case Op::minus_floor: return true;
    case Op::fresize: return instruction.type.bits() < 64;
    case Op::utof:
    case Op::stof: return instruction.type.bits() == 16;
    default: return false;
    }
}

class NanReporter {
public:
    explicit NanReporter(Module& module) : module_(module), builder_(module), first_(module.temps.add({u32})) {}

    void run() {
        for (const BlockId block : module_.layout)
            instrument(block);
        builder_.insert_after(BlockId::entry, ValueId::none);
        builder_.store_temp(first_, builder_.uint(0));
    }

private:
    /// The TEMP holds the fault's kind in this many bits, and its offset above them.
    static constexpr uint32_t kind_bits = 2;

    void instrument(BlockId block) {
        builder_.insert_after(block, ValueId::none);
        bool has_ended = false;
        for (ValueId value = module_.blocks[block].first; value != ValueId::none;) {
            const Instruction instruction = module_.values[value];
            has_ended = has_trait(instruction.op, traits::ends_shader);
            // A lane cannot write to the buffer once it is discarded.
            if (has_ended || instruction.op == Op::discard)
                report();
            builder_.continue_after(block, value);
            if (can_make_special_float(instruction))
                check(value);
            value = instruction.next;
        }
        if (!has_ended && module_.blocks[block].terminator.exit == Exit::return_)
            report();
    }

    ValueId any_component(ValueId flags) {
        ValueId any = builder_.extract(flags, 0);
        for (uint32_t i = 1; i < builder_.type_of(flags).count(); ++i)
            any = builder_.binary(Op::logical_or, any, builder_.extract(flags, i));
        return any;
    }

    ValueId test(Op op, ValueId value) {
        return builder_.reuse_or_emit(op, builder_.type_of(value).with_scalar(Scalar::boolean), {value});
    }

    /// Returns whether a component of the result passes is_nan or is_inf, although nothing that it comes from does.
    ValueId makes(Op op, ValueId value) {
        ValueId is_made = test(op, value);
        for (uint32_t i = 0; i < module_.values[value].operand_count; ++i) {
            const ValueId operand = module_.operand(value, i);
            if (!builder_.type_of(operand).is_float())
                continue;
            const ValueId is_given =
                module_.values[value].op == Op::dot ? any_component(test(op, operand)) : test(op, operand);
            is_made = builder_.binary(Op::logical_and, is_made, builder_.unary(Op::logical_not, is_given));
        }
        return any_component(is_made);
    }

    void check(ValueId value) {
        const uint32_t offset = module_.origin_near(value) << kind_bits;
        const ValueId zero = builder_.uint(0);
        ValueId found = zero;
        for (const auto& [op, kind] : {std::pair(Op::is_inf, D3DSPV_FAULT_INFINITY), {Op::is_nan, D3DSPV_FAULT_NAN}}) {
            const ValueId is_made = makes(op, value);
            found = builder_.select(is_made, builder_.uint(offset | kind), found);
        }
        const ValueId earlier = builder_.load_temp(first_);
        builder_.store_temp(first_, builder_.select(builder_.compare(Op::ieq, earlier, zero), found, earlier));
    }

    void report() {
        const ValueId zero = builder_.uint(0);
        const ValueId first = builder_.load_temp(first_);
        builder_.emit(Op::report_fault, no_type,
                      {builder_.compare(Op::ine, first, zero),
                       builder_.binary(Op::bit_and, first, builder_.uint((1U << kind_bits) - 1)),
                       builder_.divide(first, 1U << kind_bits), zero, zero});
    }

    Module& module_;
    Builder builder_;
    TempId first_;
};

} // namespace

void report_nans(Module& module, const Instrumentation& instrumentation) {
    if (instrumentation.checks_nans && std::any_of(module.values.begin(), module.values.end(), can_make_special_float))
        NanReporter(module).run();
}

} // namespace d3dspv::passes
