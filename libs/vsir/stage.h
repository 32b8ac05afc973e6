// The shader stages, and the sets of them that share a property.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace d3dspv::vsir {

/// The values are those of d3dspv_stage.
enum class Stage : uint8_t {
    vertex,
    hull,
    domain,
    geometry,
    pixel,
    compute,
    amplification,
    mesh,
    ray_generation,
    intersection,
    any_hit,
    closest_hit,
    miss,
    callable
};

// The order of the stages means nothing, so that a new one can be appended. Use a StageSet instead.
bool operator<(Stage, Stage) = delete;
bool operator<=(Stage, Stage) = delete;
bool operator>(Stage, Stage) = delete;
bool operator>=(Stage, Stage) = delete;

class StageSet {
public:
    /// Bit n of the mask stands for the stage whose value is n.
    constexpr explicit StageSet(uint32_t mask) : mask_(mask) {}
    constexpr StageSet(std::initializer_list<Stage> members) {
        for (const Stage stage : members)
            mask_ |= 1U << static_cast<uint32_t>(stage);
    }

    constexpr bool contains(Stage stage) const { return mask_ >> static_cast<uint32_t>(stage) & 1; }
    constexpr StageSet operator|(StageSet other) const { return StageSet(mask_ | other.mask_); }

private:
    uint32_t mask_ = 0;
};

namespace stages {

inline constexpr StageSet any(0xffffffff);
/// The stages of the vertex pipeline that can be the last before the rasteriser.
inline constexpr StageSet making_vertices{Stage::vertex, Stage::domain, Stage::geometry};
/// The vertex pipeline and the pixel shader.
inline constexpr StageSet graphics = making_vertices | StageSet{Stage::hull, Stage::pixel};
inline constexpr StageSet with_varyings = graphics | StageSet{Stage::mesh};
/// These read the inputs of a whole patch or primitive.
inline constexpr StageSet with_input_vertices{Stage::hull, Stage::domain, Stage::geometry};
inline constexpr StageSet with_groups{Stage::compute, Stage::amplification, Stage::mesh};
/// These may trace a ray and use hit objects.
inline constexpr StageSet tracing{Stage::ray_generation, Stage::closest_hit, Stage::miss};
/// These may call a callable shader.
inline constexpr StageSet calling = tracing | StageSet{Stage::callable};
inline constexpr StageSet with_hit{Stage::intersection, Stage::any_hit, Stage::closest_hit};
inline constexpr StageSet with_payload{Stage::any_hit, Stage::closest_hit, Stage::miss};
inline constexpr StageSet ray_tracing = calling | with_hit;

} // namespace stages

} // namespace d3dspv::vsir
