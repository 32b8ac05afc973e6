#include "shader-runner/stages.h"

#include "shader-runner/shaders.h"

#include <algorithm>
#include <cctype>

namespace d3dspv::runner {
namespace {

bool is_same_word(std::string_view first, std::string_view second) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(first, second, {}, lower, lower);
}

d3dspv_primitive primitive_of(VkPrimitiveTopology topology) {
    switch (topology) {
    case VK_PRIMITIVE_TOPOLOGY_POINT_LIST: return D3DSPV_PRIMITIVE_POINTS;
    case VK_PRIMITIVE_TOPOLOGY_LINE_LIST:
    case VK_PRIMITIVE_TOPOLOGY_LINE_STRIP: return D3DSPV_PRIMITIVE_LINES;
    case VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY:
    case VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY: return D3DSPV_PRIMITIVE_LINES_ADJACENCY;
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY:
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY: return D3DSPV_PRIMITIVE_TRIANGLES_ADJACENCY;
    default: return D3DSPV_PRIMITIVE_TRIANGLES;
    }
}

/// Returns the stream output entries, which point into the test.
std::vector<d3dspv_stream_output_entry> entries_of(const Graphics& graphics) {
    std::vector<d3dspv_stream_output_entry> entries;
    for (const Capture& capture : graphics.captures) {
        const char* semantic = capture.semantic.name.empty() ? nullptr : capture.semantic.name.c_str();
        entries.push_back({capture.stream, semantic, capture.semantic.index, capture.first_component,
                           capture.component_count, capture.slot});
    }
    return entries;
}

} // namespace

Stages::Stages(const Test& test, size_t form, const Tools& tools) : test_(test), tools_(tools), shaders_(test.shaders) {
    if (test.pipeline() != Pipeline::rays)
        std::ranges::sort(shaders_, {}, [](const Shader& shader) {
            return std::pair(shader.stage == D3DSPV_STAGE_PIXEL, shader.stage);
        });
    for (const Shader& shader : shaders_)
        sources_.push_back(load(test, shader, form, tools));
    if (test.graphics.has_pass_through)
        add_pass_through();
}

std::shared_ptr<d3dspv_shader> Stages::parse(size_t index) const {
    const d3dspv_source_info info = sources_[index].info();
    return make(d3dspv_shader_parse, d3dspv_shader_free, &info);
}

size_t Stages::last_geometry_stage() const {
    return shaders_.size() - (shaders_.back().stage == D3DSPV_STAGE_PIXEL ? 2 : 1);
}

void Stages::add_pass_through() {
    const auto vertex = parse(0);
    const auto blob =
        make(d3dspv_make_pass_through, d3dspv_blob_free, &d3dspv_shader_get_signatures(vertex.get())->outputs,
             primitive_of(test_.graphics.state.topology));
    size_t size = 0;
    const auto* bytes = static_cast<const char*>(d3dspv_blob_get_data(blob.get(), &size));
    shaders_.insert(shaders_.begin() + 1, {D3DSPV_STAGE_GEOMETRY});
    sources_.insert(sources_.begin() + 1, {.bytes = {bytes, size}, .name = "the pass-through shader"});
}

std::vector<d3dspv_parameter> Stages::select_parameters(size_t index, std::vector<d3dspv_parameter> parameters) const {
    if (index != last_geometry_stage())
        std::erase_if(parameters, [](const auto& each) { return each.name == D3DSPV_PARAMETER_VIEW_VIEWPORTS; });
    return parameters;
}

std::optional<Module> Stages::translate(size_t index, Options options, const Target& target, Outcome& outcome) const {
    const Graphics& graphics = test_.graphics;
    const std::vector<d3dspv_stream_output_entry> entries = entries_of(graphics);
    const bool is_rasterised = shaders_.back().stage == D3DSPV_STAGE_PIXEL || graphics.depth;
    d3dspv_stream_output_info stream_output{.type = D3DSPV_STRUCTURE_TYPE_STREAM_OUTPUT_INFO,
                                            .next = options.next,
                                            .entries = entries.data(),
                                            .entry_count = static_cast<uint32_t>(entries.size()),
                                            .rasterised_stream =
                                                is_rasterised ? graphics.state.rasterised_stream : D3DSPV_NO_STREAM};
    for (size_t slot = 0; slot < graphics.stream_outputs.size(); ++slot)
        stream_output.strides[slot] = test_.buffers[graphics.stream_outputs[slot]].stride;

    if (!entries.empty() && index == last_geometry_stage())
        options.next = &stream_output;

    // Only the mesh shader says which of a pixel shader's inputs are per primitive.
    const d3dspv_stage stage = shaders_[index].stage;
    const bool follows_mesh = stage == D3DSPV_STAGE_PIXEL && test_.pipeline() == Pipeline::mesh;
    const bool links = (target.links && test_.pipeline() == Pipeline::vertices) || follows_mesh;
    const bool is_fitted_by_previous =
        (options.flags & D3DSPV_COMPILE_MOVE_OUTPUTS) && stage != D3DSPV_STAGE_DOMAIN && !follows_mesh;
    const auto previous = links && index > 0 && !is_fitted_by_previous ? parse(index - 1) : nullptr;
    const auto following = links && index + 1 < shaders_.size() ? parse(index + 1) : nullptr;
    const d3dspv_link_info link{.type = D3DSPV_STRUCTURE_TYPE_LINK_INFO,
                                .next = options.next,
                                .previous = d3dspv_shader_get_signatures(previous.get()),
                                .previous_stage = previous ? shaders_[index - 1].stage : d3dspv_stage{},
                                .previous_stream = stage == D3DSPV_STAGE_PIXEL ? graphics.state.rasterised_stream : 0,
                                .following = d3dspv_shader_get_signatures(following.get()),
                                .following_stage = following ? shaders_[index + 1].stage : d3dspv_stage{}};
    if (pipeline_of(stage) == Pipeline::rays)
        options.entry_point = shaders_[index].entry.c_str();
    if (links)
        options.next = &link;
    return runner::translate(shaders_[index], sources_[index], options, target, tools_, outcome);
}

std::optional<uint32_t> Stages::find_input(const Semantic& semantic) const {
    const auto vertex = parse(0);
    const d3dspv_signature& inputs = d3dspv_shader_get_signatures(vertex.get())->inputs;
    for (const d3dspv_signature_element& element : std::span(inputs.elements, inputs.element_count)) {
        if (is_same_word(element.semantic, semantic.name) && element.semantic_index == semantic.index)
            return element.register_index;
    }
    return {};
}

} // namespace d3dspv::runner
