// Writes what container.h and signature.h read.
#pragma once

#include "container/signature.h"

namespace d3dspv::container {

inline Bytes as_bytes(std::span<const uint32_t> words) {
    return {reinterpret_cast<const uint8_t*>(words.data()), words.size_bytes()};
}

struct NewPart {
    /// Four letters, such as "SHEX".
    std::string_view tag;
    std::vector<uint32_t> words;

    Part view() const { return {tag, as_bytes(words), 0}; }
};

/// The tag, which must be a signature's, decides whether streams and precisions are stored.
NewPart write_signature(std::string_view tag, const Signature& signature);

/// Builds a container of these parts, in order, with its checksum. Each part is aligned to four bytes.
std::vector<uint8_t> write_container(std::span<const Part> parts);
std::vector<uint8_t> write_container(std::span<const NewPart> parts);

/// Appends text and a zero byte, padded with zeros to a whole word.
void append_text(std::vector<uint32_t>& words, std::string_view text);

} // namespace d3dspv::container
