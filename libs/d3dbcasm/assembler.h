#pragma once

#include "base/bytes.h"

#include <vector>

namespace d3dspv::d3dbcasm {

struct Assembly {
    std::vector<uint32_t> words;
    /// For each word, the line that it came from.
    std::vector<uint32_t> lines;

    Bytes bytes() const { return {reinterpret_cast<const uint8_t*>(words.data()), 4 * words.size()}; }
};

/// Whether the text is of shader models 1 to 3. A listing for feature level 9 starts with such a profile, but is not.
bool has_legacy_profile(std::string_view text);

/// Assembles a shader of models 1 to 3. It checks the text's syntax, not its meaning.
Assembly assemble(std::string_view text);

} // namespace d3dspv::d3dbcasm
