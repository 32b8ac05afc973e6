#include "shader-runner/yaml/readers.h"

#include <algorithm>

namespace d3dspv::runner {
namespace {

constexpr uint32_t last_stream = 3;
constexpr size_t max_buffers = 4;

/// Buffers take their slots in the order in which they are first named.
uint32_t slot_of(const Node& name, Test& test) {
    std::vector<size_t>& buffers = test.graphics.stream_outputs;
    const size_t buffer = find_buffer(name, test);
    if (std::ranges::count(buffers, buffer) == 0)
        buffers.push_back(buffer);
    if (buffers.size() > max_buffers)
        name.fail("stream output has at most four buffers");
    return static_cast<uint32_t>(std::ranges::find(buffers, buffer) - buffers.begin());
}

Capture read_capture(const Node& node, Test& test) {
    Map map(node);
    Capture capture{.slot = slot_of(map["Buffer"], test), .component_count = map["Components"].number(1, 255)};
    if (const std::optional<Node> name = map.find("Semantic"))
        capture.semantic = read_semantic(*name);
    map.get("Stream", capture.stream, 0, last_stream);
    map.get("FirstComponent", capture.first_component, 0, 3);
    map.finish();
    return capture;
}

} // namespace

Semantic read_semantic(const Node& node) {
    const std::string text = node.text();
    const size_t digits = text.find_last_not_of("0123456789") + 1;
    if (digits == 0 || text.size() - digits > 9)
        node.fail("'" + text + "' is not a semantic");
    return {text.substr(0, digits), static_cast<uint32_t>(std::stoul("0" + text.substr(digits)))};
}

void read_stream_output(const Node& node, Test& test) {
    Map map(node);
    Graphics& graphics = test.graphics;
    for (const Node& entry : map["Entries"].items())
        graphics.captures.push_back(read_capture(entry, test));
    map.get("RasterizedStream", graphics.state.rasterised_stream, 0, last_stream);
    map.get("PassThrough", graphics.has_pass_through);
    const auto count = [&](d3dspv_stage stage) { return std::ranges::count(test.shaders, stage, &Shader::stage); };
    if (graphics.has_pass_through &&
        (count(D3DSPV_STAGE_VERTEX) == 0 || count(D3DSPV_STAGE_DOMAIN) + count(D3DSPV_STAGE_GEOMETRY) > 0))
        node.fail("PassThrough goes straight after a vertex shader");
    map.finish();
}

} // namespace d3dspv::runner
