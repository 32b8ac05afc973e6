#include "container/root_signature.h"

#include "base/ids.h"

namespace d3dspv::container {
namespace {

/// Converts volatility flags. In version 1.0 everything is volatile, which later versions must say with flags.
uint32_t converted_flags(uint32_t flags, uint32_t no_promises, d3dspv_root_signature_version from,
                         d3dspv_root_signature_version to) {
    if (to == D3DSPV_ROOT_SIGNATURE_1_0)
        return 0;
    return from == D3DSPV_ROOT_SIGNATURE_1_0 ? no_promises : flags;
}

} // namespace

RootSignature::RootSignature(d3dspv_root_signature_version version, uint32_t flags)
    : info_{.type = D3DSPV_STRUCTURE_TYPE_ROOT_SIGNATURE_INFO, .version = version, .flags = flags} {}

void RootSignature::add(d3dspv_root_parameter parameter, std::vector<d3dspv_descriptor_range> ranges) {
    parameter.range_count = size32(ranges);
    parameter.ranges = ranges.empty() ? nullptr : tables_.emplace_back(std::move(ranges)).data();
    parameters_.push_back(parameter);
    info_.parameters = parameters_.data();
    info_.parameter_count = size32(parameters_);
}

void RootSignature::add(const d3dspv_static_sampler& sampler) {
    samplers_.push_back(sampler);
    info_.static_samplers = samplers_.data();
    info_.static_sampler_count = size32(samplers_);
}

d3dspv_register_class register_class_of(d3dspv_root_parameter_type type) {
    switch (type) {
    case D3DSPV_ROOT_SRV: return D3DSPV_REGISTER_SRV;
    case D3DSPV_ROOT_UAV: return D3DSPV_REGISTER_UAV;
    default: return D3DSPV_REGISTER_CBV;
    }
}

std::vector<uint32_t> range_offsets(const d3dspv_root_parameter& table) {
    std::vector<uint32_t> offsets;
    uint32_t end = 0;
    for (const d3dspv_descriptor_range& range : ranges_of(table)) {
        offsets.push_back(range.offset == D3DSPV_OFFSET_APPEND ? end : range.offset);
        end = offsets.back() + range.count;
    }
    return offsets;
}

RootSignature convert(const d3dspv_root_signature_info& info, d3dspv_root_signature_version version) {
    RootSignature result(version, info.flags);
    for (const d3dspv_root_parameter& parameter : parameters_of(info)) {
        d3dspv_root_parameter copy{.type = parameter.type, .visibility = parameter.visibility};
        if (parameter.type != D3DSPV_ROOT_TABLE) {
            copy.space = parameter.space;
            copy.register_index = parameter.register_index;
            if (parameter.type == D3DSPV_ROOT_CONSTANTS)
                copy.constant_count = parameter.constant_count;
            else
                copy.flags = converted_flags(parameter.flags, D3DSPV_DATA_VOLATILE, info.version, version);
        }
        std::vector<d3dspv_descriptor_range> ranges;
        for (d3dspv_descriptor_range range : ranges_of(parameter)) {
            const uint32_t data = range.register_class == D3DSPV_REGISTER_SAMPLER ? 0 : uint32_t{D3DSPV_DATA_VOLATILE};
            range.flags = converted_flags(range.flags, D3DSPV_DESCRIPTORS_VOLATILE | data, info.version, version);
            ranges.push_back(range);
        }
        result.add(copy, std::move(ranges));
    }
    for (d3dspv_static_sampler sampler : samplers_of(info)) {
        if (version < D3DSPV_ROOT_SIGNATURE_1_2) {
            if (sampler.flags & D3DSPV_SAMPLER_NON_NORMALISED_COORDINATES)
                fail(Fault::invalid_argument, "static sampler {}: non-normalised coordinates need version 1.2",
                     result.info().static_sampler_count);
            sampler.flags = 0;
        }
        result.add(sampler);
    }
    return result;
}

} // namespace d3dspv::container
