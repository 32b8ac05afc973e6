#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace d3dspv {

/// Where in the HLSL the instructions of a shader come from.
struct SourceLines {
    struct Line {
        /// The instruction's offset in the bytecode, in bytes.
        uint32_t offset;
        /// An index into `files`.
        uint32_t file;
        uint32_t line;
        uint32_t column;
    };

    std::vector<std::string> files;
    /// These are sorted by offset.
    std::vector<Line> lines;

    /// Returns null if the instruction at this offset has no line.
    const Line* find(uint32_t offset) const {
        const auto found =
            std::partition_point(lines.begin(), lines.end(), [&](const Line& each) { return each.offset < offset; });
        return found != lines.end() && found->offset == offset ? &*found : nullptr;
    }
};

} // namespace d3dspv
