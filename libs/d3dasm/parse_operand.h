#pragma once

#include "d3dasm/scanner.h"
#include "d3dasm/syntax.h"
#include "tpf/encoder.h"

namespace d3dspv::d3dasm {

/// Reads the letters of a mask, such as "xz".
uint32_t parse_mask(Scanner& scanner);

/// Reads the operands of one instruction. A `kind` is a letter of opcodes.inc.
class OperandParser {
public:
    OperandParser(Scanner& scanner, bool has_ranges) : scanner_(scanner), has_ranges_(has_ranges) {}

    /// `is_whole` is for the resource operand of an atomic operation, which has no components.
    tpf::NewOperand destination(bool is_whole);
    tpf::NewOperand source(char kind);
    tpf::NewOperand subject(std::optional<tpf::RegisterType> required_type);

private:
    bool accept_literal(tpf::NewOperand& operand, char kind);
    tpf::RegisterType register_type();
    void read_indices(tpf::NewOperand& operand);
    void read_range(tpf::NewOperand& operand);
    tpf::NewIndex bracketed_index();
    void read_mask(tpf::NewOperand& operand, uint32_t implied_count);
    void read_swizzle(tpf::NewOperand& operand, char kind);
    void read_annotations(tpf::NewOperand& operand);

    Scanner& scanner_;
    bool has_ranges_;
    uint32_t index_depth_ = 0;
    uint32_t relative_count_ = 0;
};

} // namespace d3dspv::d3dasm
