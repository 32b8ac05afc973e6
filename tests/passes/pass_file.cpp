#include "passes/pass_file.h"

#include "base/error.h"
#include "passes/file_options.h"
#include "passes/pipeline.h"
#include "support/files.h"
#include "vsir/text.h"
#include "vsir/validator.h"

#include <sstream>

namespace d3dspv::test {
namespace {

constexpr std::string_view option_mark = ";!";
constexpr std::string_view expect_line = ";! expect\n";

passes::Options options_in(const std::string& input) {
    passes::Options options{.validate = true};
    std::istringstream lines(input);
    uint32_t line_number = 1;
    for (std::string line; std::getline(lines, line); ++line_number) {
        try {
            if (line.starts_with(option_mark))
                apply_option_line(std::string_view(line).substr(option_mark.size()), options);
        } catch (Error& error) {
            error.add_place(formatted("line {}", line_number));
            throw;
        }
    }
    return options;
}

std::string_view fault_name(Fault fault) {
    switch (fault) {
    case Fault::invalid_argument: return "invalid_argument";
    case Fault::invalid_shader: return "invalid_shader";
    case Fault::checksum: return "checksum";
    case Fault::unsupported: return "unsupported";
    case Fault::missing_feature: return "missing_feature";
    case Fault::limit: return "limit";
    case Fault::internal: break;
    }
    return "internal";
}

/// Returns the text that the file should expect.
std::string result_of_pass(const std::string& pass_name, const std::string& input) {
    const std::optional<uint32_t> pass = passes::find_pass(pass_name);
    if (!pass)
        malformed("the folder \"{}\" is not named after a pass", pass_name);
    if (!input.starts_with("; "))
        malformed("the file must start with a comment that says what it tests");
    const passes::Options options = options_in(input);
    vsir::Module module = vsir::parse(input);
    vsir::validate(module);
    const std::string before = vsir::print(module);

    std::string warnings;
    try {
        passes::run_pass(*pass, module, options, warnings);
    } catch (const Error& error) {
        // An internal error means a bug in the pass or a module at the wrong level, and no file may expect either.
        if (error.fault() == Fault::internal)
            throw;
        return formatted("refused as {}: {}\n", fault_name(error.fault()), error.what());
    }
    const std::string after = vsir::print(module);
    if (vsir::print(vsir::parse(after)) != after)
        fail(Fault::internal, "the result changes when it is parsed and printed again:\n{}", after);
    return warnings + (after == before ? "unchanged\n" : after);
}

} // namespace

testing::AssertionResult check_pass_file(const std::filesystem::path& file, Expectation expectation) {
    const std::string text = read_file(file);
    const size_t line_end = text.find("\n" + std::string(expect_line));
    const bool has_expectation = line_end != std::string::npos;
    const std::string input = has_expectation ? text.substr(0, line_end + 1) : text;
    const std::string expected = has_expectation ? text.substr(input.size() + expect_line.size()) : "";

    std::string result;
    try {
        result = result_of_pass(file.parent_path().filename().string(), input);
    } catch (const Error& error) {
        return testing::AssertionFailure() << file.string() << ": " << error.what();
    }
    if (result == expected)
        return testing::AssertionSuccess();
    if (expectation == Expectation::bless) {
        write_file(file, formatted("{}{}{}{}", input, input.ends_with('\n') ? "" : "\n", expect_line, result));
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << file.string() << " expects:\n"
                                       << expected << "\nbut the pass gives:\n"
                                       << result << "\nIf that is right, run ./dev bless.";
}

} // namespace d3dspv::test
