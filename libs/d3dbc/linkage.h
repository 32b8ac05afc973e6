#pragma once

#include "d3dbc/state.h"

#include <string>

namespace d3dspv::d3dbc {

/// The semantics that shaders before model 3 pass on, and the most common of the others. Their index in this list is
/// their usual location.
inline constexpr auto usual_semantics = std::to_array<Semantic>({{Usage::coordinate, 0},
                                                                 {Usage::coordinate, 1},
                                                                 {Usage::coordinate, 2},
                                                                 {Usage::coordinate, 3},
                                                                 {Usage::coordinate, 4},
                                                                 {Usage::coordinate, 5},
                                                                 {Usage::coordinate, 6},
                                                                 {Usage::coordinate, 7},
                                                                 {Usage::color, 0},
                                                                 {Usage::color, 1},
                                                                 {Usage::fog, 0},
                                                                 {Usage::normal, 0},
                                                                 {Usage::tangent, 0},
                                                                 {Usage::binormal, 0},
                                                                 {Usage::position, 1},
                                                                 {Usage::position, 2}});
inline constexpr size_t semantics_before_model_3 = 11;

/// What a pixel shader reads where the vertex shader wrote nothing.
std::array<float, 4> default_value(Semantic semantic);

/// Gives the semantics between the two stages their locations, so that each stage finds the same without the other.
class Linkage {
public:
    Linkage(const State& state, std::string& warnings) : links_(state.links), warnings_(warnings) {}

    /// Nothing if there is a list, and the semantic is not in it.
    std::optional<uint32_t> location_of(Semantic semantic);

private:
    std::optional<uint32_t> listed_location(Semantic semantic) const;
    uint32_t shared_location(Semantic semantic);

    std::optional<std::span<const Link>> links_;
    std::string& warnings_;
    /// Who has each of the locations after the usual semantics'.
    std::array<std::optional<Semantic>, Link::location_count - usual_semantics.size()> sharers_;
};

} // namespace d3dspv::d3dbc
