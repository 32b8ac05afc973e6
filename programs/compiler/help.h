// What the compiler says of itself.
#pragma once

#include <string>

namespace d3dspv::compiler {

/// These go above and below the options. packaging/man_page.py reads their layout.
const char* help_header();
std::string help_footer();

std::string list_source_types();

/// Those that suit one of the names for -x.
std::string list_target_types(const std::string& source);

} // namespace d3dspv::compiler
