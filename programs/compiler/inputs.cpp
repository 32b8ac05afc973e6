#include "inputs.h"

#include "files.h"
#include "refusal.h"

#include <algorithm>
#include <map>
#include <set>

namespace d3dspv::compiler {
namespace {

/// Adds the files below a folder. It skips the output folder, and links to folders, which could form a cycle.
void add_files_below(const std::filesystem::path& folder, const Options& options,
                     std::set<std::filesystem::path>& files) {
    std::error_code error, is_not;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (entry.is_regular_file(is_not))
            files.insert(entry.path());
        else if (entry.is_directory(is_not) && !entry.is_symlink(is_not) &&
                 !(options.output_folder && std::filesystem::equivalent(entry, *options.output_folder, is_not)))
            add_files_below(entry, options, files);
    }
    // A folder that cannot be listed is added as an input, so that it is reported as a file that cannot be read.
    if (error)
        files.insert(folder);
}

/// Keeps the extensions of shaders that differ only in them, so that sky.vso and sky.pso each get an output.
void separate_stems(std::vector<Input>& inputs) {
    std::map<std::filesystem::path, std::vector<Input*>> by_stem;
    for (Input& input : inputs)
        by_stem[input.stem].push_back(&input);
    for (auto& [stem, sharers] : by_stem) {
        if (sharers.size() > 1)
            std::erase_if(sharers, [](Input* each) { return each->may_be_skipped && !may_hold_bytecode(each->file); });
        if (std::ranges::all_of(sharers, [first = sharers.data()](Input* each) {
                return each->file.extension() == (*first)->file.extension();
            }))
            continue;
        for (Input* each : sharers)
            each->stem += each->file.extension();
    }
}

} // namespace

std::vector<Input> find_inputs(const Options& options) {
    std::vector<Input> inputs;
    for (const std::filesystem::path& name : options.inputs) {
        if (!is_folder(name)) {
            inputs.push_back({name, name.stem(), false});
            continue;
        }
        std::set<std::filesystem::path> files;
        add_files_below(name, options, files);
        for (const std::filesystem::path& file : files)
            inputs.push_back({file, file.lexically_relative(name).replace_extension(),
                              options.source_type == D3DSPV_SOURCE_TYPE_BYTECODE});
    }
    if (options.output_folder)
        separate_stems(inputs);
    return inputs;
}

std::vector<std::vector<Input>> group_rivals(const std::vector<Input>& inputs) {
    std::set<std::string> stems;
    for (const Input& input : inputs)
        stems.insert(folded(input.stem));
    std::vector<std::vector<Input>> groups;
    std::map<std::string, size_t> group_of_stem;
    for (const Input& input : inputs) {
        // The outputs of a.b.cso and a.cso can collide, because a.cso may be a library with the entry point b.
        std::filesystem::path stem = input.stem;
        while (stem.has_extension() && stems.contains(folded(std::filesystem::path(stem).replace_extension())))
            stem.replace_extension();
        const auto [group, is_new] = group_of_stem.emplace(folded(stem), groups.size());
        if (is_new)
            groups.emplace_back();
        groups[group->second].push_back(input);
    }
    return groups;
}

bool may_hold_bytecode(const std::filesystem::path& file) try {
    const std::string start = read_start(file, 4);
    // Shader models 1 to 3 start with a minor and a major version, and then 0xfffe or 0xffff.
    const bool has_version_token = start.size() == 4 && start[1] >= 1 && start[1] <= 3 &&
                                   (start.ends_with("\xfe\xff") || start.ends_with("\xff\xff"));
    return has_version_token || start == "DXBC";
} catch (const Refusal&) {
    return true;
}

} // namespace d3dspv::compiler
