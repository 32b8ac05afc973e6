// LLVM's bitcode as a flat list of records, which can be edited and written again.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace d3dspv::fuzz {

/// A code and its operands. Two codes that no record has stand for the start of a block, with its id, and for its end.
using Record = std::vector<uint64_t>;
inline constexpr uint64_t block_start = 1000, block_end = 1001;

/// Takes the data of a container's part DXIL. Gives what comes before any damage.
std::vector<Record> read_records(std::string_view part);

/// Gives the data of a part with the same header. It uses no abbreviations, and closes any block that is left open.
std::string write_records(std::string_view part, const std::vector<Record>& records);

} // namespace d3dspv::fuzz
