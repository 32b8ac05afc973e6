#pragma once

#include <string>
#include <string_view>

namespace d3dspv::d3dasm {

/// Replaces with spaces what tools and people add to a listing: banners, the C around it in FXC's header files, block
/// comments and trailing semicolons. Every line and column stays where it is, so messages still fit the file.
std::string without_additions(std::string_view text);

} // namespace d3dspv::d3dasm
