// The options that the command line gives.
#pragma once

#include "files.h"
#include "formats.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace d3dspv::compiler {

/// A stream output entry that owns its semantic. The semantic of a gap is empty.
struct Capture {
    std::string semantic;
    d3dspv_stream_output_entry entry;
};

struct Options {
    /// The files and folders to translate.
    std::vector<std::filesystem::path> inputs;
    /// Whether there are several inputs, or a folder.
    bool has_many_inputs = false;
    /// This is ignored if there is an `output_folder`.
    std::filesystem::path output;
    std::optional<std::filesystem::path> output_folder;
    /// Whether --validate was given without an output, so that nothing is written.
    bool only_checks = false;
    /// The number of threads. 0 means one for each core.
    unsigned jobs = 0;
    bool is_quiet = false;
    /// Whether the input, of which there is only one, is a replay.
    bool is_replay = false;
    std::optional<std::filesystem::path> saved_replay;

    d3dspv_source_type source_type = D3DSPV_SOURCE_TYPE_BYTECODE;
    const Format* format = &formats().front();
    /// Whether -b was given. Without it, a replay gives the output type that it was saved with.
    bool has_format = false;
    Formatting formatting;

    d3dspv_environment environment = D3DSPV_ENVIRONMENT_DEFAULT;
    std::optional<std::vector<d3dspv_feature>> features;
    /// The file of `vulkaninfo --json`, which gives the features, and the environment unless that is set.
    std::optional<std::filesystem::path> device_profile;
    d3dspv_materialise materialise = D3DSPV_MATERIALISE_MINIMAL;
    std::optional<std::string> entry_point;
    std::optional<std::string> module_entry_point;
    d3dspv_denormals denormals = D3DSPV_DENORMALS_DEFAULT;
    std::optional<d3dspv_nvapi_info> nvapi;
    d3dspv_driver driver = D3DSPV_DRIVER_UNKNOWN;
    std::optional<std::string> stop_after;
    uint32_t compile_flags = 0;
    uint32_t workarounds = 0;
    bool ignore_checksum = false;
    bool validate = false;
    bool strips_debug_info = false;
    /// By default the fault buffer is in the first set that automatic bindings never use.
    d3dspv_instrument_info instrument{.type = D3DSPV_STRUCTURE_TYPE_INSTRUMENT_INFO, .set = 5, .binding = 1};

    std::optional<std::filesystem::path> bindings;
    std::optional<std::filesystem::path> root_signature;
    bool uses_embedded_root_signature = false;
    d3dspv_layout_info layout{.type = D3DSPV_STRUCTURE_TYPE_LAYOUT_INFO};
    std::vector<d3dspv_parameter> parameters;

    std::optional<std::filesystem::path> previous;
    std::optional<std::filesystem::path> following;
    uint32_t previous_stream = 0;
    std::optional<std::vector<d3dspv_usage_location>> usage_locations;
    std::vector<Capture> captures;
    std::vector<uint32_t> strides;
    std::optional<uint32_t> rasterised_stream;
    d3dspv_primitive pass_through = D3DSPV_PRIMITIVE_NONE;

    bool uses_standard_output() const { return !only_checks && !output_folder && is_standard_output(output); }
};

/// Throws a std::invalid_argument that says what to give instead, if some options do not go together.
void check_combination(const Options& options);

} // namespace d3dspv::compiler
