// d3dspv-compiler: takes each input to its output, and carries on past one that is refused.
#include "command_line.h"
#include "files.h"
#include "refusal.h"
#include "translate.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <map>

namespace d3dspv::compiler {
namespace {

namespace fs = std::filesystem;

/// Keeps an output from replacing an input or an earlier output.
class Claims {
public:
    explicit Claims(const Options& options) {
        for (const fs::path& input : options.inputs)
            add(input, "the input " + shown(input));
        for (const auto& input : {options.bindings, options.root_signature, options.previous, options.following}) {
            if (input)
                add(*input, "the input " + shown(*input));
        }
    }

    void check(const fs::path& input, const fs::path& output) const {
        const auto owner = owners_.find(identity(output));
        if (owner != owners_.end())
            throw Refusal(input, fmt::format("writing {} would replace {}", shown(output), owner->second));
    }

    void add(const fs::path& file, std::string owner) {
        if (fs::path key = identity(file); !key.empty())
            owners_.emplace(std::move(key), std::move(owner));
    }

private:
    /// One name for all the ways to spell a plain file, and an empty one for anything else.
    static fs::path identity(const fs::path& file) {
        std::error_code not_a_file;
        return file != standard_stream && fs::is_regular_file(file, not_a_file) ? fs::canonical(file, not_a_file)
                                                                                : fs::path();
    }

    std::map<fs::path, std::string> owners_;
};

/// The name comes from the shader, so nothing in it may lead out of the folder.
std::string file_name_of(std::string entry_point) {
    std::replace_if(
        entry_point.begin(), entry_point.end(), [](unsigned char letter) { return !std::isalnum(letter); }, '_');
    return entry_point;
}

fs::path output_path(const fs::path& input, const char* entry_point, const Options& options) {
    if (!options.output_folder)
        return options.output;
    const std::string infix = entry_point ? "." + file_name_of(entry_point) : "";
    return *options.output_folder / input.filename().replace_extension(infix + options.format->extension);
}

/// Returns whether the work succeeded, having printed why not.
template <typename Work>
bool attempt(const fs::path& input, Work work) {
    try {
        work();
        return true;
    } catch (const Refusal& refusal) {
        std::fputs(refusal.what(), stderr);
    } catch (const std::bad_alloc&) {
        std::fputs(Refusal(input, "out of memory").what(), stderr);
    } catch (const std::runtime_error& error) {
        std::fputs(Refusal(input, error.what()).what(), stderr);
    }
    return false;
}

/// Returns whether every output was written.
bool process(const fs::path& input, const Options& options, const Translator& translator, Claims& claims) {
    const auto save_replay = [&](const std::string& bytes) {
        claims.check(input, *options.saved_replay);
        write_file(*options.saved_replay, bytes);
        claims.add(*options.saved_replay, "the replay");
    };
    bool is_whole = true;
    const auto write = [&](const char* entry_point, const std::function<std::string()>& render) {
        is_whole &= attempt(input, [&] {
            const std::string bytes = render();
            const fs::path output = output_path(input, entry_point, options);
            claims.check(input, output);
            if (options.output_folder)
                create_folder(*options.output_folder);
            write_file(output, bytes);
            claims.add(output, "the output of " + shown(input));
        });
    };
    return attempt(input, [&] { translator.translate(input, {save_replay, write}); }) && is_whole;
}

ExitStatus process_all(const Options& options) {
    std::optional<Translator> translator;
    if (!attempt(options.inputs.front(), [&] { translator.emplace(options); }))
        return ExitStatus::refused;
    ExitStatus status = ExitStatus::done;
    Claims claims(options);
    for (const fs::path& input : options.inputs) {
        if (!process(input, options, *translator, claims))
            status = ExitStatus::refused;
    }
    return status;
}

} // namespace
} // namespace d3dspv::compiler

int main(int argc, char** argv) {
    using namespace d3dspv::compiler;
    try {
        const std::variant<Options, ExitStatus> request = parse_command_line(argc, argv);
        const Options* options = std::get_if<Options>(&request);
        return static_cast<int>(options ? process_all(*options) : *std::get_if<ExitStatus>(&request));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "d3dspv-compiler: %s\n", error.what());
        return static_cast<int>(ExitStatus::refused);
    }
}
