#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace d3dspv::d3dasm {

struct Assembly {
    /// Holds the signatures and the code, and has its checksum.
    std::vector<uint8_t> container;
    /// For each word of the code, the line that it came from.
    std::vector<uint32_t> lines;
    /// A tool printed the text, so it should have every declaration and its last ret.
    bool is_listing = false;
    /// A comment says that the original code has no last ret either.
    bool lacks_return = false;
};

/// Assembles a shader of models 4.0 to 5.1. It checks the text's syntax, not its meaning.
Assembly assemble(std::string_view text);

} // namespace d3dspv::d3dasm
