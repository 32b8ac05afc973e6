#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace d3dspv::d3dbc {

/// The values of D3DDECLUSAGE.
enum class Usage : uint8_t {
    position,
    blend_weight,
    blend_indices,
    normal,
    point_size,
    coordinate,
    tangent,
    binormal,
    tessellation_factor,
    transformed_position,
    color,
    fog,
    depth,
    sample,
    /// The flat-shaded copy of a colour. Direct3D has no such usage.
    flat_color,
};

/// Direct3D's usages, as HLSL spells them.
inline constexpr std::array<std::string_view, 14> usage_names = {
    "POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL", "PSIZE", "TEXCOORD", "TANGENT",
    "BINORMAL", "TESSFACTOR",  "POSITIONT",    "COLOR",  "FOG",   "DEPTH",    "SAMPLE"};

struct Semantic {
    static constexpr uint32_t index_count = 16;

    Usage usage = Usage::position;
    uint8_t index = 0;

    bool operator==(const Semantic&) const = default;

    /// Returns the semantic's name, such as "TEXCOORD1".
    std::string name() const;
};

} // namespace d3dspv::d3dbc
