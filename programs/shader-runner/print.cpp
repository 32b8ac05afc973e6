#include "shader-runner/print.h"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

namespace d3dspv::runner {
namespace {

using Lines = std::vector<std::string>;

std::string field(const std::string& key, const auto& value) {
    return fmt::format("{:<17}{}", key + ":", value);
}

std::string scalar(const std::string& text) {
    YAML::Emitter emitter;
    return (emitter << text).c_str();
}

std::string list(const Values& values, const auto& to_text) {
    std::string text = "[";
    for (size_t i = 0; i < values.size(); ++i)
        text.append(i == 0 ? " " : ", ").append(to_text(values[i]));
    return text + " ]";
}

Lines lines_of(const HostBuffer& buffer) {
    Lines lines{field("Name", scalar(buffer.name)), field("Format", buffer.format().name)};
    const bool is_array = buffer.elements.size() > 1;
    if (buffer.channels != 1)
        lines.push_back(field("Channels", buffer.channels));
    if (buffer.stride != 0)
        lines.push_back(field("Stride", buffer.stride));
    if (is_array)
        lines.push_back(field("ArraySize", buffer.elements.size()));
    if (!buffer.counters.empty()) {
        const std::string counters = fmt::to_string(fmt::join(buffer.counters, ", "));
        lines.push_back(is_array ? field("Counters", "[ " + counters + " ]") : field("Counter", counters));
    }

    if (is_array)
        lines.emplace_back("Data:");
    for (const Values& element : buffer.elements) {
        const std::string data = list(element, [&](uint64_t bits) { return format_value(bits, buffer.format()); });
        lines.push_back(is_array ? "  - " + data : field("Data", data));
    }

    const Image shape = buffer.shape.value_or(Image{.width = 0, .height = 0, .depth = 0});
    lines.insert(lines.end(), {"OutputProps:", "  " + field("Height", shape.height), "  " + field("Width", shape.width),
                               "  " + field("Depth", shape.depth)});
    if (shape.levels != 1)
        lines.push_back("  " + field("MipLevels", shape.levels));
    if (shape.layers != 1)
        lines.push_back("  " + field("Layers", shape.layers));
    return lines;
}

} // namespace

std::string to_yaml(const HostBuffer& buffer) {
    return fmt::format("---\n{}\n...\n", fmt::join(lines_of(buffer), "\n"));
}

std::string to_yaml(const std::vector<HostBuffer>& buffers) {
    std::string text = "---\nBuffers:\n";
    for (const HostBuffer& buffer : buffers)
        text += fmt::format("  - {}\n", fmt::join(lines_of(buffer), "\n    "));
    return text + "...\n";
}

std::string to_hex(const HostBuffer& buffer) {
    std::string text;
    for (const Values& element : buffer.elements) {
        text += buffer.elements.size() > 1 ? "- " : "";
        text += list(element, [](uint64_t bits) { return fmt::format("{:#x}", bits); }) + "\n";
    }
    return text;
}

} // namespace d3dspv::runner
