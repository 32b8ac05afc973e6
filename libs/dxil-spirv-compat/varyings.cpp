#include "dxil-spirv-compat/varyings.h"

#include <algorithm>
#include <bit>
#include <span>
#include <tuple>

namespace d3dspv::dxil_spirv {
namespace {

using Element = d3dspv_signature_element;

constexpr uint32_t location_count = 32;
/// These are D3D_NAME values.
constexpr uint32_t user_semantic = 0;
constexpr uint32_t viewport_array_index = 5;

std::span<const Element> elements_of(const d3dspv_signature& signature) {
    return {signature.elements, signature.element_count};
}

bool has_register(const Element& element) {
    return element.register_index != D3DSPV_NO_REGISTER && element.mask != 0;
}

/// The other system values are built-ins. d3dspv also passes the viewport index in its register, because the built-in
/// may hold another value.
bool has_location(const Element& element) {
    return has_register(element) &&
           (element.system_value == user_semantic || element.system_value == viewport_array_index);
}

uint32_t first_component_of(const Element& element) {
    return static_cast<uint32_t>(std::countr_zero(element.mask));
}

/// Direct3D ignores the case of a semantic, and vkd3d-proton's map between stages does not.
std::string in_upper_case(std::string semantic) {
    for (char& letter : semantic)
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    return semantic;
}

[[noreturn]] void refuse_varying(dxil_spv_result result, const char* what, const char* semantic, uint32_t index) {
    fail(result, printable(semantic) + std::to_string(index) + ": " + what);
}

struct Capture {
    const Element* element;
    dxil_spv_vulkan_stream_output place;
};

/// The remapper is not told the stream, so it gives one place to a semantic that several streams have. A buffer takes
/// only one stream, and the one that fills the most of its places is the best guess.
void keep_one_stream_per_buffer(std::vector<Capture>& captures) {
    constexpr size_t stream_count = 4;
    std::array<std::array<uint32_t, stream_count>, StreamOutput{}.strides.size()> places_filled{};
    for (const auto& [element, place] : captures)
        ++places_filled[place.buffer_index].at(element->stream);
    std::erase_if(captures, [&](const Capture& capture) {
        const auto& of_streams = places_filled[capture.place.buffer_index];
        return &of_streams[capture.element->stream] != &*std::ranges::max_element(of_streams);
    });
}

/// Returns the captures in the order of their buffers and offsets.
std::vector<Capture> find_captures(const d3dspv_signature& outputs, const VaryingRemappers& remappers) {
    std::vector<Capture> captures;
    for (const Element& element : elements_of(outputs)) {
        if (!has_register(element))
            continue;
        dxil_spv_vulkan_stream_output place{};
        if (!remappers.stream_output(dxil_spv_d3d_stream_output{element.semantic, element.semantic_index}, place) ||
            (place.enable && (place.buffer_index >= StreamOutput{}.strides.size() || place.offset % 4 != 0)))
            refuse_varying(DXIL_SPV_ERROR_GENERIC, "the stream output remapper gives no valid place", element.semantic,
                           element.semantic_index);
        if (place.enable)
            captures.push_back({&element, place});
    }
    const auto place_of = [](const Capture& each) { return std::tuple(each.place.buffer_index, each.place.offset); };
    std::stable_sort(captures.begin(), captures.end(),
                     [&](const Capture& a, const Capture& b) { return place_of(a) < place_of(b); });
    keep_one_stream_per_buffer(captures);
    return captures;
}

} // namespace

void check_vertex_inputs(const d3dspv_signature& inputs, const VaryingRemappers& remappers) {
    for (const Element& input : elements_of(inputs)) {
        if (!has_location(input))
            continue;
        dxil_spv_vulkan_vertex_input place{input.register_index};
        if (!remappers.vertex_input(
                dxil_spv_d3d_vertex_input{input.semantic, input.semantic_index, input.register_index, 1}, place))
            refuse_varying(DXIL_SPV_ERROR_GENERIC, "the vertex input remapper gives no place", input.semantic,
                           input.semantic_index);
        if (place.location != input.register_index)
            refuse_varying(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE, "moving a vertex input is not supported", input.semantic,
                           input.semantic_index);
    }
}

PreviousOutputs find_previous_outputs(const d3dspv_signature& inputs, const VaryingRemappers& remappers) {
    PreviousOutputs outputs;
    uint32_t vertex_registers = 0;
    for (const Element& input : elements_of(inputs)) {
        if (!has_register(input))
            continue;
        Element output = input;
        // A built-in only needs to be listed, so that it is not taken to be unwritten.
        dxil_spv_vulkan_shader_stage_io place{0, first_component_of(input)};
        if (has_location(input)) {
            const std::string semantic = in_upper_case(input.semantic);
            place.location = input.register_index;
            const bool is_written = remappers.stage_input(
                dxil_spv_d3d_shader_stage_io{semantic.c_str(), input.semantic_index, input.register_index, 1}, place);
            if (!is_written && input.system_value == viewport_array_index)
                continue;
            if (!is_written || place.location >= location_count || place.component > 3)
                refuse_varying(DXIL_SPV_ERROR_GENERIC, "the stage input remapper gives no valid place", input.semantic,
                               input.semantic_index);
        }
        output.register_index = place.location;
        output.mask = input.mask >> first_component_of(input) << place.component & 0xf;
        const bool is_per_primitive = place.flags & DXIL_SPV_SHADER_STAGE_IO_PER_PRIMITIVE;
        (is_per_primitive ? outputs.of_primitives : outputs.of_vertices).push_back(output);
        if (!is_per_primitive)
            vertex_registers = std::max(vertex_registers, place.location + 1);
    }
    // d3dspv counts the registers of primitives from the location after the last register of the vertices.
    for (Element& output : outputs.of_primitives) {
        if (output.register_index < vertex_registers)
            refuse_varying(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE,
                           "a per-primitive input before a per-vertex one is not supported", output.semantic,
                           output.semantic_index);
        output.register_index -= vertex_registers;
    }
    return outputs;
}

std::vector<PlacedOutput> list_outputs(const d3dspv_signatures& signatures, d3dspv_stage stage) {
    std::vector<PlacedOutput> outputs;
    const auto add = [&](const d3dspv_signature& signature, bool is_per_primitive) {
        for (const Element& element : elements_of(signature)) {
            if (has_location(element) && element.stream == 0)
                outputs.push_back({in_upper_case(element.semantic), element.semantic_index, element.register_index,
                                   first_component_of(element), is_per_primitive});
        }
    };
    add(signatures.outputs, false);
    if (stage == D3DSPV_STAGE_MESH)
        add(signatures.patch_constants, true);
    return outputs;
}

void report_outputs(const std::vector<PlacedOutput>& outputs, const d3dspv_shader_properties& properties,
                    const VaryingRemappers& remappers) {
    for (const PlacedOutput& output : outputs) {
        const bool is_offset = output.is_per_primitive || properties.stage == D3DSPV_STAGE_HULL;
        const dxil_spv_vulkan_shader_stage_io actual{
            output.register_index + (is_offset ? properties.location_offset : 0), output.component,
            output.is_per_primitive ? DXIL_SPV_SHADER_STAGE_IO_PER_PRIMITIVE : DXIL_SPV_SHADER_STAGE_IO_NONE};
        dxil_spv_vulkan_shader_stage_io wanted = actual;
        const char* semantic = output.semantic.c_str();
        if (!remappers.stage_output(
                dxil_spv_d3d_shader_stage_io{semantic, output.semantic_index, output.register_index, 1}, wanted))
            refuse_varying(DXIL_SPV_ERROR_GENERIC, "the stage output remapper gives no place", semantic,
                           output.semantic_index);
        if (wanted.location != actual.location || wanted.component != actual.component)
            refuse_varying(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE, "moving an output is not supported", semantic,
                           output.semantic_index);
    }
}

StreamOutput find_stream_output(const d3dspv_signature& outputs, const VaryingRemappers& remappers) {
    const std::vector<Capture> captures = find_captures(outputs, remappers);
    StreamOutput result;
    std::array<uint32_t, 4> ends{};
    for (size_t i = 0; i < captures.size(); ++i) {
        const auto& [element, place] = captures[i];
        uint32_t& end = ends[place.buffer_index];
        if (place.offset > end)
            result.entries.push_back({element->stream, nullptr, 0, 0, (place.offset - end) / 4, place.buffer_index});
        // The remapper cannot say that only the first components are wanted, but then it leaves no room for the others.
        const bool has_next = i + 1 < captures.size() && captures[i + 1].place.buffer_index == place.buffer_index;
        const uint32_t limit = has_next ? captures[i + 1].place.offset : place.stride;
        auto count = static_cast<uint32_t>(std::popcount(element->mask));
        if (limit > place.offset)
            count = std::min(count, (limit - place.offset) / 4);
        result.entries.push_back(
            {element->stream, element->semantic, element->semantic_index, 0, count, place.buffer_index});
        result.strides[place.buffer_index] = place.stride;
        end = place.offset + 4 * count;
    }
    return result;
}

} // namespace d3dspv::dxil_spirv
