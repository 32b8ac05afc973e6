#pragma once

#include "base/bytes.h"

namespace d3dspv::dxil {

/// The shader kind that is no stage.
inline constexpr uint32_t library_kind = 6;

/// What a DXIL or ILDB part starts with.
struct PartHeader {
    explicit PartHeader(Bytes data);

    uint32_t kind;
    uint32_t model_major;
    uint32_t model_minor;
    Bytes bitcode;
};

} // namespace d3dspv::dxil
