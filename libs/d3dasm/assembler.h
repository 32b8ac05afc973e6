#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace d3dspv::d3dasm {

struct Assembly {
    /// The container, with its signatures, its code and its checksum.
    std::vector<uint8_t> container;
    /// For each word of the code, the line that it came from.
    std::vector<uint32_t> lines;
    /// Whether a tool printed the text, in which case it should have every declaration and its final ret.
    bool is_listing = false;
    /// Whether a comment says that the original code also has no final ret.
    bool lacks_return = false;
};

/// Assembles a shader of models 4.0 to 5.1. It checks the text's syntax, not its meaning.
Assembly assemble(std::string_view text);

} // namespace d3dspv::d3dasm
