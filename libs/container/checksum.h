#pragma once

#include "base/bytes.h"

#include <array>

namespace d3dspv::container {

using Checksum = std::array<uint32_t, 4>;

/// The checksum covers everything after the magic number and itself.
inline constexpr size_t checksummed_offset = 20;

Checksum compute_checksum(Bytes container);

/// Computes the checksum, and stores it in the header.
void sign(std::span<uint8_t> container);

} // namespace d3dspv::container
