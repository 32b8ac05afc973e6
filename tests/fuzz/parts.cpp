#include "fuzz/parts.h"

#include "container/checksum.h"
#include "container/writer.h"

namespace d3dspv::fuzz {
namespace {

Bytes as_bytes(std::string_view text) {
    return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

} // namespace

std::vector<Part> read_parts(std::string_view container) {
    try {
        const container::Container opened(as_bytes(container), container::ChecksumPolicy::ignore);
        std::vector<Part> parts;
        for (const container::Part& part : opened.parts())
            parts.push_back({std::string(part.tag), std::string(as_text(part.data))});
        return parts;
    } catch (const Error&) {
        return {};
    }
}

std::string write_parts(const std::vector<Part>& parts) {
    std::vector<container::Part> views;
    views.reserve(parts.size());
    for (const Part& part : parts)
        views.push_back({part.tag, as_bytes(part.data)});
    return std::string(as_text(container::write_container(views)));
}

std::string with_checksum(std::string container) {
    if (container.size() >= container::checksummed_offset)
        container::sign({reinterpret_cast<uint8_t*>(container.data()), container.size()});
    return container;
}

} // namespace d3dspv::fuzz
