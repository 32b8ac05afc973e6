#pragma once

#include "d3dbc/state.h"

#include <string>

namespace d3dspv::d3dbc {

/// The semantics that pass between the stages before shader model 3, followed by the most common others. A semantic's
/// index in this list is its default location.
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

/// Returns the value that a pixel shader reads if the vertex shader does not write the semantic.
std::array<float, 4> default_value(Semantic semantic);

/// Assigns locations to the semantics that pass between the stages, so that each stage finds the same location without
/// seeing the other.
class Linkage {
public:
    Linkage(const State& state, std::string& warnings) : links_(state.links), warnings_(warnings) {}

    /// Returns a semantic's location. There is none if the caller gave links and they lack the semantic.
    std::optional<uint32_t> location_of(Semantic semantic);

private:
    std::optional<uint32_t> listed_location(Semantic semantic) const;
    uint32_t shared_location(Semantic semantic);

    std::optional<std::span<const Link>> links_;
    std::string& warnings_;
    /// The semantic that occupies each location after those of usual_semantics.
    std::array<std::optional<Semantic>, Link::location_count - usual_semantics.size()> sharers_;
};

} // namespace d3dspv::d3dbc
