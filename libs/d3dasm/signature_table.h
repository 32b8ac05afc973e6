// The comments in which FXC lists signatures.
#pragma once

#include "container/signature.h"
#include "d3dasm/listing.h"
#include "d3dasm/scanner.h"
#include "tpf/instruction.h"

#include <deque>

namespace d3dspv::d3dasm {

void print_signatures(Listing& listing, const container::Signatures& signatures, tpf::ProgramType type);

/// Collects the tables from a listing's comments. The signatures refer to it for their names.
class SignatureReader {
public:
    /// Reads a table, with the line ends, if the line is a table's heading.
    bool accept_table(Scanner& scanner);
    /// Replaces those of `signatures` that had a table.
    void apply(container::Signatures& signatures, tpf::ProgramType type) const;
    /// Tools print the names of the columns, and people who write a table leave them out.
    bool has_column_names() const { return has_column_names_; }

private:
    container::SignatureElement read_row(Scanner& scanner);
    std::string_view read_semantic(Scanner& scanner);

    /// Their usage masks hold the "Used" column, whose meaning depends on the shader's type, which comes later.
    std::array<std::optional<container::Signature>, 3> tables_;
    std::deque<std::string> semantics_;
    bool has_column_names_ = false;
};

} // namespace d3dspv::d3dasm
