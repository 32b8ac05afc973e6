// Checks at compile time that each row of opcodes.inc agrees with itself.
#include "vsir/opcodes.h"

namespace d3dspv::vsir {
namespace {

constexpr bool names_each_operand(const OpInfo& row) {
    const std::string_view kinds = row.signature.substr(2);
    const auto operands =
        std::count_if(kinds.begin(), kinds.end(), [](char kind) { return kind != '?' && kind != '+'; });
    const std::string_view names = row.operand_names;
    return operands == (names.empty() ? 0 : std::count(names.begin(), names.end(), ' ') + 1);
}

constexpr bool traits_fit_memory(Op op) {
    if (has_trait(op, traits::movable))
        return has_trait(op, traits::removable) && !has_trait(op, traits::convergent) &&
               info(op).memory == MemoryEffect::none;
    return family_of(op) != Family::arithmetic && !(has_trait(op, traits::removable) && writes_memory(op));
}

#define VSIR_OP(name, ...)                                                                                             \
    static_assert(names_each_operand(info(Op::name)), #name " needs one name for each operand of its signature");      \
    static_assert(traits_fit_memory(Op::name), "the traits of " #name " contradict its family or its memory effect");
#include "vsir/opcodes.inc"
#undef VSIR_OP

static_assert(SampleOperand::reference == operand_of(Op::sample, "reference") &&
              SampleOperand::min_lod == operand_of(Op::sample, "min_lod") &&
              SampleOperand::gather_channel == operand_of(Op::gather, "channel"));

} // namespace
} // namespace d3dspv::vsir
