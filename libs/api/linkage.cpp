#include "api/linkage.h"

#include "api/boundary.h"
#include "api/signatures.h"
#include "vsir/names.h"

#include <algorithm>

namespace d3dspv::api {
namespace {

using container::SystemName;
using Element = d3dspv_signature_element;
using passes::RegisterSlice;
using vsir::Stage;

bool equal_but_for_case(std::string_view a, std::string_view b) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](char x, char y) { return lower(x) == lower(y); });
}

const Element* find(const d3dspv_signature& signature, const char* semantic, uint32_t index, uint32_t stream) {
    for (const Element& element : elements_of(signature)) {
        if (has_register(element) && element.semantic_index == index && element.stream == stream &&
            equal_but_for_case(element.semantic, semantic))
            return &element;
    }
    return nullptr;
}

const Element* find(const d3dspv_signature& signature, const Element& counterpart, uint32_t stream = 0) {
    return find(signature, counterpart.semantic, counterpart.semantic_index, stream);
}

uint32_t register_count_of(const d3dspv_signature& signature, bool with_system_values) {
    uint32_t count = 0;
    for (const Element& element : elements_of(signature)) {
        if (has_register(element) && (with_system_values || SystemName{element.system_value} == SystemName::none))
            count = std::max(count, element.register_index + 1);
    }
    return count;
}

RegisterSlice components_of(const Element& element, bool is_patch) {
    const auto first = static_cast<uint32_t>(std::countr_zero(element.mask));
    return {element.register_index, first, static_cast<uint32_t>(std::bit_width(element.mask)) - first, is_patch};
}

vsir::Scalar scalar_of(const Element& element) {
    switch (widened(element.component_type)) {
    case container::ComponentType::u32: return vsir::Scalar::u32;
    case container::ComponentType::i32: return vsir::Scalar::i32;
    default: return vsir::Scalar::f32;
    }
}

/// Returns the number of an element's first component, counted through all the registers.
uint32_t position_of(const Element& element) {
    return 4 * element.register_index + components_of(element, false).first;
}

/// Counts the clip or the cull distances that a stream has before a position.
uint32_t count_distances(std::span<const Element> elements, SystemName name, uint32_t stream,
                         uint32_t end = UINT32_MAX) {
    uint32_t count = 0;
    for (const Element& element : elements) {
        if (has_register(element) && SystemName{element.system_value} == name && element.stream == stream &&
            position_of(element) < end)
            count += components_of(element, false).count;
    }
    return count;
}

/// Whether an input is zero if no stage writes it. The pipeline itself supplies the other system values.
bool is_zero_unless_written(SystemName name) {
    using enum SystemName;
    return name == none || name == clip_distance || name == cull_distance || name == render_target_array_index ||
           name == viewport_array_index;
}

/// Whether a value is passed at a location. The other system values are built-ins, which have none.
bool passes_in_register(SystemName name) {
    using enum SystemName;
    return name == none || name == render_target_array_index || name == viewport_array_index || name == shading_rate;
}

/// Whether the signatures are a mesh shader's. Of the other stages that can precede a pixel shader, only a domain
/// shader has patch constants, and it also has inputs or tessellation factors.
bool looks_like_mesh(const d3dspv_signatures& signatures) {
    const auto is_factor = [](const Element& element) {
        return element.system_value >= number(SystemName::quad_edge_factor) &&
               element.system_value <= number(SystemName::line_density_factor);
    };
    const std::span<const Element> constants = elements_of(signatures.patch_constants);
    return !constants.empty() && signatures.inputs.element_count == 0 &&
           std::none_of(constants.begin(), constants.end(), is_factor);
}

class Linker {
public:
    Linker(Stage stage, const d3dspv_signatures& own) : stage_(stage), own_(own) {}

    passes::Linkage take() { return std::move(linkage_); }

    void link_to_previous(const d3dspv_link_info& info) {
        if (stage_ == Stage::vertex || !vsir::stages::graphics.contains(stage_))
            misused("a {} shader takes no inputs from a stage before it", vsir::name_of(stage_));
        const d3dspv_signatures& previous = *info.previous;
        const bool is_mesh =
            info.previous_stage == D3DSPV_STAGE_MESH ||
            (info.previous_stage == D3DSPV_STAGE_VERTEX && stage_ == Stage::pixel && looks_like_mesh(previous));
        if (is_mesh && stage_ != Stage::pixel)
            misused("a {} shader cannot follow a mesh shader", vsir::name_of(stage_));
        for (const Element& input : elements_of(own_.inputs)) {
            if (SystemName{input.system_value} == SystemName::position && stage_ == Stage::pixel)
                continue;
            const Element* of_primitive = is_mesh ? find(previous.patch_constants, input) : nullptr;
            const Element* source = of_primitive ? of_primitive : find(previous.outputs, input, info.previous_stream);
            link_input(input, false, source, of_primitive);
            if (source && !of_primitive && has_register(input))
                place_distances(elements_of(previous.outputs), *source);
        }
        for (const Element& input : elements_of(own_.patch_constants)) {
            if (stage_ == Stage::domain && SystemName{input.system_value} == SystemName::none)
                link_input(input, true, find(previous.patch_constants, input), true);
        }
        if (stage_ == Stage::domain)
            linkage_.control_point_registers = register_count_of(previous.outputs, true);
        if (stage_ == Stage::domain || is_mesh)
            linkage_.leading_registers =
                register_count_of(is_mesh ? previous.outputs : previous.patch_constants, is_mesh);
    }

    void link_to_following(const d3dspv_signatures& following, Stage following_stage, bool moves_outputs) {
        if (!may_follow(following_stage))
            misused("a {} shader cannot follow a {} shader", vsir::name_of(following_stage), vsir::name_of(stage_));
        linkage_.has_following = true;
        linkage_.precedes_other_stage = following_stage != Stage::pixel;
        if (moves_outputs && stage_ != Stage::hull && stage_ != Stage::mesh) {
            move_outputs(following.inputs);
            return;
        }
        drop_unread(own_.outputs, following.inputs, false);
        if (stage_ == Stage::mesh)
            drop_unread(own_.patch_constants, following.inputs, true);
    }

    void capture(const d3dspv_stream_output_info& info) {
        if (stage_ != Stage::vertex && stage_ != Stage::domain && stage_ != Stage::geometry)
            misused("a {} shader has no stream output", vsir::name_of(stage_));
        linkage_.rasterised_stream = std::min(info.rasterised_stream, vsir::stream_count);
        std::array<uint32_t, vsir::stream_count> ends{};
        check_each(std::span(info.entries, info.entry_count), "stream output entry", [&](const auto& entry) {
            if (entry.semantic)
                linkage_.captures.push_back({entry.stream, captured_part(entry), entry.buffer, ends[entry.buffer]});
            ends[entry.buffer] += 4 * entry.component_count;
        });
        for (size_t i = 0; i < ends.size(); ++i)
            linkage_.strides[i] = info.strides[i] ? info.strides[i] : ends[i];
    }

private:
    bool may_follow(Stage following) const {
        switch (following) {
        case Stage::hull: return stage_ == Stage::vertex;
        case Stage::domain: return stage_ == Stage::hull;
        case Stage::geometry: return stage_ == Stage::vertex || stage_ == Stage::domain;
        default: return may_follow(Stage::geometry) || stage_ == Stage::geometry || stage_ == Stage::mesh;
        }
    }

    void link_input(const Element& input, bool is_patch, const Element* source, bool source_is_patch) {
        if (!has_register(input))
            return;
        const RegisterSlice own = components_of(input, is_patch);
        if (source)
            linkage_.inputs.push_back({own, components_of(*source, source_is_patch), scalar_of(*source)});
        else if (is_zero_unless_written(SystemName{input.system_value}))
            linkage_.inputs.push_back({own, {.is_patch = is_patch}, scalar_of(input)});
    }

    /// If the latest input's source holds clip or cull distances, records where they are in their built-in array.
    void place_distances(std::span<const Element> outputs, const Element& source) {
        const SystemName name{source.system_value};
        if (name != SystemName::clip_distance && name != SystemName::cull_distance)
            return;
        linkage_.inputs.back().first_distance = count_distances(outputs, name, source.stream, position_of(source));
        linkage_.input_distances = {count_distances(outputs, SystemName::clip_distance, source.stream),
                                    count_distances(outputs, SystemName::cull_distance, source.stream)};
        require_argument(linkage_.input_distances->clip + linkage_.input_distances->cull <= vsir::DistanceCounts::most,
                         "the previous stage has more than 8 clip and cull distances");
    }

    void drop_unread(const d3dspv_signature& outputs, const d3dspv_signature& inputs, bool is_patch) {
        for (const Element& output : elements_of(outputs)) {
            if (!has_register(output) || output.stream != linkage_.rasterised_stream)
                continue;
            const Element* reader = find(inputs, output);
            if (!reader || (reader->flags & D3DSPV_ELEMENT_UNREAD))
                linkage_.unread_outputs.push_back(components_of(output, is_patch));
        }
    }

    void move_outputs(const d3dspv_signature& inputs) {
        for (const Element& output : elements_of(own_.outputs)) {
            if (has_register(output) && output.stream == linkage_.rasterised_stream)
                linkage_.unread_outputs.push_back(components_of(output, false));
        }
        for (const Element& input : elements_of(inputs)) {
            if (!has_register(input) || !passes_in_register(SystemName{input.system_value}))
                continue;
            const Element* output = find(own_.outputs, input, linkage_.rasterised_stream);
            linkage_.moves.push_back({output ? components_of(*output, false) : RegisterSlice{},
                                      components_of(input, false), scalar_of(input)});
        }
    }

    RegisterSlice captured_part(const d3dspv_stream_output_entry& entry) const {
        const Element* element = find(own_.outputs, entry.semantic, entry.semantic_index, entry.stream);
        if (!element)
            misused("stream {} has no output {}{}", entry.stream, printable(entry.semantic), entry.semantic_index);
        const RegisterSlice whole = components_of(*element, false);
        if (entry.first_component + entry.component_count > whole.count)
            misused("{}{} has only {} components", printable(entry.semantic), entry.semantic_index, whole.count);
        return {whole.location, whole.first + entry.first_component, entry.component_count};
    }

    Stage stage_;
    const d3dspv_signatures& own_;
    passes::Linkage linkage_;
};

} // namespace

passes::Linkage link(Stage stage, const d3dspv_signatures& own, const Chain& chain) {
    Linker linker(stage, own);
    if (chain.stream_output)
        linker.capture(*chain.stream_output);
    if (chain.link && chain.link->previous)
        linker.link_to_previous(*chain.link);
    if (chain.link && chain.link->following)
        linker.link_to_following(*chain.link->following, static_cast<Stage>(chain.link->following_stage),
                                 chain.info.flags & D3DSPV_COMPILE_MOVE_OUTPUTS);
    return linker.take();
}

} // namespace d3dspv::api
