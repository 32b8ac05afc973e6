#include "d3dbc/semantic.h"

#include "base/ids.h"
#include "base/text.h"

namespace d3dspv::d3dbc {

std::string Semantic::name() const {
    return formatted("{}{}", usage == Usage::flat_color ? "flat COLOR" : usage_names[number(usage)], index);
}

} // namespace d3dspv::d3dbc
