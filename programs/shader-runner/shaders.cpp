#include "shader-runner/shaders.h"

#include "common/escape.h"
#include "shader-runner/errors.h"
#include "shader-runner/files.h"
#include "shader-runner/hlsl.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

namespace d3dspv::runner {
namespace {

void check_patterns(const Shader& shader, const std::string& name, const std::string& text, Outcome& outcome) {
    std::string problems;
    const auto check = [&](const std::string& pattern, bool is_wanted) {
        const RE2 expression("(?m)" + pattern, RE2::Quiet);
        if (!expression.ok())
            throw Failure(escaped("the regular expression '" + pattern + "' is wrong: " + expression.error()));
        ++outcome.check_count;
        if (RE2::PartialMatch(text, expression) != is_wanted)
            problems += fmt::format("{}: the module {} match '{}'\n", name, is_wanted ? "should" : "should not",
                                    escaped(pattern));
    };
    for (const std::string& pattern : shader.matches)
        check(pattern, true);
    for (const std::string& pattern : shader.lacks)
        check(pattern, false);
    if (!problems.empty())
        outcome.failures.push_back(problems + text);
}

void check_refusal(const std::string& wanted, const Source& source, const Translation& translation, Outcome& outcome) {
    ++outcome.check_count;
    if (translation.result == D3DSPV_OK || translation.messages.find(wanted) == std::string::npos) {
        outcome.failures.push_back(
            fmt::format("{} should be refused with '{}', but {}", escaped(source.name), escaped(wanted),
                        translation.result == D3DSPV_OK ? "was translated\n" : "got " + translation.messages));
    }
}

void check_warning(const std::string& wanted, const Source& source, const Translation& translation, Outcome& outcome) {
    ++outcome.check_count;
    if (translation.messages.find(wanted) == std::string::npos)
        outcome.failures.push_back(
            fmt::format("{} should get the warning '{}'\n", escaped(source.name), escaped(wanted)));
}

void check_rules(const Shader& shader, const Source& source, const Module& module, Outcome& outcome) {
    const std::vector<d3dspv_rule> unkept = module.unkept_rules();
    for (const bool is_wanted : {false, true}) {
        for (const d3dspv_rule rule : is_wanted ? shader.unkept_rules : shader.kept_rules) {
            ++outcome.check_count;
            if (std::ranges::binary_search(unkept, rule) != is_wanted)
                outcome.failures.push_back(fmt::format("{} should{} report the rule {} as unkept\n",
                                                       escaped(source.name), is_wanted ? "" : " not",
                                                       d3dspv_rule_name(rule)));
        }
    }
}

/// Whether a shader was refused only because this device lacks a feature.
bool is_fault_of_device(const Source& source, Options options, const Target& target) {
    if (target.options.features)
        return false;
    options.features->clear();
    for (uint32_t i = 0; d3dspv_feature_name(static_cast<d3dspv_feature>(i)); ++i)
        options.features->push_back(static_cast<d3dspv_feature>(i));
    for (const d3dspv_feature feature : target.removed)
        std::erase(*options.features, feature);
    return translate_source(source, options).result == D3DSPV_OK;
}

} // namespace

Source load(const Test& test, const Shader& shader, size_t form, const Tools& tools) {
    if (shader.forms.empty())
        throw Failure("a shader has no Assembly or File, and the command line names none");
    const ShaderForm& chosen = shader.forms[std::min(form, shader.forms.size() - 1)];
    if (chosen.file.empty())
        return {chosen.assembly, D3DSPV_SOURCE_TYPE_D3D_ASM,
                fmt::format("{}({})", test.file.string(), shader.profile.substr(0, 2))};
    if (chosen.file.extension() == ".hlsl")
        return {compile_hlsl(tools.dxc, chosen.file, shader.profile, shader.entry), D3DSPV_SOURCE_TYPE_BYTECODE,
                chosen.file};
    const bool is_assembly = chosen.file.extension() == ".asm";
    return {read_file(chosen.file), is_assembly ? D3DSPV_SOURCE_TYPE_D3D_ASM : D3DSPV_SOURCE_TYPE_BYTECODE,
            chosen.file};
}

Options options_for(const Target& target, const Driver& driver) {
    Options options = target.options;
    Features features =
        options.features ? Features(options.features->begin(), options.features->end()) : driver.features();
    features.insert(target.added.begin(), target.added.end());
    for (const d3dspv_feature feature : target.removed)
        features.erase(feature);
    options.features.emplace(features.begin(), features.end());
    return options;
}

std::optional<Module> translate(const Shader& shader, const Source& source, const Options& options,
                                const Target& target, const Tools& tools, Outcome& outcome) {
    const Translation translation = translate_source(source, options);
    if (shader.refusal) {
        check_refusal(*shader.refusal, source, translation, outcome);
        return {};
    }
    if (translation.result != D3DSPV_OK) {
        const std::string message = translation.messages.substr(0, translation.messages.size() - 1);
        if (translation.result == D3DSPV_ERROR_MISSING_FEATURE && is_fault_of_device(source, options, target))
            throw Unavailable(message);
        throw Failure(message);
    }
    if (translation.module.properties().stage != shader.stage)
        throw Failure(escaped(source.name) + " is not of the Stage that the test gives");
    if (shader.warning)
        check_warning(*shader.warning, source, translation, outcome);
    else
        outcome.warnings += translation.messages;
    check_rules(shader, source, translation.module, outcome);
    if (tools.inspect)
        tools.inspect(translation.module, options, source.name);
    if (!shader.matches.empty() || !shader.lacks.empty())
        check_patterns(shader, escaped(source.name), tools.disassemble(translation.module.words()), outcome);
    return translation.module;
}

} // namespace d3dspv::runner
