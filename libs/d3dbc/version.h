#pragma once

#include "base/bytes.h"

#include <string>

namespace d3dspv::d3dbc {

/// A set of the profiles that differ in their instructions or registers.
using Profiles = uint8_t;

namespace profiles {

inline constexpr Profiles vs_1 = 0x01, vs_2 = 0x02, vs_3 = 0x04;
/// ps_1 stands for ps_1_0 to ps_1_3.
inline constexpr Profiles ps_1 = 0x08, ps_1_4 = 0x10, ps_2 = 0x20, ps_3 = 0x40;
inline constexpr Profiles vs = vs_1 | vs_2 | vs_3;
inline constexpr Profiles ps = ps_1 | ps_1_4 | ps_2 | ps_3;
inline constexpr Profiles model_1 = vs_1 | ps_1 | ps_1_4;
inline constexpr Profiles model_3 = vs_3 | ps_3;
inline constexpr Profiles from_2 = vs_2 | ps_2 | model_3;
inline constexpr Profiles all = vs | ps;

} // namespace profiles

struct Version {
    /// The minor version of the 2_x profiles, and that of the 2_sw and 3_sw profiles.
    static constexpr uint32_t extended = 1;
    static constexpr uint32_t software = 0xff;

    bool is_pixel = false;
    uint32_t major = 0;
    uint32_t minor = 0;

    static Version of_token(uint32_t token) {
        return {bit_field(token, 16, 1) != 0, bit_field(token, 8, 8), bit_field(token, 0, 8)};
    }
    uint32_t token() const { return (is_pixel ? 0xffff0000 : 0xfffe0000) | major << 8 | minor; }

    /// Returns the version's profile, or the empty set if there is no such version.
    Profiles profile() const;
    /// Returns the profile's name, such as "ps_2_x".
    std::string name() const;
};

} // namespace d3dspv::d3dbc
