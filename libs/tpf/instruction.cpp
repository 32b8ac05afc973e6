#include "tpf/instruction.h"

namespace d3dspv::tpf {

std::string_view register_name(RegisterType type) {
    // clang-format off
    static constexpr std::array<std::string_view, register_type_count> names = {
        "r", "v", "o", "x", "l", "d", "s", "t", "cb", "icb", "l", "vPrim", "oDepth", "null", "rasterizer", "oMask",
        "m", "fb", "ft", "fp", "fi", "fo", "vOutputControlPointID", "vForkInstanceID", "vJoinInstanceID", "vicp",
        "vocp", "vpc", "vDomain", "this", "u", "g", "vThreadID", "vThreadGroupID", "vThreadIDInGroup", "vCoverage",
        "vThreadIDInGroupFlattened", "vGSInstanceID", "oDepthGE", "oDepthLE", "vCycleCounter", "oStencilRef",
        "vInnerCoverage"};
    // clang-format on
    return names[static_cast<size_t>(type)];
}

} // namespace d3dspv::tpf
