// The text of --help and of the options that list types.
#pragma once

#include <string>

namespace d3dspv::compiler {

/// These return the text above and below the options. packaging/man_page.py depends on its layout.
const char* help_header();
std::string help_footer();

std::string list_source_types();

/// Lists the output formats that suit one of the names for -x.
std::string list_target_types(const std::string& source);

} // namespace d3dspv::compiler
