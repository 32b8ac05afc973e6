#include "dxil-spirv-compat/remappers.h"

#include "dxil-spirv-compat/blob.h"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

namespace d3dspv::dxil_spirv {
namespace {

uint32_t view_of(d3dspv_resource_kind kind) {
    switch (kind) {
    case D3DSPV_RESOURCE_CONSTANT_BUFFER:
    case D3DSPV_RESOURCE_SAMPLER: return 0;
    case D3DSPV_RESOURCE_RAW_BUFFER:
    case D3DSPV_RESOURCE_STRUCTURED_BUFFER: return D3DSPV_VIEW_UNTYPED_BUFFER;
    case D3DSPV_RESOURCE_TYPED_BUFFER: return D3DSPV_VIEW_TYPED_BUFFER;
    case D3DSPV_RESOURCE_ACCELERATION_STRUCTURE: return D3DSPV_VIEW_ACCELERATION_STRUCTURE;
    default: return D3DSPV_VIEW_TEXTURE;
    }
}

dxil_spv_resource_kind kind_of(const d3dspv_resource& resource) {
    static constexpr std::array kinds = {DXIL_SPV_RESOURCE_KIND_CONSTANT_BUFFER,
                                         DXIL_SPV_RESOURCE_KIND_SAMPLER,
                                         DXIL_SPV_RESOURCE_KIND_RAW_BUFFER,
                                         DXIL_SPV_RESOURCE_KIND_STRUCTURED_BUFFER,
                                         DXIL_SPV_RESOURCE_KIND_TYPED_BUFFER,
                                         DXIL_SPV_RESOURCE_KIND_TEXTURE_1D,
                                         DXIL_SPV_RESOURCE_KIND_TEXTURE_1D_ARRAY,
                                         DXIL_SPV_RESOURCE_KIND_TEXTURE_2D,
                                         DXIL_SPV_RESOURCE_KIND_TEXTURE_2D_ARRAY,
                                         DXIL_SPV_RESOURCE_KIND_TEXTURE_2DMS,
                                         DXIL_SPV_RESOURCE_KIND_TEXTURE_2D_MS_ARRAY,
                                         DXIL_SPV_RESOURCE_KIND_TEXTURE_3D,
                                         DXIL_SPV_RESOURCE_KIND_TEXTURE_CUBE,
                                         DXIL_SPV_RESOURCE_KIND_TEXTURE_CUBE_ARRAY,
                                         DXIL_SPV_RESOURCE_KIND_RT_ACCELERATION_STRUCTURE};
    if (!(resource.flags & D3DSPV_RESOURCE_SAMPLER_FEEDBACK))
        return kinds.at(resource.kind);
    return resource.kind == D3DSPV_RESOURCE_TEXTURE_2D ? DXIL_SPV_RESOURCE_KIND_FEEDBACK_TEXTURE_2D
                                                       : DXIL_SPV_RESOURCE_KIND_FEEDBACK_TEXTURE_2D_ARRAY;
}

uint32_t alignment_of(const d3dspv_resource& resource) {
    constexpr uint32_t raw_view_alignment = 16;
    if (resource.kind == D3DSPV_RESOURCE_STRUCTURED_BUFFER)
        return resource.size & (0U - resource.size);
    return resource.kind == D3DSPV_RESOURCE_RAW_BUFFER ? raw_view_alignment : 0;
}

Range range_of(const d3dspv_resource& resource, d3dspv_stage stage, uint32_t index) {
    const bool is_heap = resource.flags & D3DSPV_RESOURCE_HEAP;
    return {resource,
            view_of(resource.kind),
            {.stage = stage_of(stage),
             .kind = kind_of(resource),
             .resource_index = index,
             .register_space = is_heap ? UINT32_MAX : resource.space,
             .register_index = is_heap ? UINT32_MAX : resource.first_register,
             .range_size = is_heap ? UINT32_MAX : resource.count,
             .alignment = alignment_of(resource)}};
}

auto mapping_key_of(const Range& range) {
    return std::tuple(range.resource.register_class, range.question.register_space, range.question.register_index,
                      range.view);
}

/// vkd3d-proton gives the texel view of a structured buffer the widest format that divides its stride.
bool has_word_texels(const d3dspv_resource& resource) {
    return resource.kind != D3DSPV_RESOURCE_STRUCTURED_BUFFER || (resource.size % 8 == 4 && resource.size % 12 != 0);
}

/// The result asks for as much as either does.
void merge(Range& range, const Range& other) {
    range.resource.flags |= other.resource.flags;
    range.resource.size = std::max(range.resource.size, other.resource.size);
    range.question.range_size = std::max(range.question.range_size, other.question.range_size);
    if (other.question.alignment < range.question.alignment)
        range.question.kind = other.question.kind;
    range.question.alignment = std::min(range.question.alignment, other.question.alignment);
    if (other.resource.kind == D3DSPV_RESOURCE_RAW_BUFFER)
        range.resource.kind = D3DSPV_RESOURCE_RAW_BUFFER;
}

} // namespace

std::string Range::describe() const {
    const std::string letter(1, std::string_view("tubs")[resource.register_class]);
    if (has(D3DSPV_RESOURCE_HEAP))
        return "the descriptor heap, seen as " + letter + " registers,";
    return letter + std::to_string(resource.first_register) + " of space " + std::to_string(resource.space);
}

std::vector<Range> used_ranges(const d3dspv_shader& shader) {
    const d3dspv_stage stage = d3dspv_shader_get_properties(&shader)->stage;
    std::array<uint32_t, D3DSPV_REGISTER_SAMPLER + 1> class_sizes{};
    std::vector<Range> declared;
    for (uint32_t i = 0; const d3dspv_resource* resource = d3dspv_shader_get_resource(&shader, i); ++i) {
        const uint32_t index = class_sizes[resource->register_class]++;
        if (resource->flags & D3DSPV_RESOURCE_USED)
            declared.push_back(range_of(*resource, stage, index));
    }
    std::sort(declared.begin(), declared.end(), [](const Range& a, const Range& b) {
        return std::tuple(mapping_key_of(a), a.question.resource_index) <
               std::tuple(mapping_key_of(b), b.question.resource_index);
    });
    std::vector<Range> ranges;
    ranges.reserve(declared.size());
    bool are_all_words = true;
    for (const Range& range : declared) {
        const bool is_same = !ranges.empty() && mapping_key_of(ranges.back()) == mapping_key_of(range);
        if (is_same)
            merge(ranges.back(), range);
        else
            ranges.push_back(range);
        are_all_words = has_word_texels(range.resource) && (are_all_words || !is_same);
        if (!are_all_words && ranges.back().has(D3DSPV_RESOURCE_SPARSE_STATUS))
            fail(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE, "reading the tile status of " + range.describe() +
                                                         " is not supported, because vkd3d-proton does not view a "
                                                         "structured buffer of that stride as 32-bit texels");
    }
    return ranges;
}

std::optional<Place> ResourceRemappers::ask(d3dspv_register_class register_class, const dxil_spv_d3d_binding& question,
                                            bool has_counter) const {
    const dxil_spv_vulkan_binding same_numbers{.set = question.register_space, .binding = question.register_index};
    Place place{.view = same_numbers, .count = question.range_size};
    bool is_found = true;
    if (register_class == D3DSPV_REGISTER_SRV && srv) {
        dxil_spv_srv_vulkan_binding answer{.buffer_binding = same_numbers};
        is_found = srv(question, answer);
        place.view = answer.buffer_binding;
        place.offsets = answer.offset_binding;
    } else if (register_class == D3DSPV_REGISTER_UAV) {
        dxil_spv_uav_vulkan_binding answer{.buffer_binding = same_numbers};
        is_found = uav ? uav(dxil_spv_uav_d3d_binding{question, has_counter}, answer) : !has_counter;
        place.view = answer.buffer_binding;
        place.counter = answer.counter_binding;
        place.offsets = answer.offset_binding;
    } else if (register_class == D3DSPV_REGISTER_CBV && cbv) {
        dxil_spv_cbv_vulkan_binding answer{.vulkan = {same_numbers}};
        is_found = cbv(question, answer);
        if (answer.push_constant)
            place.root_constant = answer.vulkan.push_constant.offset_in_words;
        else
            place.view = answer.vulkan.uniform_binding;
    } else if (register_class == D3DSPV_REGISTER_SAMPLER && sampler) {
        is_found = sampler(question, place.view);
    }
    return is_found ? std::optional(place) : std::nullopt;
}

Place ResourceRemappers::require_place(const Range& range) const {
    dxil_spv_d3d_binding question = range.question;
    // Vulkan reports the residency of a buffer only if it is a texel buffer, which is how callers bind a typed one.
    if (range.view == D3DSPV_VIEW_UNTYPED_BUFFER && range.has(D3DSPV_RESOURCE_SPARSE_STATUS))
        question.kind = DXIL_SPV_RESOURCE_KIND_TYPED_BUFFER;
    const auto ask_caller = [&] {
        return ask(range.resource.register_class, question, range.has(D3DSPV_RESOURCE_COUNTER));
    };
    std::optional<Place> place = ask_caller();
    // An unbounded array may be bound to a single root descriptor, and callers expect to be asked again for that.
    if (!place && question.range_size == UINT32_MAX && !range.has(D3DSPV_RESOURCE_HEAP)) {
        question.range_size = 1;
        place = ask_caller();
    }
    if (!place)
        fail(DXIL_SPV_ERROR_GENERIC, range.describe() + " has no place in the root signature");
    return *place;
}

} // namespace d3dspv::dxil_spirv
