#include "d3dbc/linkage.h"

#include "base/ids.h"
#include "base/limits.h"

#include <algorithm>

namespace d3dspv::d3dbc {
namespace {

constexpr Limit location_limit{"the number of locations between the stages", Link::location_count};
/// The number of locations that other semantics are hashed to. A device with 32 locations counts the built-in outputs
/// among them, so the last three are used only after a collision.
constexpr uint32_t preferred_count = 13;
/// This stride keeps the first few indices of neighbouring usages from colliding.
constexpr uint32_t usage_stride = 3;

} // namespace

std::array<float, 4> default_value(Semantic semantic) {
    if (semantic == Semantic{Usage::color, 0} || semantic.usage == Usage::fog)
        return {1, 1, 1, 1};
    return {0, 0, 0, semantic.usage == Usage::color ? 0.0F : 1.0F};
}

std::optional<uint32_t> Linkage::location_of(Semantic semantic) {
    if (links_)
        return listed_location(semantic);
    const auto usual = std::find(usual_semantics.begin(), usual_semantics.end(), semantic);
    return usual != usual_semantics.end() ? static_cast<uint32_t>(usual - usual_semantics.begin())
                                          : shared_location(semantic);
}

/// Looks a semantic up in the caller's links. The flat copies of the linked colours follow the highest location, in the
/// order of their indices.
std::optional<uint32_t> Linkage::listed_location(Semantic semantic) const {
    uint32_t end = 0;
    uint32_t earlier_colors = 0;
    for (const Link& link : *links_) {
        if (link.semantic == semantic)
            return link.location;
        end = std::max(end, link.location + 1);
        earlier_colors += link.semantic.usage == Usage::color && link.semantic.index < semantic.index ? 1 : 0;
    }
    if (semantic.usage != Usage::flat_color)
        return std::nullopt;
    location_limit.check(end + earlier_colors + 1);
    return end + earlier_colors;
}

uint32_t Linkage::shared_location(Semantic semantic) {
    const uint32_t preferred = (usage_stride * number(semantic.usage) + semantic.index) % preferred_count;
    for (uint32_t step = 0;; ++step) {
        location_limit.check(usual_semantics.size() + step + 1);
        const uint32_t place = (preferred + step) % size32(sharers_);
        const uint32_t location = size32(usual_semantics) + place;
        if (!sharers_[place] && step != 0)
            append(warnings_,
                   "warning: {} moves to location {} because {} uses its default location; give both stages the same "
                   "d3dspv_usage_info\n",
                   semantic.name(), location, sharers_[preferred]->name());
        if (!sharers_[place] || sharers_[place] == semantic) {
            sharers_[place] = semantic;
            return location;
        }
    }
}

} // namespace d3dspv::d3dbc
