#pragma once

#include "base/bytes.h"

namespace d3dspv::dxil {

/// The shader kind of a library, which is not a stage.
inline constexpr uint32_t library_kind = 6;

/// The header at the start of a DXIL or ILDB part.
struct PartHeader {
    explicit PartHeader(Bytes data);

    uint32_t kind;
    uint32_t model_major;
    uint32_t model_minor;
    Bytes bitcode;
};

} // namespace d3dspv::dxil
