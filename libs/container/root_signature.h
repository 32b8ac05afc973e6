// Root signatures, the part RTS0. They are held in the structures of the public API, which has to return them.
#pragma once

#include "base/limits.h"
#include "container/writer.h"
#include "d3dspv_root_signature.h"

namespace d3dspv::container {

inline constexpr Limit root_parameter_limit{"the number of root parameters", 4096};
inline constexpr Limit descriptor_range_limit{"the number of descriptor ranges", 0x10000};
/// Direct3D's.
inline constexpr Limit static_sampler_limit{"the number of static samplers", 2032};

/// Owns what a d3dspv_root_signature_info points to. One from convert() or read_root_signature() is valid.
class RootSignature {
public:
    RootSignature(d3dspv_root_signature_version version, uint32_t flags);
    RootSignature(RootSignature&&) = default;
    RootSignature& operator=(RootSignature&&) = default;

    /// The parameter's own pointer to ranges is ignored.
    void add(d3dspv_root_parameter parameter, std::vector<d3dspv_descriptor_range> ranges);
    void add(const d3dspv_static_sampler& sampler);

    const d3dspv_root_signature_info& info() const { return info_; }

private:
    d3dspv_root_signature_info info_;
    std::vector<d3dspv_root_parameter> parameters_;
    std::vector<std::vector<d3dspv_descriptor_range>> tables_;
    std::vector<d3dspv_static_sampler> samplers_;
};

inline std::span<const d3dspv_root_parameter> parameters_of(const d3dspv_root_signature_info& info) {
    return {info.parameters, info.parameter_count};
}

inline std::span<const d3dspv_static_sampler> samplers_of(const d3dspv_root_signature_info& info) {
    return {info.static_samplers, info.static_sampler_count};
}

/// Empty unless the parameter is a table.
inline std::span<const d3dspv_descriptor_range> ranges_of(const d3dspv_root_parameter& parameter) {
    return {parameter.ranges, parameter.type == D3DSPV_ROOT_TABLE ? parameter.range_count : 0};
}

/// Of root constants or a root descriptor.
d3dspv_register_class register_class_of(d3dspv_root_parameter_type type);

/// Where each range of a valid table starts, with D3DSPV_OFFSET_APPEND worked out.
std::vector<uint32_t> range_offsets(const d3dspv_root_parameter& table);

/// Applies Direct3D's rules. The pointers must be good, and the enumerants in range.
void validate(const d3dspv_root_signature_info& info);

/// A copy of a valid signature. Going up keeps the meaning; going down drops promises, and refuses to drop more.
RootSignature convert(const d3dspv_root_signature_info& info, d3dspv_root_signature_version version);

/// Takes the data of the part.
RootSignature read_root_signature(Bytes data);
NewPart write_root_signature(const d3dspv_root_signature_info& info);

} // namespace d3dspv::container
