// The options of a pass's test file. doc/testing.md describes their syntax.
#pragma once

#include "passes/options.h"

#include <string_view>

namespace d3dspv::test {

/// Applies one line of options, such as "target version=1.0". It throws an Error if it does not know a word.
void apply_option_line(std::string_view line, passes::Options& options);

} // namespace d3dspv::test
