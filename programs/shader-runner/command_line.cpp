#include "shader-runner/command_line.h"

#include "shader-runner/yaml/names.h"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace d3dspv::runner {
namespace {

constexpr int wrong_usage = 2;

void sort_files(const std::vector<std::string>& files, CommandLine& line) {
    for (const std::filesystem::path file : files) {
        const std::string extension = CLI::detail::to_lower(file.extension());
        const bool is_test = line.tests.empty() || extension == ".test" || extension == ".yaml" || extension == ".yml";
        (is_test ? line.tests : line.shaders).push_back(file);
    }
    if (line.tests.empty() && !line.lists_devices)
        throw CLI::RequiredError("A test");
    if (line.tests.size() > 1 && (!line.shaders.empty() || line.picture_buffer))
        throw CLI::ValidationError("Shader files and --output can be given only with one test file");
}

} // namespace

std::variant<CommandLine, int> parse_command_line(int count, char** arguments) {
    CommandLine line;
    std::vector<std::string> files, dxc_arguments, layout, checks;
    const std::map<std::string, uint32_t> check_flags{{"nan", D3DSPV_CHECK_NAN},
                                                      {"descriptor-index", D3DSPV_CHECK_DESCRIPTOR_INDEX}};
    std::map<std::string, uint32_t> layout_flags{{"Default", 0}};
    for (const Named<uint32_t>& row : layout_flag_names)
        layout_flags.emplace(row.name, row.value);
    std::string dxc, picture_buffer, picture_file;

    CLI::App app("Translates Direct3D shaders, runs them on a Vulkan device and compares the results.",
                 "d3dspv-shader-runner");
    app.footer(R"(Examples:
  d3dspv-shader-runner draws.test                       Run a file's tests
  d3dspv-shader-runner sky.test -r Target -o sky.png    Save what one draws

Exit status:
  0 no test failed, 1 one did, 2 wrong usage.)");
    app.set_version_flag("--version", d3dspv_version());
    app.add_option("FILES", files, "Tests (.test, .yaml); or one test, and then a file for each of its shaders");
    app.add_flag("--list-devices", line.lists_devices, "Print each device's number, name and Vulkan version");
    app.add_option("--device", line.device, "The device to use, by its number or part of its name");
    app.add_flag("--validation-layer", line.validates, "Fail a test if Vulkan's validation layer reports a problem");
    app.add_option("--filter", line.filter, "Run only the tests whose names contain this text");
    app.add_flag("-q,--quiet", line.is_quiet, "Do not print the buffers");
    app.add_option("--layout", layout, "Bind through a root signature, and derive its layout with these flags")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(layout_flags));
    app.add_option("--instrument", checks, "Make the shaders report these faults, and print the reports")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(check_flags));
    CLI::Option* compiler = app.add_option("--dxc", dxc, "The program that compiles .hlsl files");
    app.add_option("--dxc-argument", dxc_arguments, "Pass this extra argument to the program of --dxc")
        ->needs(compiler)
        ->allow_extra_args(false);
    CLI::Option* buffer =
        app.add_option("-r,--picture", picture_buffer, "Save this buffer as a picture, and do not print the buffers");
    buffer->needs(app.add_option("-o,--output", picture_file, "The PNG file for --picture")->needs(buffer));
    // LLVM's offloader spells this option with one dash, which CLI11 does not allow for a long name.
    std::vector<const char*> words(arguments, arguments + count);
    std::ranges::replace_if(
        words, [](std::string_view word) { return word == "-validation-layer"; }, "--validation-layer");
    try {
        app.parse(count, words.data());
        if (*buffer)
            line.picture_buffer = picture_buffer;
        sort_files(files, line);
    } catch (const CLI::Error& error) {
        return app.exit(error) == 0 ? 0 : wrong_usage;
    }
    for (const std::string& name : layout)
        line.layout_flags = line.layout_flags.value_or(0) | layout_flags.at(name);
    for (const std::string& name : checks)
        line.checks |= check_flags.at(name);
    line.picture_file = picture_file;
    if (*compiler) {
        line.dxc = dxc_arguments;
        line.dxc.insert(line.dxc.begin(), dxc);
    }
    return line;
}

} // namespace d3dspv::runner
