// Root signatures, which are stored in the part RTS0. They are held in the public API's structures, which it returns.
#pragma once

#include "base/limits.h"
#include "container/writer.h"
#include "d3dspv_root_signature.h"

namespace d3dspv::container {

inline constexpr Limit root_parameter_limit{"the number of root parameters", 4096};
inline constexpr Limit descriptor_range_limit{"the number of descriptor ranges", 0x10000};
/// This limit is Direct3D's.
inline constexpr Limit static_sampler_limit{"the number of static samplers", 2032};

/// Owns the arrays of a d3dspv_root_signature_info. convert() and read_root_signature() return only valid ones.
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

/// Returns a table's ranges, or none for any other parameter.
inline std::span<const d3dspv_descriptor_range> ranges_of(const d3dspv_root_parameter& parameter) {
    return {parameter.ranges, parameter.type == D3DSPV_ROOT_TABLE ? parameter.range_count : 0};
}

/// Returns the register class of root constants or of a root descriptor.
d3dspv_register_class register_class_of(d3dspv_root_parameter_type type);

/// Returns the offset of each range of a valid table, with D3DSPV_OFFSET_APPEND resolved.
std::vector<uint32_t> range_offsets(const d3dspv_root_parameter& table);

/// Checks Direct3D's rules. The pointers must be valid, and the enumerants in range.
void validate(const d3dspv_root_signature_info& info);

/// Copies a valid signature to a version. A later version keeps the meaning. An earlier one drops the flags that are
/// only promises, and fails if it would have to drop any other.
RootSignature convert(const d3dspv_root_signature_info& info, d3dspv_root_signature_version version);

/// Parses the data of an RTS0 part.
RootSignature read_root_signature(Bytes data);
NewPart write_root_signature(const d3dspv_root_signature_info& info);

} // namespace d3dspv::container
