#include "d3dspv_root_signature.h"
#include "vkd3d-compat/call.h"

namespace d3dspv::vkd3d {
namespace {

using RootSignature = std::unique_ptr<d3dspv_root_signature, void (*)(d3dspv_root_signature*)>;

/// Copies the bits, because the caller's number may not be a valid enumerant.
template <typename Enumeration>
void store(Enumeration& field, uint32_t value) {
    static_assert(sizeof field == sizeof value);
    std::memcpy(&field, &value, sizeof value);
}

d3dspv_root_signature_version checked_version(uint32_t version) {
    require_argument(version == D3DSPV_ROOT_SIGNATURE_1_0 || version == D3DSPV_ROOT_SIGNATURE_1_1,
                     "the version of the root signature is neither 1.0 nor 1.1");
    return static_cast<d3dspv_root_signature_version>(version);
}

template <typename Range>
std::vector<d3dspv_descriptor_range> ranges_of(const RootDescriptorTable& table) {
    std::vector<d3dspv_descriptor_range> ranges;
    for (const Range& each :
         list_of(static_cast<const Range*>(table.descriptor_ranges), table.descriptor_range_count)) {
        ranges.push_back({.space = each.register_space,
                          .first_register = each.base_shader_register,
                          .count = each.descriptor_count,
                          .offset = each.descriptor_table_offset});
        store(ranges.back().register_class, each.range_type);
        if constexpr (std::is_same_v<Range, DescriptorRange1>)
            ranges.back().flags = each.flags;
    }
    return ranges;
}

d3dspv_root_parameter parameter_of(const RootParameter& given, bool has_flags,
                                   std::vector<d3dspv_descriptor_range>& ranges) {
    d3dspv_root_parameter parameter{};
    store(parameter.type, given.parameter_type);
    store(parameter.visibility, given.shader_visibility);
    if (given.parameter_type == D3DSPV_ROOT_TABLE) {
        ranges = has_flags ? ranges_of<DescriptorRange1>(given.descriptor_table)
                           : ranges_of<DescriptorRange>(given.descriptor_table);
        parameter.ranges = ranges.data();
        parameter.range_count = static_cast<uint32_t>(ranges.size());
    } else if (given.parameter_type == D3DSPV_ROOT_CONSTANTS) {
        parameter.space = given.constants.register_space;
        parameter.register_index = given.constants.shader_register;
        parameter.constant_count = given.constants.value_count;
    } else {
        parameter.space = given.descriptor.register_space;
        parameter.register_index = given.descriptor.shader_register;
        parameter.flags = has_flags ? given.descriptor.flags : 0;
    }
    return parameter;
}

// The ABI's sampler is d3dspv's without its last field.
static_assert(sizeof(StaticSamplerDesc) == offsetof(d3dspv_static_sampler, flags));

RootSignature create(Call& call, const VersionedRootSignatureDesc* given) {
    require_argument(given, "the root signature is NULL");
    const d3dspv_root_signature_version version = checked_version(given->version);
    const RootSignatureDesc& desc = given->desc;
    std::vector<std::vector<d3dspv_descriptor_range>> ranges;
    std::vector<d3dspv_root_parameter> parameters;
    for (const RootParameter& each : list_of(desc.parameters, desc.parameter_count))
        parameters.push_back(parameter_of(each, version == D3DSPV_ROOT_SIGNATURE_1_1, ranges.emplace_back()));
    std::vector<d3dspv_static_sampler> samplers;
    for (const StaticSamplerDesc& each : list_of(desc.static_samplers, desc.static_sampler_count))
        std::memcpy(&samplers.emplace_back(), &each, sizeof each);

    const d3dspv_root_signature_info info{.type = D3DSPV_STRUCTURE_TYPE_ROOT_SIGNATURE_INFO,
                                          .version = version,
                                          .flags = desc.flags,
                                          .parameters = parameters.data(),
                                          .parameter_count = desc.parameter_count,
                                          .static_samplers = samplers.data(),
                                          .static_sampler_count = desc.static_sampler_count};
    return call.make(d3dspv_root_signature_free, d3dspv_root_signature_create, &info);
}

template <typename Range>
RootDescriptorTable hand_over_table(const d3dspv_root_parameter& table) {
    std::vector<Range> ranges;
    for (const d3dspv_descriptor_range& each : std::span(table.ranges, table.range_count)) {
        ranges.push_back({.range_type = each.register_class,
                          .descriptor_count = each.count,
                          .base_shader_register = each.first_register,
                          .register_space = each.space,
                          .descriptor_table_offset = each.offset});
        if constexpr (std::is_same_v<Range, DescriptorRange1>)
            ranges.back().flags = each.flags;
    }
    return {table.range_count, hand_over(ranges)};
}

void hand_over_parameter(const d3dspv_root_parameter& own, bool has_flags, RootParameter& parameter) {
    if (own.type == D3DSPV_ROOT_TABLE)
        parameter.descriptor_table =
            has_flags ? hand_over_table<DescriptorRange1>(own) : hand_over_table<DescriptorRange>(own);
    else if (own.type == D3DSPV_ROOT_CONSTANTS)
        parameter.constants = {own.register_index, own.space, own.constant_count};
    else
        parameter.descriptor = {own.register_index, own.space, own.flags};
    parameter.parameter_type = own.type;
    parameter.shader_visibility = own.visibility;
}

VersionedRootSignatureDesc hand_over_description(const d3dspv_root_signature& signature) {
    const d3dspv_root_signature_info& info = *d3dspv_root_signature_get_info(&signature);
    VersionedRootSignatureDesc result{checked_version(info.version), {.flags = info.flags}};
    std::unique_ptr<VersionedRootSignatureDesc, decltype(&vkd3d_shader_free_root_signature)> until_whole(
        &result, vkd3d_shader_free_root_signature);

    std::vector<StaticSamplerDesc> samplers;
    for (const d3dspv_static_sampler& each : std::span(info.static_samplers, info.static_sampler_count))
        std::memcpy(&samplers.emplace_back(), &each, sizeof(StaticSamplerDesc));
    result.desc.static_samplers = hand_over(samplers);
    result.desc.static_sampler_count = info.static_sampler_count;

    RootParameter* parameters = hand_over(std::vector<RootParameter>(info.parameter_count));
    result.desc.parameters = parameters;
    result.desc.parameter_count = info.parameter_count;
    for (uint32_t i = 0; i < info.parameter_count; ++i)
        hand_over_parameter(info.parameters[i], info.version == D3DSPV_ROOT_SIGNATURE_1_1, parameters[i]);
    return *until_whole.release();
}

} // namespace

Result vkd3d_shader_parse_root_signature(const Code* dxbc, VersionedRootSignatureDesc* signature, char** messages) {
    const CallerScope caller;
    return Call::run(messages, LogLevel::info, [&](Call& call) {
        require_argument(signature, "the pointer for the root signature is NULL");
        *signature = {};
        const d3dspv_source_info source = source_of(dxbc);
        *signature =
            hand_over_description(*call.make(d3dspv_root_signature_free, d3dspv_root_signature_parse, &source));
    });
}

Result vkd3d_shader_serialize_root_signature(const VersionedRootSignatureDesc* signature, Code* dxbc, char** messages) {
    const CallerScope caller;
    return Call::run(messages, LogLevel::info, [&](Call& call) {
        require_argument(dxbc, "the pointer for the container is NULL");
        *dxbc = {};
        *dxbc = hand_over(*call.make(d3dspv_blob_free, d3dspv_root_signature_write, create(call, signature).get()));
    });
}

Result vkd3d_shader_convert_root_signature(VersionedRootSignatureDesc* converted, uint32_t version,
                                           const VersionedRootSignatureDesc* signature) {
    const CallerScope caller;
    return Call::run(nullptr, LogLevel::none, [&](Call& call) {
        require_argument(converted, "the pointer for the root signature is NULL");
        const RootSignature original = create(call, signature);
        require_argument(version != signature->version, "the root signature has that version already");
        *converted = hand_over_description(*call.make(d3dspv_root_signature_free, d3dspv_root_signature_convert,
                                                      original.get(), checked_version(version)));
    });
}

void vkd3d_shader_free_root_signature(VersionedRootSignatureDesc* signature) {
    if (signature->version != D3DSPV_ROOT_SIGNATURE_1_0 && signature->version != D3DSPV_ROOT_SIGNATURE_1_1)
        return;
    const RootSignatureDesc& desc = signature->desc;
    for (const RootParameter& parameter : std::span(desc.parameters, desc.parameter_count)) {
        if (parameter.parameter_type == D3DSPV_ROOT_TABLE)
            release(parameter.descriptor_table.descriptor_ranges);
    }
    release(desc.parameters);
    release(desc.static_samplers);
    *signature = {};
}

} // namespace d3dspv::vkd3d
