#include "command_line.h"

#include "common/escape.h"
#include "console.h"
#include "files.h"
#include "help.h"
#include "names.h"
#include "option_values.h"
#include "system.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace d3dspv::compiler {
namespace {

constexpr const char* file_group = "Files";
constexpr const char* debug_group = "Debugging a shader";

/// Omits the lists of options that exclude one another. They crowd the help, and the error message names them anyway.
struct HelpFormatter : CLI::Formatter {
    std::string make_option_opts(const CLI::Option* option) const override {
        const std::string text = CLI::Formatter::make_option_opts(option);
        return text.substr(0, text.find(" Excludes:"));
    }
};

template <typename Value>
using Choices = std::vector<std::pair<std::string, Value>>;

/// Adds an option that takes one of the names in `choices`, and stores the corresponding value.
template <typename Value>
CLI::Option* add_choice(CLI::App& app, const char* flag, Value& target, const Choices<Value>& choices,
                        const char* help) {
    const auto store = [&target, choices](const std::string& name) {
        target =
            std::find_if(choices.begin(), choices.end(), [&](auto& choice) { return choice.first == name; })->second;
    };
    return app.add_option_function<std::string>(flag, store, help)->check(CLI::IsMember(choices))->type_name("NAME");
}

CLI::Option* add_path(CLI::App& app, const char* flag, std::optional<std::filesystem::path>& target, const char* help) {
    return app
        .add_option_function<std::string>(
            flag, [&target](const std::string& name) { target = to_path(name); }, help)
        ->type_name("FILE");
}

void add_compile_flag(CLI::App& app, const char* flag, Options& options, d3dspv_compile_flag bit, const char* help) {
    app.add_flag_callback(
        flag, [&options, bit] { options.compile_flags |= bit; }, help);
}

/// Adds an option that may be repeated, and hands each of its values to `store`.
CLI::Option* add_list(CLI::App& app, const char* flag, const std::function<void(const std::string&)>& store,
                      const char* help) {
    const auto store_all = [flag, store](const std::vector<std::string>& values) {
        try {
            std::for_each(values.begin(), values.end(), store);
        } catch (const std::invalid_argument& error) {
            throw CLI::ValidationError(flag, error.what());
        }
    };
    return app.add_option_function<std::vector<std::string>>(flag, store_all, help)->allow_extra_args(false);
}

/// Adds an option that takes a comma-separated list of names, and sets the bit of each.
void add_bits(CLI::App& app, const char* flag, uint32_t& target, names::List list, const char* help) {
    add_list(
        app, flag, [&target, list](const std::string& name) { target |= 1U << *names::find(list, name); }, help)
        ->delimiter(',')
        ->check(CLI::IsMember(std::vector<std::string>(list.begin(), list.end())))
        ->type_name("LIST");
}

Choices<d3dspv_source_type> source_choices() {
    Choices<d3dspv_source_type> choices;
    for (const SourceType& each : source_types())
        choices.emplace_back(each.name, each.type);
    return choices;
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

std::vector<d3dspv_feature> to_features(const std::vector<std::string>& names) {
    const std::vector<std::string> known = feature_names();
    std::vector<d3dspv_feature> features;
    for (const std::string& name : names) {
        const auto found = std::find(known.begin(), known.end(), name);
        if (found != known.end())
            features.push_back(static_cast<d3dspv_feature>(found - known.begin()));
        else if (name == "all")
            std::generate_n(std::back_inserter(features), known.size(),
                            [next = 0U]() mutable { return static_cast<d3dspv_feature>(next++); });
        else if (name != "none" && !name.empty())
            throw CLI::ValidationError("--features", fmt::format("\"{}\" is not a feature that --help lists", name));
    }
    return features;
}

void add_file_options(CLI::App& app, Options& options) {
    const auto store_inputs = [&](const std::vector<std::string>& names) {
        std::ranges::transform(names, std::back_inserter(options.inputs), to_path);
    };
    app.add_option_function<std::vector<std::string>>(
           "FILE", store_inputs, "Shaders, or folders of them; with - or no file, standard input is read")
        ->type_name("");
    const auto store_replay = [&](const std::string& name) {
        options.inputs = {to_path(name)};
        options.is_replay = true;
    };
    app.add_option_function<std::string>("--replay", store_replay,
                                         "Repeat a compilation that --save-replay or the library stored")
        ->type_name("FILE");
    CLI::Option* output = app.add_option_function<std::string>(
        "-o,--output", [&](const std::string& name) { options.output = to_path(name); },
        "The file to write instead of standard output");
    output->type_name("FILE");
    add_path(app, "--output-dir", options.output_folder, "Write each output to this folder, under its input's name")
        ->type_name("DIR")
        ->excludes(output);
    app.add_option("-j,--jobs", options.jobs, "How many files to translate at once; by default one for each core")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
    app.add_flag("-q,--quiet", options.is_quiet, "Do not show the progress bar or the final count");
    CLI::Option* format =
        add_choice(app, "-b,--output-type", options.format, format_choices(), "What to write; by default spirv-binary");
    const auto choose_info = [&] {
        options.format = &*std::ranges::find(formats(), std::string_view("info"), &Format::name);
    };
    app.add_flag_callback("--info", choose_info, "Print a summary of each input; the same as -b info")
        ->excludes(format);
    app.add_flag("--ignore-checksum", options.ignore_checksum, "Accept a container whose checksum is wrong");
    app.add_flag("--validate", options.validate,
                 "Check the SPIR-V with SPIRV-Tools; if there is nowhere to write it, only check it");
    add_list(
        app, "--formatting", [&](const std::string& text) { parse_formatting(text, options.formatting); },
        "Options for text output: colour, indent, offsets, header and raw-ids; prefix - to turn one off")
        ->delimiter(',')
        ->type_name("LIST");
    app.add_flag("--print-source-types")->description("List the names for -x, and exit");
    app.add_flag("--print-target-types")->description("List the names for -b that suit -x, and exit");
}

void add_target_options(CLI::App& app, Options& options) {
    add_choice(app, "-x,--source-type", options.source_type, source_choices(),
               "What the input is; by default bytecode of any shader model");
    app.add_option_function<std::string>(
           "--entry", [&](const std::string& name) { options.entry_point = name; },
           "The entry point to compile; a library with several needs this, unless --output-dir takes them all")
        ->type_name("NAME");
    add_path(app, "--save-replay", options.saved_replay,
             "Store the input and every option in a replay file, even if the input is refused");
    add_choice(app, "--target-env", options.environment,
               {{"vulkan1.0", D3DSPV_ENVIRONMENT_VULKAN_1_0},
                {"vulkan1.1", D3DSPV_ENVIRONMENT_VULKAN_1_1},
                {"vulkan1.2", D3DSPV_ENVIRONMENT_VULKAN_1_2},
                {"vulkan1.3", D3DSPV_ENVIRONMENT_VULKAN_1_3},
                {"vulkan1.4", D3DSPV_ENVIRONMENT_VULKAN_1_4}},
               "The device's Vulkan version; by default vulkan1.3");
    app.add_option_function<std::vector<std::string>>(
           "--features", [&](const std::vector<std::string>& names) { options.features = to_features(names); },
           "The device's features, separated by commas, or all, or none; by default whatever a shader needs")
        ->type_name("LIST")
        ->delimiter(',')
        ->allow_extra_args(false);
    add_path(app, "--vulkaninfo", options.device_profile,
             "Take the device's features and Vulkan version from the file that vulkaninfo --json writes")
        ->excludes("--features");
    add_choice(app, "--driver", options.driver,
               {{"radv", D3DSPV_DRIVER_MESA_RADV}, {"nvidia", D3DSPV_DRIVER_NVIDIA_PROPRIETARY}},
               "The driver that will compile the module, which makes it shorter; by default it suits any driver");
    app.add_option_function<std::string>(
           "--module-entry", [&](const std::string& name) { options.module_entry_point = name; },
           "The entry point's name in the SPIR-V; by default main")
        ->type_name("NAME");
    add_choice(
        app, "--denormals", options.denormals,
        {{"any", D3DSPV_DENORMALS_ANY}, {"flush", D3DSPV_DENORMALS_FLUSH}, {"preserve", D3DSPV_DENORMALS_PRESERVE}},
        "The denormal mode for 32-bit floats; by default the one that the shader declares");
    add_list(
        app, "--nvapi-slot", [&](const std::string& text) { options.nvapi = parse_nvapi_slot(text); },
        "Translate the NVAPI intrinsics that use this UAV, such as u7 or u0,space1000")
        ->type_name("REGISTER");
    add_compile_flag(app, "--relaxed-precision", options, D3DSPV_COMPILE_RELAXED_PRECISION,
                     "Let the driver compute min16float in 16 bits");
    add_compile_flag(app, "--half-precision", options, D3DSPV_COMPILE_HALF_PRECISION,
                     "Compute min16float in 16 bits where that saves work, if the device has shaderFloat16");
    add_bits(app, "--workarounds", options.workarounds, names::workarounds,
             "Turn workarounds on or off; semantics.md in the manual describes them");
    add_list(
        app, "--state", [&](const std::string& text) { options.parameters.push_back(parse_state(text)); },
        "Set a parameter (pipeline state) from a value, spec:ID[:VALUE], buffer:SET:BINDING:OFFSET, push:OFFSET or "
        "length:SET:BINDING:UNIT")
        ->type_name("NAME=SOURCE");
    add_compile_flag(app, "--ieee-multiply", options, D3DSPV_COMPILE_IEEE_MULTIPLY,
                     "Models 1 to 3: let zero times infinity be a NaN");
    add_compile_flag(app, "--unclamped-fog", options, D3DSPV_COMPILE_UNCLAMPED_FOG,
                     "Models 1 and 2: do not clamp oFog to [0, 1]");
    add_compile_flag(app, "--zero-unwritten-varyings", options, D3DSPV_COMPILE_ZERO_UNWRITTEN_VARYINGS,
                     "Models 1 to 3: give a varying that is never written a w of 0");
    add_compile_flag(app, "--definitions-in-buffer", options, D3DSPV_COMPILE_DEFINITIONS_IN_BUFFER,
                     "Models 1 to 3: assume that the constant buffer holds the values that def sets");
}

void add_binding_options(CLI::App& app, Options& options) {
    CLI::Option* map = add_path(app, "--bindings", options.bindings, "Bind the registers as this JSON file says");
    CLI::Option* signature =
        add_path(app, "--root-signature", options.root_signature, "Bind the registers through this root signature")
            ->excludes(map);
    CLI::Option* embedded = app.add_flag("--embedded-root-signature", options.uses_embedded_root_signature,
                                         "Bind the registers through the root signature in each input")
                                ->excludes(map, signature);
    const auto store_buffer_uav = [&](const std::string& name) {
        options.compile_flags |= name == "buffer-texture" ? uint32_t{D3DSPV_COMPILE_TEXEL_BUFFER_UAVS} : 0;
    };
    app.add_option_function<std::string>(
           "--buffer-uav", store_buffer_uav,
           "How automatic bindings bind raw and structured UAVs; by default storage-buffer")
        ->check(CLI::IsMember({"buffer-texture", "storage-buffer"}))
        ->type_name("NAME")
        ->excludes(map, signature, embedded);
    add_bits(app, "--layout", options.layout.flags, names::layout_flags,
             "How a root signature becomes a Vulkan layout");
    app.add_option("--first-set", options.layout.first_set, "The layout's first descriptor set; by default 0");
    app.add_option("--first-root-binding", options.layout.first_root_binding,
                   "The root set's first binding; by default 0");
    app.add_option("--max-push-constants", options.layout.max_push_constant_size,
                   "Root data larger than this goes to a uniform buffer; by default 128 bytes");
    app.add_option("--resource-heap-size", options.layout.resource_heap_size,
                   "The number of descriptors in the resource heap; by default 1000000");
    app.add_option("--sampler-heap-size", options.layout.sampler_heap_size,
                   "The number of descriptors in the sampler heap; by default 2048");
}

void add_link_options(CLI::App& app, Options& options) {
    CLI::Option* previous = add_path(app, "--previous", options.previous,
                                     "The previous stage's shader; read each input where it writes that semantic");
    app.add_option("--previous-stream", options.previous_stream,
                   "Which stream of the previous stage is rasterised, from 0 to 3")
        ->check(CLI::Range(0, 3).description(""))
        ->type_name("N")
        ->needs(previous);
    CLI::Option* following = add_path(app, "--following", options.following,
                                      "The next stage's shader; drop the outputs that it does not read");
    const auto store_usage = [&](const std::string& text) {
        auto& locations = options.usage_locations ? *options.usage_locations : options.usage_locations.emplace();
        if (text != "none")
            locations.push_back(parse_usage_location(text));
    };
    add_list(app, "--usage-locations", store_usage,
             "Models 1 to 3: the location of each varying, as COLOR0=0,TEXCOORD1=1, or none")
        ->delimiter(',')
        ->type_name("LIST")
        ->excludes(previous, following);

    CLI::Option* capture =
        add_list(
            app, "--capture", [&](const std::string& text) { options.captures.push_back(parse_capture(text)); },
            "Stream output, as BUFFER:SEMANTIC.COMPONENTS[:STREAM], or BUFFER:WORDS[:STREAM] for a gap")
            ->delimiter(',')
            ->type_name("LIST");
    app.add_option("--strides", options.strides,
                   "The stride of each stream output buffer in bytes; by default the size of its entries")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("LIST")
        ->needs(capture);
    add_choice(app, "--rasterised-stream", options.rasterised_stream,
               {{"0", 0U}, {"1", 1U}, {"2", 2U}, {"3", 3U}, {"none", D3DSPV_NO_STREAM}},
               "Which stream is rasterised; by default 0");
    Choices<d3dspv_primitive> primitives;
    for (uint32_t i = D3DSPV_PRIMITIVE_POINTS; i < D3DSPV_PRIMITIVE_PATCHES; ++i)
        primitives.emplace_back(names::primitives[i], static_cast<d3dspv_primitive>(i));
    add_choice(app, "--pass-through", options.pass_through, primitives,
               "Instead of the input, compile a geometry shader that passes its outputs through");
}

void add_debug_options(CLI::App& app, Options& options) {
    app.add_flag("--strip-debug", options.strips_debug_info,
                 "Leave out the shader's hash, the names of its variables and its HLSL lines");
    add_bits(app, "--instrument", options.instrument.checks, names::checks,
             "Make the shader report these faults to a buffer; debugging.md in the manual describes it");
    add_list(
        app, "--fault-buffer", [&](const std::string& text) { parse_fault_buffer(text, options.instrument); },
        "Where that buffer is bound; by default 5:1")
        ->type_name("SET:BINDING")
        ->needs("--instrument");
}

void add_pass_options(CLI::App& app, Options& options) {
    add_compile_flag(app, "--lower-switch", options, D3DSPV_COMPILE_LOWER_SWITCH,
                     "Turn every switch into a series of ifs");
    add_choice(app, "--materialise", options.materialise,
               {{"minimal", D3DSPV_MATERIALISE_MINIMAL}, {"all", D3DSPV_MATERIALISE_ALL}},
               "Which SSA values are stored in variables; by default minimal");
    app.add_option_function<std::string>(
           "--stop-after", [&](const std::string& name) { options.stop_after = name; },
           "The last pass to run, for -b vsir and -b cfg-dot")
        ->check(CLI::IsMember(pass_names()))
        ->type_name("PASS");
    add_compile_flag(app, "--validate-passes", options, D3DSPV_COMPILE_VALIDATE_PASSES,
                     "Validate the VSIR after every pass");
}

/// A replay already holds every option, so only those for files and for debugging may be given. Workarounds may too,
/// because trying one on a game's replay keeps the game's bindings.
void check_replay(const CLI::App& app) {
    if (app.count("FILE") != 0)
        throw CLI::ValidationError("--replay excludes other inputs");
    for (const CLI::Option* option : app.get_options()) {
        const bool is_allowed = option->get_group() == file_group || option->get_group() == debug_group ||
                                option->get_name() == "--workarounds";
        if (option->count() != 0 && !is_allowed)
            throw CLI::ValidationError(
                fmt::format("--replay excludes {}, since the file holds every option", option->get_name()));
    }
}

/// Fills in the options that follow from the others.
void complete(const CLI::App& app, Options& options) {
    if (options.inputs.empty() && has_piped_input())
        options.inputs = {standard_stream};
    options.has_many_inputs = options.inputs.size() > 1 || std::ranges::any_of(options.inputs, is_folder);
    options.has_format = app.count("-b") + app.count("--info") != 0;
    options.only_checks = options.validate && !options.has_format && app.count("-o") == 0 && !options.output_folder &&
                          (options.has_many_inputs || is_terminal(stdout));
}

ExitStatus answer(const std::string& text) {
    write_file(standard_stream, text);
    return ExitStatus::done;
}

ExitStatus wrong_usage(const std::exception& error) {
    report(Severity::error, fmt::format("d3dspv-compiler: {}\n", escaped(error.what())));
    report(Severity::note, "Run with --help for examples and options.\n");
    return ExitStatus::wrong_usage;
}

} // namespace

std::variant<Options, ExitStatus> parse_command_line(int argc, const char* const* argv) {
    Options options{.output = standard_stream};
    CLI::App app(help_header(), "d3dspv-compiler");
    app.set_version_flag("-V,--version", fmt::format("d3dspv-compiler {}", d3dspv_version()));
    app.footer(help_footer);
    app.formatter(std::make_shared<HelpFormatter>());
    const std::pair<const char*, void (*)(CLI::App&, Options&)> groups[] = {
        {file_group, add_file_options}, {"Translation", add_target_options}, {"Bindings", add_binding_options},
        {"Linking", add_link_options},  {debug_group, add_debug_options},    {"Passes", add_pass_options},
    };
    for (const auto& [title, add_options] : groups) {
        app.option_defaults()->group(title);
        add_options(app, options);
    }
    try {
        app.parse(argc, argv);
        if (app.count("--print-source-types") != 0)
            return answer(list_source_types());
        if (app.count("--print-target-types") != 0)
            return answer(
                list_target_types(app.count("-x") != 0 ? app["-x"]->as<std::string>() : source_types()[0].name));
        complete(app, options);
        if (options.is_replay)
            check_replay(app);
        check_combination(options);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        return answer(text.str());
    } catch (const CLI::ParseError& error) {
        return wrong_usage(error);
    } catch (const std::invalid_argument& error) {
        return wrong_usage(error);
    }
    return options;
}

} // namespace d3dspv::compiler
