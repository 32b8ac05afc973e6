// Parses the option values that have their own syntax. A mistake throws a std::invalid_argument that gives the cause.
#pragma once

#include "options.h"

#include <string_view>

namespace d3dspv::compiler {

/// Parses NAME=VALUE, NAME=spec:ID[:VALUE], NAME=buffer:SET:BINDING:OFFSET or NAME=push:OFFSET.
d3dspv_parameter parse_state(std::string_view text);

/// Returns the name of each feature, indexed by d3dspv_feature.
std::vector<std::string> feature_names();

/// Returns the parameters' names for the help. A family of eight is listed as NAME-N.
std::vector<std::string> state_names();

/// Parses BUFFER:SEMANTIC.COMPONENTS[:STREAM], or BUFFER:WORDS[:STREAM] for a gap.
Capture parse_capture(std::string_view text);

/// Parses one name of --formatting, which may have the prefix + or -.
void parse_formatting(std::string_view text, Formatting& formatting);

/// Parses a register as HLSL writes it: uN, or uN,spaceM.
d3dspv_nvapi_info parse_nvapi_slot(std::string_view text);

/// Parses SET:BINDING.
void parse_fault_buffer(std::string_view text, d3dspv_instrument_info& instrument);

/// Parses SEMANTIC=LOCATION.
d3dspv_usage_location parse_usage_location(std::string_view text);

} // namespace d3dspv::compiler
