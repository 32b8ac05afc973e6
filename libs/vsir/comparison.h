#pragma once

#include <cstdint>

namespace d3dspv::vsir {

/// A comparison of Direct3D 9. Bits 0, 1 and 2 say whether it holds when the left side is greater than, equal to and
/// less than the right side. The values are those of the bytecode, which uses neither `never` nor `always`.
enum class Comparison : uint8_t { never, greater, equal, greater_equal, less, not_equal, less_equal, always };

} // namespace d3dspv::vsir
