#include "container/signature.h"

#include "base/limits.h"

namespace d3dspv::container {
namespace {

Signature read_elements(const Part& part) {
    const bool has_precision = part.tag.ends_with('1');
    const bool has_stream = has_precision || part.tag == "OSG5";
    const uint32_t element_size = 24 + (has_stream ? 4 : 0) + (has_precision ? 4 : 0);

    const ByteReader reader(part.data, "the signature");
    const uint32_t count = reader.word(0);
    const Bytes elements = reader.slice(reader.word(4), uint64_t{count} * element_size);
    limits::signature_elements.check(count);

    Signature signature(count);
    const uint8_t* position = elements.data();
    const auto next_word = [&] { return load_unaligned<uint32_t>((position += 4) - 4); };
    for (SignatureElement& element : signature) {
        element.stream = has_stream ? next_word() : 0;
        element.semantic = reader.text(next_word());
        limits::semantic_length.check(element.semantic.size());
        element.semantic_index = next_word();
        element.system_name = SystemName{next_word()};
        element.component_type = ComponentType{next_word()};
        element.register_index = next_word();
        const uint32_t masks = next_word();
        element.mask = static_cast<uint8_t>(bit_field(masks, 0, 4));
        element.usage_mask = static_cast<uint8_t>(bit_field(masks, 8, 4));
        element.min_precision = has_precision ? next_word() : 0;
    }
    return signature;
}

Signature read_signature(const Part* part) {
    if (!part)
        return {};
    try {
        return read_elements(*part);
    } catch (Error& error) {
        error.add_place(formatted("part {} at byte {}", part->tag, part->offset));
        throw;
    }
}

} // namespace

Signatures read_signatures(const Container& container) {
    return {read_signature(container.find({"ISGN", "ISG1"})), read_signature(container.find({"OSGN", "OSG5", "OSG1"})),
            read_signature(container.find({"PCSG", "PSG1"}))};
}

} // namespace d3dspv::container
