#include "summary.h"

#include "common/escape.h"
#include "json.h"
#include "producer.h"
#include "reflection.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace d3dspv::compiler {
namespace {

using Lines = std::vector<std::string>;

std::string text_of(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

/// Turns one of the reflection's own identifiers into words.
std::string in_words(const Json& name) {
    std::string words = text_of(name);
    std::replace(words.begin(), words.end(), '_', ' ');
    return words;
}

template <typename Describe>
Lines lines_of(const Json& facts, const char* key, Describe describe_item) {
    Lines lines;
    for (const Json& item : facts.value(key, Json::array()))
        lines.push_back(describe_item(item));
    return lines;
}

/// Formats a range as HLSL does: "t3", "t3[8]" or "t3[], space1".
std::string registers_of(const Json& resource) {
    if (resource["register"].is_null())
        return "heap";
    const Json& count = resource["count"];
    return fmt::format("{}{}{}{}", "tubs"[*names::find(names::register_classes, text_of(resource["class"]))],
                       text_of(resource["register"]),
                       count == 1 ? "" : "[" + (count.is_null() ? "" : text_of(count)) + "]",
                       resource["space"] == 0 ? "" : ", space" + text_of(resource["space"]));
}

std::string resource_line(const Json& resource) {
    std::string line = fmt::format("{:<14} {}", registers_of(resource), in_words(resource["kind"]));
    if (resource["component_type"] != "none")
        line += " of " + text_of(resource["component_type"]);
    if (resource["size"] != 0)
        line += fmt::format(", {} bytes", text_of(resource["size"]));
    Lines uses = lines_of(resource, "flags", in_words);
    if (std::erase(uses, "used") == 0)
        uses.emplace_back("unused");
    return uses.empty() ? line : fmt::format("{} ({})", line, fmt::join(uses, ", "));
}

std::string element_line(const Json& element) {
    std::string name = escaped(text_of(element["semantic"])) + text_of(element["index"]) + ".";
    for (uint32_t i = 0; i < 4; ++i) {
        if (element["mask"].get<uint32_t>() >> i & 1)
            name += "xyzw"[i];
    }
    return fmt::format("{:<22} {}{}", name, text_of(element["component_type"]),
                       element["register"].is_null() ? "" : ", register " + text_of(element["register"]));
}

std::string constant_line(const Json& constant) {
    return fmt::format("{:<22} {} register {}", escaped(text_of(constant["name"])), text_of(constant["register_set"]),
                       text_of(constant["register"]));
}

std::string entry_point_line(const Json& entry) {
    return fmt::format("{:<22} {}", escaped(text_of(entry["name"])), in_words(entry["stage"]));
}

} // namespace

std::string summarise(const Call& call) {
    const Json facts = describe_input(call);
    std::string text = fmt::format("{}\n", call.source.name);
    const auto add = [&](const char* title, const Lines& lines) {
        for (const std::string& line : lines)
            text += fmt::format("  {:<16}{}\n", std::exchange(title, ""), line);
    };
    if (facts.contains("stage")) {
        add("Stage", {in_words(facts["stage"])});
        if (facts.contains("shader_model"))
            add("Shader model", {text_of(facts["shader_model"])});
        const std::string producer = escaped(producer_of(call.source));
        add("Compiler", {producer.empty() ? "not recorded" : producer});
    }
    if (facts.contains("group_size"))
        add("Threads", {fmt::format("{}", fmt::join(lines_of(facts, "group_size", text_of), " x "))});
    add("Traits", lines_of(facts, "traits", in_words));
    add("Entry points", lines_of(facts, "entry_points", entry_point_line));
    add("Resources", lines_of(facts, "resources", resource_line));
    add("Constants", lines_of(facts, "named_constants", constant_line));
    add("Inputs", lines_of(facts, "inputs", element_line));
    add("Outputs", lines_of(facts, "outputs", element_line));
    add(facts.value("stage", "") == "mesh" ? "Per primitive" : "Patch constants",
        lines_of(facts, "patch_constants", element_line));
    if (facts.contains("features"))
        add("Features", facts["features"].empty() ? Lines{"none"} : lines_of(facts, "features", text_of));
    add("Extensions", lines_of(facts, "extensions", text_of));
    add("Unkept rules", lines_of(facts, "unkept_rules", text_of));
    if (const auto root = facts.find("root_signature"); root != facts.end())
        add("Root signature",
            {fmt::format("version {}; parameters: {}; static samplers: {}", text_of(root->at("version")),
                         root->at("parameters").size(), root->at("static_samplers").size())});
    return text;
}

} // namespace d3dspv::compiler
