// Prints and parses the comment tables in which FXC lists signatures.
#pragma once

#include "container/signature.h"
#include "d3dasm/listing.h"
#include "d3dasm/scanner.h"
#include "tpf/instruction.h"

#include <deque>

namespace d3dspv::d3dasm {

void print_signatures(Listing& listing, const container::Signatures& signatures, tpf::ProgramType type);

/// Collects the tables from a listing's comments. It owns the semantic names, so it must outlive the signatures.
class SignatureReader {
public:
    /// If the line is a table's heading, reads the table including its line ends.
    bool accept_table(Scanner& scanner);
    /// Replaces each of the signatures for which a table was read.
    void apply(container::Signatures& signatures, tpf::ProgramType type) const;
    /// Tools print the names of the columns, whereas hand-written tables omit them.
    bool has_column_names() const { return has_column_names_; }

private:
    container::SignatureElement read_row(Scanner& scanner);
    std::string_view read_semantic(Scanner& scanner);

    /// The usage masks hold the raw "Used" column, because its meaning depends on the shader type, which is read later.
    std::array<std::optional<container::Signature>, 3> tables_;
    std::deque<std::string> semantics_;
    bool has_column_names_ = false;
};

} // namespace d3dspv::d3dasm
