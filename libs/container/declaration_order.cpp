#include "container/declaration_order.h"

#include <algorithm>
#include <array>

namespace d3dspv::container {
namespace {

/// The offset in the first record of the counts of inputs, outputs and patch constants, which are a byte each.
constexpr uint32_t counts_offset = 28;

/// This has the layout of DXC's PSVSignatureElement0.
struct Declaration {
    uint32_t name, indices;
    uint8_t rows, first_row;
    /// The first column is in bits 4 and 5, and bit 6 says that there is a register.
    uint8_t columns;
    uint8_t kind, type, interpolation;
    /// The stream is in bits 4 and 5.
    uint8_t stream;
    uint8_t reserved;

    bool has(uint32_t row, const SignatureElement& element) const {
        if (!bit_field(columns, 6, 1))
            return element.register_index == no_register;
        return element.register_index == first_row + row && element.stream == bit_field(stream, 4, 2) &&
               bit_field(element.mask, bit_field(columns, 4, 2), 1);
    }
};

/// Skips the first record, the resources, the names and the semantic indices.
uint64_t find_declarations(const ByteReader& part) {
    uint64_t offset = uint64_t{4} + part.word(0);
    const uint64_t resource_count = part.word(offset);
    offset += 4;
    if (resource_count != 0)
        offset += 4 + part.slice(offset + 4, resource_count * part.word(offset)).size();
    offset += uint64_t{4} + part.word(offset);
    return offset + 4 + uint64_t{4} * part.word(offset);
}

void reorder(Signatures& signatures, const ByteReader& part) {
    const Bytes counts = ByteReader(part.slice(4, part.word(0)), "PSV0").slice(counts_offset, 3);
    uint64_t offset = find_declarations(part);
    const uint32_t stride = part.word(offset);
    offset += 4;
    const std::array lists = {&signatures.input, &signatures.output, &signatures.patch_constant};
    for (size_t list = 0; list < lists.size(); ++list) {
        auto next = lists[list]->begin();
        for (uint32_t i = 0; i < counts[list]; ++i, offset += stride) {
            const auto declaration = load_unaligned<Declaration>(part.slice(offset, sizeof(Declaration)).data());
            for (uint32_t row = 0; row < declaration.rows; ++row) {
                const auto found = std::find_if(next, lists[list]->end(),
                                                [&](const auto& element) { return declaration.has(row, element); });
                if (found != lists[list]->end())
                    next = std::rotate(next, found, found + 1);
            }
        }
    }
}

} // namespace

Signatures in_declaration_order(Signatures signatures, const Container& container) {
    const Part* part = container.find({"PSV0"});
    if (!part || signatures == Signatures{})
        return signatures;
    try {
        reorder(signatures, ByteReader(part->data, "PSV0"));
    } catch (const Error&) {
        // A damaged PSV0 part is ignored, because it only decides the order in which the elements are listed.
    }
    return signatures;
}

} // namespace d3dspv::container
