// The DXBC container, which holds shader models 4 and later as a list of tagged parts.
#pragma once

#include "base/bytes.h"

#include <initializer_list>
#include <vector>

namespace d3dspv::container {

inline constexpr uint32_t container_size_offset = 24;

struct Part {
    /// Four letters, such as "SHEX".
    std::string_view tag;
    Bytes data;
    /// The offset of the data within the container, for messages.
    uint32_t offset;
    /// If the part was assembled from text, this has the source line of each word, which messages give instead of a
    /// byte.
    std::span<const uint32_t> lines = {};
};

enum class ChecksumPolicy { verify, ignore };

/// A parsed container, which points into the caller's bytes.
class Container {
public:
    Container(Bytes bytes, ChecksumPolicy policy);

    static bool has_magic(Bytes bytes) { return as_text(bytes).starts_with("DXBC"); }

    /// Returns the first part with any of these tags, or null.
    const Part* find(std::initializer_list<std::string_view> tags) const;
    const std::vector<Part>& parts() const { return parts_; }
    /// Returns the container's bytes, without any data that followed it.
    Bytes bytes() const { return bytes_; }

private:
    Bytes bytes_;
    std::vector<Part> parts_;
};

} // namespace d3dspv::container
