#include "command_line.h"

#include "files.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>

namespace d3dspv::compiler {
namespace {

template <typename Value>
using Choices = std::vector<std::pair<std::string, Value>>;

/// Adds an option that takes one of the names in `choices`, and stores the value beside it.
template <typename Value>
void add_choice(CLI::App& app, const char* flag, Value& target, const Choices<Value>& choices, const char* help) {
    const auto store = [&target, choices](const std::string& name) {
        target =
            std::find_if(choices.begin(), choices.end(), [&](auto& choice) { return choice.first == name; })->second;
    };
    app.add_option_function<std::string>(flag, store, help)->check(CLI::IsMember(choices))->type_name("NAME");
}

Choices<const Format*> format_choices() {
    Choices<const Format*> choices;
    for (const Format& format : formats())
        choices.emplace_back(format.name, &format);
    return choices;
}

std::vector<std::string> pass_names() {
    std::vector<std::string> names;
    for (uint32_t i = 0; const char* name = d3dspv_pass_name(i); ++i)
        names.emplace_back(name);
    return names;
}

/// Indexed by feature.
std::vector<std::string> feature_names() {
    std::vector<std::string> names;
    for (uint32_t i = 0; const char* name = d3dspv_feature_name(static_cast<d3dspv_feature>(i)); ++i)
        names.emplace_back(name);
    return names;
}

std::vector<d3dspv_feature> to_features(const std::vector<std::string>& names) {
    const std::vector<std::string> known = feature_names();
    std::vector<d3dspv_feature> features;
    for (const std::string& name : names) {
        const auto found = std::find(known.begin(), known.end(), name);
        if (found != known.end())
            features.push_back(static_cast<d3dspv_feature>(found - known.begin()));
        else if (name != "none" && !name.empty())
            throw CLI::ValidationError("--features", name + " is not a feature that --help lists");
    }
    return features;
}

std::string help_footer() {
    std::string text = "Exit status: 0 done, 1 an input was refused, 2 wrong usage.\n\nFeatures:";
    for (const std::string& name : feature_names())
        text += "\n  " + name;
    return text;
}

void add_file_options(CLI::App& app, Options& options) {
    const auto store_inputs = [&](const std::vector<std::string>& names) {
        options.inputs.assign(names.begin(), names.end());
    };
    app.add_option_function<std::vector<std::string>>("FILE", store_inputs, "Shaders to read; - is standard input")
        ->required()
        ->type_name("");
    CLI::Option* output = app.add_option_function<std::string>(
        "-o,--output", [&](const std::string& name) { options.output = name; },
        "The file to write, in place of standard output");
    output->type_name("FILE");
    app.add_option_function<std::string>(
           "--output-dir", [&](const std::string& name) { options.output_folder = name; },
           "Write each output here, under its input's name")
        ->type_name("DIR")
        ->excludes(output);
    add_choice(app, "-x,--source-type", options.source_type,
               {{"bytecode", D3DSPV_SOURCE_TYPE_BYTECODE},
                {"d3d-asm", D3DSPV_SOURCE_TYPE_D3D_ASM},
                {"vsir", D3DSPV_SOURCE_TYPE_VSIR}},
               "What the input is; by default DXBC or DXIL bytecode");
    add_choice(app, "-b,--output-type", options.format, format_choices(), "What to write; by default spirv-binary");
    app.add_flag("--ignore-checksum", options.ignore_checksum, "Accept a container whose checksum is wrong");
}

void add_target_options(CLI::App& app, Options& options) {
    add_choice(app, "--target-env", options.environment,
               {{"vulkan1.0", D3DSPV_ENVIRONMENT_VULKAN_1_0},
                {"vulkan1.1", D3DSPV_ENVIRONMENT_VULKAN_1_1},
                {"vulkan1.2", D3DSPV_ENVIRONMENT_VULKAN_1_2},
                {"vulkan1.3", D3DSPV_ENVIRONMENT_VULKAN_1_3}},
               "The device's version; by default vulkan1.3");
    app.add_option_function<std::vector<std::string>>(
           "--features", [&](const std::vector<std::string>& names) { options.features = to_features(names); },
           "All that the device has, with commas between, or none; by default whatever a shader needs")
        ->type_name("LIST")
        ->delimiter(',')
        ->allow_extra_args(false);
    app.add_flag("--validate", options.validate, "Check the SPIR-V with SPIRV-Tools");
}

void add_pass_options(CLI::App& app, Options& options) {
    app.add_flag("--lower-switch", options.lower_switch, "Turn every switch into a ladder of ifs");
    add_choice(app, "--materialise", options.materialise,
               {{"minimal", D3DSPV_MATERIALISE_MINIMAL}, {"all", D3DSPV_MATERIALISE_ALL}},
               "Which SSA values move to variables; by default minimal");
    app.add_option_function<std::string>(
           "--stop-after", [&](const std::string& name) { options.stop_after = name; },
           "The last pass to run, for -b vsir and -b cfg-dot")
        ->check(CLI::IsMember(pass_names()))
        ->type_name("PASS");
    app.add_flag("--validate-passes", options.validate_passes, "Check the intermediate form after every pass");
}

void check_combination(const Options& options) {
    const d3dspv_output_type output_type = options.format->output_type;
    if (options.inputs.size() > 1 && !options.output_folder)
        throw CLI::ValidationError("Several inputs need --output-dir");
    if (options.output.empty() || (options.output_folder && options.output_folder->empty()))
        throw CLI::ValidationError("The name of the output is empty");
    if (options.output_folder && std::count(options.inputs.begin(), options.inputs.end(), standard_stream))
        throw CLI::ValidationError("Standard input has no name for --output-dir to use; give -o");
    if (!options.output_folder && options.format->is_binary && is_terminal(options.output))
        throw CLI::ValidationError("Binary output would go to a terminal; give -o FILE, or a text form with -b");
    if (options.stop_after && output_type != D3DSPV_OUTPUT_VSIR && output_type != D3DSPV_OUTPUT_CFG_DOT)
        throw CLI::ValidationError("--stop-after needs -b vsir or -b cfg-dot");
    if (options.validate && output_type != D3DSPV_OUTPUT_SPIRV)
        throw CLI::ValidationError(fmt::format("--validate checks SPIR-V, and -b {} makes none", options.format->name));
}

} // namespace

std::variant<Options, ExitStatus> parse_command_line(int argc, const char* const* argv) {
    Options options{.output = standard_stream};
    CLI::App app("Translates Direct3D shader bytecode to SPIR-V for Vulkan.", "d3dspv-compiler");
    app.set_version_flag("--version", fmt::format("d3dspv-compiler {}", d3dspv_version()));
    app.footer(help_footer);
    add_file_options(app, options);
    add_target_options(app, options);
    add_pass_options(app, options);
    try {
        app.parse(argc, argv);
        check_combination(options);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitStatus::done : ExitStatus::wrong_usage;
    }
    return options;
}

} // namespace d3dspv::compiler
