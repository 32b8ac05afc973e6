// What the command line asks for.
#pragma once

#include "formats.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace d3dspv::compiler {

struct Options {
    std::vector<std::filesystem::path> inputs;
    /// Unused when there is an `output_folder`.
    std::filesystem::path output;
    std::optional<std::filesystem::path> output_folder;

    d3dspv_source_type source_type = D3DSPV_SOURCE_TYPE_BYTECODE;
    const Format* format = &formats().front();

    d3dspv_environment environment = D3DSPV_ENVIRONMENT_DEFAULT;
    std::optional<std::vector<d3dspv_feature>> features;
    d3dspv_materialise materialise = D3DSPV_MATERIALISE_MINIMAL;
    std::optional<std::string> stop_after;
    bool ignore_checksum = false;
    bool lower_switch = false;
    bool validate = false;
    bool validate_passes = false;
};

} // namespace d3dspv::compiler
