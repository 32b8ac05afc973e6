#pragma once

#include "d3dasm/listing.h"
#include "dxilasm/symbols.h"

#include <map>

namespace d3dspv::dxilasm {

/// The module's metadata. Debug information keeps its numbers, but is not printed.
class Metadata {
public:
    Metadata(const Block& module, Symbols& symbols);

    /// Prints a table of the resources, as comments.
    void print_resources(d3dasm::Listing& listing);
    void print(d3dasm::Listing& listing);
    /// Returns the text of an attachment, such as "!dx.precise !7".
    std::string attachment_text(uint64_t kind, uint64_t id);

private:
    /// Nodes store each reference as its number plus one, or as zero for none.
    const Record* item(uint64_t reference) const;
    std::span<const uint64_t> fields(uint64_t reference) const;
    std::string reference_text(uint64_t reference);
    std::string resource_row(size_t register_class, std::span<const uint64_t> range);

    Symbols& symbols_;
    std::vector<const Record*> items_;
    std::vector<std::pair<std::string, const Record*>> named_nodes_;
    std::map<uint64_t, std::string> kinds_;
};

} // namespace d3dspv::dxilasm
