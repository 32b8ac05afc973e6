#pragma once

#include "d3dasm/listing.h"
#include "d3dasm/syntax.h"

namespace d3dspv::d3dasm {

/// How the numbers of a literal are shown.
enum class NumberForm { real, integer, bits, untyped };

struct OperandUse {
    Role role = Role::source;
    NumberForm form = NumberForm::integer;
    /// The precision that the instruction converts the operand to, where FXC shows that.
    std::optional<uint32_t> converted_to;
};

/// Returns the letters of a mask, such as "xz".
std::string mask_text(uint32_t mask);

/// Prints the operands of one instruction.
class OperandPrinter {
public:
    OperandPrinter(Listing& listing, const tpf::Instruction& instruction, bool has_ranges)
        : listing_(listing), instruction_(instruction), has_ranges_(has_ranges) {}

    void print(const tpf::Operand& operand, const OperandUse& use);

private:
    void print_literal(const tpf::Operand& operand, NumberForm form);
    void print_register(const tpf::Operand& operand, Role role);
    void print_index(const tpf::Index& index);
    void print_components(const tpf::Operand& operand, Role role);
    void print_annotations(const tpf::Operand& operand, const OperandUse& use);

    Listing& listing_;
    const tpf::Instruction& instruction_;
    bool has_ranges_;
};

} // namespace d3dspv::d3dasm
