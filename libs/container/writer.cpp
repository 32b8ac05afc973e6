#include "container/writer.h"

#include "base/ids.h"
#include "container/checksum.h"

namespace d3dspv::container {
namespace {

uint32_t tag_word(std::string_view tag) {
    return load_unaligned<uint32_t>(reinterpret_cast<const uint8_t*>(tag.data()));
}

} // namespace

void append_text(std::vector<uint32_t>& words, std::string_view text) {
    const size_t start = words.size();
    words.resize(start + text.size() / 4 + 1);
    text.copy(reinterpret_cast<char*>(&words[start]), text.size());
}

NewPart write_signature(std::string_view tag, const Signature& signature) {
    const bool has_precision = tag.ends_with('1');
    const bool has_stream = has_precision || tag == "OSG5";
    const uint32_t element_words = 6 + (has_stream ? 1 : 0) + (has_precision ? 1 : 0);
    const uint32_t names_start = 2 + size32(signature) * element_words;

    std::vector<uint32_t> words = {size32(signature), 8};
    std::vector<uint32_t> names;
    for (const SignatureElement& element : signature) {
        if (has_stream)
            words.push_back(element.stream);
        words.insert(words.end(), {4 * (names_start + size32(names)), element.semantic_index,
                                   number(element.system_name), number(element.component_type), element.register_index,
                                   element.mask | uint32_t{element.usage_mask} << 8});
        if (has_precision)
            words.push_back(element.min_precision);
        append_text(names, element.semantic);
    }
    words.insert(words.end(), names.begin(), names.end());
    return {tag, std::move(words)};
}

std::vector<uint8_t> write_container(std::span<const Part> parts) {
    const std::array<uint32_t, 8> header = {tag_word("DXBC"), 0, 0, 0, 0, 1, 0, size32(parts)};
    std::vector<uint8_t> bytes(sizeof header + 4 * parts.size());
    std::memcpy(bytes.data(), header.data(), sizeof header);
    const auto store_size_at = [&](size_t offset) {
        const uint32_t size = size32(bytes);
        std::memcpy(&bytes[offset], &size, sizeof size);
    };
    for (size_t i = 0; i < parts.size(); ++i) {
        bytes.resize((bytes.size() + 3) / 4 * 4);
        store_size_at(sizeof header + 4 * i);
        const std::array part_header = {tag_word(parts[i].tag), size32(parts[i].data)};
        for (const Bytes piece : {as_bytes(part_header), parts[i].data})
            bytes.insert(bytes.end(), piece.begin(), piece.end());
    }
    store_size_at(container_size_offset);
    sign(bytes);
    return bytes;
}

std::vector<uint8_t> write_container(std::span<const NewPart> parts) {
    std::vector<Part> views;
    for (const NewPart& part : parts)
        views.push_back(part.view());
    return write_container(views);
}

} // namespace d3dspv::container
