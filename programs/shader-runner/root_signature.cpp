#include "shader-runner/root_signature.h"

#include "shader-runner/binder.h"
#include "shader-runner/errors.h"
#include "shader-runner/host_buffers.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace d3dspv::runner {
namespace {

bool has_root_signature(const Source& source) {
    const d3dspv_source_info info = source.info();
    d3dspv_container* container = nullptr;
    if (d3dspv_container_parse(&info, &container, nullptr) != D3DSPV_OK)
        return false;
    uint32_t count = 0;
    const d3dspv_part* parts = d3dspv_container_get_parts(container, &count);
    const bool is_found = std::any_of(parts, parts + count, [](const d3dspv_part& part) {
        return std::string_view(part.tag, sizeof part.tag) == "RTS0";
    });
    d3dspv_container_free(container);
    return is_found;
}

RootArgument::Kind kind_of(const d3dspv_root_parameter& parameter) {
    if (parameter.type == D3DSPV_ROOT_TABLE)
        return RootArgument::table;
    return parameter.type == D3DSPV_ROOT_CONSTANTS ? RootArgument::constants : RootArgument::descriptor;
}

} // namespace

RootSignature parse_root_signature(const Source& source) {
    const d3dspv_source_info info = source.info();
    return make(d3dspv_root_signature_parse, d3dspv_root_signature_free, &info);
}

RootSignature find_root_signature(const std::vector<Source>& sources) {
    const auto holder = std::ranges::find_if(sources, has_root_signature);
    return holder == sources.end() ? nullptr : parse_root_signature(*holder);
}

std::vector<std::vector<View>> split_tables(const Test& test) {
    std::vector<std::vector<View>> tables;
    for (const std::vector<View>& set : test.tables) {
        for (const bool wants_samplers : {false, true}) {
            std::vector<View> table = set;
            std::erase_if(table,
                          [&](const View& view) { return view.is_in_heap || view.is_sampler() != wants_samplers; });
            if (!table.empty())
                tables.push_back(table);
        }
    }
    return tables;
}

RootSignature make_root_signature(const Test& test) {
    std::deque<std::vector<d3dspv_descriptor_range>> ranges;
    std::vector<d3dspv_root_parameter> parameters;
    for (const std::vector<View>& table : split_tables(test)) {
        std::vector<d3dspv_descriptor_range>& own = ranges.emplace_back();
        for (const View& view : table)
            own.push_back({view.kind->register_class, view.space, view.index, view.count, D3DSPV_OFFSET_APPEND});
        parameters.push_back(
            {.type = D3DSPV_ROOT_TABLE, .ranges = own.data(), .range_count = static_cast<uint32_t>(own.size())});
    }
    const d3dspv_root_signature_info info{.type = D3DSPV_STRUCTURE_TYPE_ROOT_SIGNATURE_INFO,
                                          .version = D3DSPV_ROOT_SIGNATURE_1_1,
                                          .flags = test.indexes_heaps()
                                                       ? uint32_t{D3DSPV_ROOT_SIGNATURE_RESOURCE_HEAP_INDEXED |
                                                                  D3DSPV_ROOT_SIGNATURE_SAMPLER_HEAP_INDEXED}
                                                       : 0,
                                          .parameters = parameters.data(),
                                          .parameter_count = static_cast<uint32_t>(parameters.size())};
    return make(d3dspv_root_signature_create, d3dspv_root_signature_free, &info);
}

void check_arguments(const std::vector<RootArgument>& arguments, const RootSignature& signature) {
    const d3dspv_root_signature_info& info = *d3dspv_root_signature_get_info(signature.get());
    if (arguments.size() > info.parameter_count)
        throw Failure(
            fmt::format("the test sets {} root parameters, but there are {}", arguments.size(), info.parameter_count));
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].kind != kind_of(info.parameters[i]))
            throw Failure(fmt::format("root parameter {} has a different Kind in the root signature", i));
    }
}

void write_arguments(const std::vector<RootArgument>& arguments, const d3dspv_layout_properties& layout,
                     const Test& test, uint32_t table_shift, Words& words, std::vector<Address>& addresses) {
    for (size_t i = 0; i < arguments.size(); ++i) {
        const RootArgument& argument = arguments[i];
        const d3dspv_root_argument& room = layout.arguments[i];
        if (room.size == 0)
            continue;
        if (argument.kind == RootArgument::table) {
            words[room.offset / 4] = argument.table_start << table_shift;
        } else if (argument.kind == RootArgument::descriptor) {
            addresses.push_back({Binder::slot_of(argument.view, 0), room.offset});
        } else {
            const Words constants = to_buffer(test.buffers[argument.view.buffer].elements[0].bytes).words;
            std::copy_n(constants.begin(), std::min<size_t>(constants.size(), room.size / 4), &words[room.offset / 4]);
        }
    }
}

Sampler to_sampler(const d3dspv_static_sampler& sampler) {
    // A D3D12_FILTER has bits for linear filtering, and then the reduction. Anisotropic filtering is treated as linear.
    enum : uint32_t { linear_mip = 0x1, linear_mag = 0x4, linear_min = 0x10, reduction_shift = 7 };
    enum : uint32_t { average, comparison, minimum, maximum };
    const uint32_t reduction = sampler.filter >> reduction_shift & 3;
    const auto filter = [&](uint32_t bit) { return sampler.filter & bit ? VK_FILTER_LINEAR : VK_FILTER_NEAREST; };
    // Address modes and comparisons are in Vulkan's order, but start at 1.
    const auto address = [](uint32_t mode) { return static_cast<VkSamplerAddressMode>(mode - 1); };
    constexpr std::array borders{VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK, VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK,
                                 VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE, VK_BORDER_COLOR_INT_OPAQUE_BLACK,
                                 VK_BORDER_COLOR_INT_OPAQUE_WHITE};

    Sampler result{.filter = filter(linear_mag),
                   .mip_filter =
                       sampler.filter & linear_mip ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                   .address_mode = address(sampler.address_u),
                   .min_filter = filter(linear_min),
                   .address_mode_v = address(sampler.address_v),
                   .address_mode_w = address(sampler.address_w),
                   .lod_bias = sampler.mip_lod_bias,
                   .min_lod = sampler.min_lod,
                   .max_lod = sampler.max_lod,
                   .border = borders.at(sampler.border_colour)};
    if (reduction == comparison)
        result.comparison = static_cast<VkCompareOp>(sampler.comparison - 1);
    else if (reduction != average)
        result.reduction = reduction == minimum ? VK_SAMPLER_REDUCTION_MODE_MIN : VK_SAMPLER_REDUCTION_MODE_MAX;
    return result;
}

} // namespace d3dspv::runner
