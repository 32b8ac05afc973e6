// A container as a list of parts, which can be edited and written again.
#pragma once

#include <string>
#include <vector>

namespace d3dspv::fuzz {

struct Part {
    std::string tag, data;
};

/// Gives none if the container is damaged.
std::vector<Part> read_parts(std::string_view container);

std::string write_parts(const std::vector<Part>& parts);

/// Repairs the checksum, if there is room for one.
std::string with_checksum(std::string container);

} // namespace d3dspv::fuzz
