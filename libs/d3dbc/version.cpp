#include "d3dbc/version.h"

namespace d3dspv::d3dbc {

Profiles Version::profile() const {
    using namespace profiles;
    if (major == 1 && is_pixel && minor <= 4)
        return minor == 4 ? ps_1_4 : ps_1;
    if (major == 1 && minor <= 1)
        return vs_1;
    if (major == 2 && (minor <= extended || minor == software))
        return is_pixel ? ps_2 : vs_2;
    if (major == 3 && (minor == 0 || minor == software))
        return is_pixel ? ps_3 : vs_3;
    return 0;
}

std::string Version::name() const {
    const std::string start = formatted("{}s_{}_", is_pixel ? 'p' : 'v', major);
    if (major > 1 && minor == software)
        return start + "sw";
    return major == 2 && minor == extended ? start + "x" : formatted("{}{}", start, minor);
}

} // namespace d3dspv::d3dbc
