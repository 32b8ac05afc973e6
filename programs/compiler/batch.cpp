#include "batch.h"

#include "claims.h"
#include "console.h"
#include "files.h"
#include "inputs.h"
#include "refusal.h"
#include "translate.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <thread>

namespace d3dspv::compiler {
namespace {

/// Makes an entry point's name safe as a file name. It comes from the shader, so it must not lead out of the folder.
std::string file_name_of(std::string entry_point) {
    std::replace_if(
        entry_point.begin(), entry_point.end(), [](unsigned char letter) { return !std::isalnum(letter); }, '_');
    return entry_point;
}

/// Runs `work`, prints any failure, and returns whether it succeeded.
template <typename Work>
bool attempt(const std::filesystem::path& input, Work work) {
    try {
        work();
        return true;
    } catch (const Refusal& refusal) {
        report(Severity::error, refusal.what());
    } catch (const std::bad_alloc&) {
        report(Severity::error, Refusal(input, "out of memory").what());
    } catch (const std::exception& error) {
        report(Severity::error, Refusal(input, error.what()).what());
    }
    return false;
}

class Batch {
public:
    /// Reads the files that all inputs share, and lists the folders.
    explicit Batch(const Options& options);

    /// Returns true if no input was refused.
    bool translate_inputs();

private:
    void take(const Input& input);
    void write(const Input& input, const char* entry_point, const std::string& bytes);
    void write_claimed(const Input& input, const std::filesystem::path& output, const std::string& bytes);
    void print_count() const;

    const Options& options_;
    const Translator translator_;
    const std::vector<Input> inputs_;
    Claims claims_;

    std::mutex count_mutex_;
    size_t translated_ = 0, refused_ = 0, skipped_ = 0;
};

Batch::Batch(const Options& options) : options_(options), translator_(options), inputs_(find_inputs(options)) {
    for (const Input& input : inputs_) {
        // A folder may hold the outputs of an earlier run.
        if (!input.may_be_skipped || input.file.extension() != options.format->extension ||
            may_hold_bytecode(input.file))
            claims_.add(input.file, "the input " + shown(input.file));
    }
    for (const auto& file :
         {options.bindings, options.root_signature, options.previous, options.following, options.device_profile}) {
        if (file)
            claims_.add(*file, "the input " + shown(*file));
    }
}

void Batch::write_claimed(const Input& input, const std::filesystem::path& output, const std::string& bytes) {
    claims_.check(input.file, output);
    write_file(output, bytes);
    claims_.add(output, "the output of " + shown(input.file));
}

void Batch::write(const Input& input, const char* entry_point, const std::string& bytes) {
    if (options_.only_checks)
        return;
    if (!options_.output_folder)
        return write_claimed(input, options_.output, bytes);
    std::filesystem::path output = *options_.output_folder / input.stem;
    output += (entry_point ? "." + file_name_of(entry_point) : "") + options_.format->extension;
    create_folder(output.parent_path());
    write_claimed(input, output, bytes);
}

void Batch::take(const Input& input) {
    const bool is_skipped = input.may_be_skipped && !may_hold_bytecode(input.file);
    bool is_whole = true;
    const Sink sink{
        .save_replay = [&](const std::string& bytes) { write_claimed(input, *options_.saved_replay, bytes); },
        .write =
            [&](const char* entry_point, const std::function<std::string()>& render) {
                is_whole &= attempt(input.file, [&] { write(input, entry_point, render()); });
            },
    };
    const bool was_read = !is_skipped && attempt(input.file, [&] { translator_.translate(input.file, sink); });
    const std::scoped_lock lock(count_mutex_);
    ++(is_skipped ? skipped_ : was_read && is_whole ? translated_ : refused_);
    if (!options_.is_quiet && !options_.uses_standard_output())
        show_progress(translated_ + refused_ + skipped_, inputs_.size());
}

void Batch::print_count() const {
    const std::string others = skipped_ == 0 ? "" : fmt::format(", {} skipped as not bytecode", skipped_);
    report(Severity::note, fmt::format("{} {}, {} refused{}\n", translated_,
                                       options_.only_checks ? "valid" : "translated", refused_, others));
}

bool Batch::translate_inputs() {
    if (options_.uses_standard_output()) {
        for (const Input& input : inputs_) {
            take(input);
            // After a closed pipe or a full disk, no later output could be written either.
            if (std::ferror(stdout))
                break;
        }
    } else {
        const std::vector<std::vector<Input>> groups = group_rivals(inputs_);
        std::atomic<size_t> next_group = 0;
        const auto work = [&] {
            for (size_t i; (i = next_group++) < groups.size();) {
                for (const Input& input : groups[i])
                    take(input);
            }
        };
        const size_t jobs = options_.jobs != 0 ? options_.jobs : std::thread::hardware_concurrency();
        std::vector<std::jthread> others;
        while (others.size() + 1 < std::min(jobs, groups.size()))
            others.emplace_back(work);
        work();
    }
    if (translated_ + refused_ == 0)
        throw Refusal(options_.inputs.front(),
                      inputs_.empty() ? "there are no files in the folder"
                                      : "there is no shader bytecode in the folder; for assembly give -x d3d-asm");
    if (!options_.is_quiet && (options_.only_checks || (options_.has_many_inputs && !options_.uses_standard_output())))
        print_count();
    return refused_ == 0;
}

} // namespace

bool translate_all(const Options& options) {
    bool is_whole = false;
    attempt(options.inputs.front(), [&] { is_whole = Batch(options).translate_inputs(); });
    return is_whole;
}

} // namespace d3dspv::compiler
