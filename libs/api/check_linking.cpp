#include "api/boundary.h"
#include "api/chain.h"
#include "vsir/stage_interface.h"

#include <bitset>

namespace d3dspv::api {
namespace {

// These are Direct3D's limits.
constexpr Limit entry_limit{"the number of stream output entries", 512};
constexpr uint32_t max_stride = 2048;

void check_element(const d3dspv_signature_element& element) {
    require_argument(element.semantic, "the semantic is NULL");
    limits::semantic_length.check(std::strlen(element.semantic));
    checked_enumerant(element.component_type, D3DSPV_COMPONENT_FLOAT64, "component type");
    check_flags(element.flags, D3DSPV_ELEMENT_UNREAD, "element");
    require_argument(element.mask <= 0xf, "the mask has more than four components");
    require_argument(element.stream < vsir::stream_count, "the stream is past the last");
    require_argument(element.register_index < vsir::StageInterface::register_count ||
                         element.register_index == D3DSPV_NO_REGISTER,
                     "the register is past the last");
}

void check_signatures(const d3dspv_signatures* signatures) {
    if (signatures) {
        for (const d3dspv_signature& each : {signatures->inputs, signatures->outputs, signatures->patch_constants})
            check(each);
    }
}

} // namespace

void check(const d3dspv_signature& signature) {
    limits::signature_elements.check(signature.element_count);
    check_each(checked_list(signature.elements, signature.element_count, "signature elements"), "signature element",
               check_element);
}

void check(const d3dspv_link_info& info) {
    check_signatures(info.previous);
    check_signatures(info.following);
    require_argument(info.previous_stream < vsir::stream_count, "the stream of the previous stage is past the last");
    checked_enumerant(info.previous_stage, D3DSPV_STAGE_LIBRARY, "stage");
    checked_enumerant(info.following_stage, D3DSPV_STAGE_LIBRARY, "stage");
    if (info.following)
        require_argument(info.following_stage != D3DSPV_STAGE_VERTEX &&
                             vsir::stages::graphics.contains(static_cast<vsir::Stage>(info.following_stage)),
                         "the following stage must be a hull, domain, geometry or pixel shader");
}

void check(const d3dspv_stream_output_info& info) {
    require_argument(info.rasterised_stream < vsir::stream_count || info.rasterised_stream == D3DSPV_NO_STREAM,
                     "the rasterised stream is past the last");
    for (const uint32_t stride : info.strides) {
        if (stride % 4 != 0 || stride > max_stride)
            misused("the stride {} is not a multiple of 4 up to {}", stride, max_stride);
    }
    entry_limit.check(info.entry_count);
    std::array<uint64_t, vsir::stream_count> sizes{};
    std::array<std::optional<uint32_t>, vsir::stream_count> streams;
    const auto entries = checked_list(info.entries, info.entry_count, "stream output entries");
    check_each(entries, "stream output entry", [&](const d3dspv_stream_output_entry& entry) {
        require_argument(entry.stream < vsir::stream_count, "the stream is past the last");
        require_argument(entry.buffer < sizes.size(), "the buffer is past the last");
        require_argument(entry.component_count != 0, "it has no components");
        if (entry.semantic)
            require_argument(uint64_t{entry.first_component} + entry.component_count <= 4,
                             "the components run past the fourth");
        require_argument(streams[entry.buffer].value_or(entry.stream) == entry.stream,
                         "another stream goes to the same buffer");
        streams[entry.buffer] = entry.stream;
        sizes[entry.buffer] += uint64_t{4} * entry.component_count;
        const uint32_t room = info.strides[entry.buffer] ? info.strides[entry.buffer] : max_stride;
        if (sizes[entry.buffer] > room)
            misused("it ends past the {} bytes that a vertex has in buffer {}", room, entry.buffer);
    });
}

void check(const d3dspv_usage_info& info) {
    constexpr uint32_t usage_count = 14;
    constexpr uint32_t index_count = 16;
    std::bitset<usage_count * index_count> semantics;
    std::bitset<vsir::StageInterface::register_count> locations;
    check_each(checked_list(info.locations, info.location_count, "usage locations"), "usage location",
               [&](const d3dspv_usage_location& each) {
                   require_argument(each.usage < usage_count, "the usage is unknown");
                   require_argument(each.usage_index < index_count, "the usage's index is past the last");
                   require_argument(each.location < vsir::StageInterface::register_count,
                                    "the location is past the last");
                   const uint32_t semantic = each.usage * index_count + each.usage_index;
                   require_argument(!semantics[semantic], "an earlier entry has the same usage and index");
                   require_argument(!locations[each.location], "an earlier entry has the same location");
                   semantics.set(semantic);
                   locations.set(each.location);
               });
}

} // namespace d3dspv::api
