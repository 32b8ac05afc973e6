// The values of options that have a syntax of their own. A mistake is a std::invalid_argument that gives the cause.
#pragma once

#include "options.h"

#include <string_view>

namespace d3dspv::compiler {

/// NAME=VALUE, NAME=spec:ID[:VALUE], NAME=buffer:SET:BINDING:OFFSET or NAME=push:OFFSET.
d3dspv_parameter parse_state(std::string_view text);

/// Indexed by feature.
std::vector<std::string> feature_names();

/// For the help. A family of eight is NAME-N.
std::vector<std::string> state_names();

/// BUFFER:SEMANTIC.COMPONENTS[:STREAM], or BUFFER:WORDS[:STREAM] for a gap.
Capture parse_capture(std::string_view text);

/// One name, perhaps after + or -.
void parse_formatting(std::string_view text, Formatting& formatting);

/// SEMANTIC=LOCATION.
d3dspv_usage_location parse_usage_location(std::string_view text);

} // namespace d3dspv::compiler
