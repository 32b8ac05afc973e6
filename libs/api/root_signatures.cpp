// The exported functions for root signatures and layouts.
#include "api/blob.h"
#include "api/boundary.h"
#include "api/layout.h"
#include "api/source.h"

using namespace d3dspv;
using namespace d3dspv::api;

struct d3dspv_root_signature {
    container::RootSignature value;
};

namespace {

std::unique_ptr<d3dspv_root_signature> object_of(container::RootSignature signature) {
    return std::make_unique<d3dspv_root_signature>(d3dspv_root_signature{std::move(signature)});
}

const d3dspv_root_signature_info& info_of(const d3dspv_root_signature* signature) {
    require_argument(signature, "the root signature is NULL");
    return signature->value.info();
}

container::RootSignature read_root_signature(const d3dspv_source_info& source) {
    const Bytes bytes = bytes_of(source);
    if (!container::Container::has_magic(bytes)) {
        // The data of an RTS0 part starts with its version, which is a small number.
        if (bytes.size() < 4 || load_unaligned<uint32_t>(bytes.data()) > 0xff)
            malformed("byte 0: this is not a compiled root signature; dxc -T rootsig_1_1 makes one from text");
        return container::read_root_signature(bytes);
    }
    const container::Container container = open_container(source);
    const container::Part* part = container.find({"RTS0"});
    if (!part)
        malformed("the container holds no root signature");
    return container::read_root_signature(part->data);
}

d3dspv_root_signature_version checked_version(const d3dspv_root_signature_version& version) {
    require_argument(raw_value(version) != 0, "the root signature version is 0");
    return checked_enumerant(version, D3DSPV_ROOT_SIGNATURE_1_2, "root signature version");
}

void check_description(const d3dspv_root_signature_info& info) {
    check_structure(info, D3DSPV_STRUCTURE_TYPE_ROOT_SIGNATURE_INFO, "d3dspv_root_signature_info");
    checked_version(info.version);
    container::root_parameter_limit.check(info.parameter_count);
    container::static_sampler_limit.check(info.static_sampler_count);
    uint64_t range_count = 0;
    const auto parameters = checked_list(info.parameters, info.parameter_count, "root parameters");
    check_each(parameters, "root parameter", [&](const d3dspv_root_parameter& parameter) {
        checked_enumerant(parameter.visibility, D3DSPV_VISIBILITY_MESH, "visibility");
        if (checked_enumerant(parameter.type, D3DSPV_ROOT_UAV, "type") != D3DSPV_ROOT_TABLE)
            return;
        container::descriptor_range_limit.check(range_count += parameter.range_count);
        for (const d3dspv_descriptor_range& range : checked_list(parameter.ranges, parameter.range_count, "ranges"))
            checked_enumerant(range.register_class, D3DSPV_REGISTER_SAMPLER, "register class");
    });
    check_each(
        checked_list(info.static_samplers, info.static_sampler_count, "static samplers"), "static sampler",
        [](const auto& sampler) { checked_enumerant(sampler.visibility, D3DSPV_VISIBILITY_MESH, "visibility"); });
    try {
        container::validate(info);
    } catch (const Error& error) {
        misused("{}", error.what());
    }
}

} // namespace

d3dspv_result d3dspv_root_signature_parse(const d3dspv_source_info* source, d3dspv_root_signature** signature,
                                          char** messages) {
    return make_object(signature, messages, name_of(source),
                       [&](std::string&) { return object_of(read_root_signature(checked_binary_source(source))); });
}

d3dspv_result d3dspv_root_signature_create(const d3dspv_root_signature_info* info, d3dspv_root_signature** signature,
                                           char** messages) {
    return make_object(signature, messages, nullptr, [&](std::string&) {
        require_argument(info, "the description is NULL");
        check_description(*info);
        return object_of(container::convert(*info, info->version));
    });
}

d3dspv_result d3dspv_root_signature_convert(const d3dspv_root_signature* signature,
                                            d3dspv_root_signature_version version, d3dspv_root_signature** converted,
                                            char** messages) {
    return make_object(converted, messages, nullptr, [&](std::string&) {
        const d3dspv_root_signature_info& info = info_of(signature);
        return object_of(container::convert(info, checked_version(version)));
    });
}

d3dspv_result d3dspv_root_signature_write(const d3dspv_root_signature* signature, d3dspv_blob** container,
                                          char** messages) {
    return make_object(container, messages, nullptr, [&](std::string&) {
        const container::NewPart part = container::write_root_signature(info_of(signature));
        return blob_of(container::write_container({&part, 1}));
    });
}

const d3dspv_root_signature_info* d3dspv_root_signature_get_info(const d3dspv_root_signature* signature) {
    return signature ? &signature->value.info() : nullptr;
}

void d3dspv_root_signature_free(d3dspv_root_signature* signature) {
    delete signature;
}

d3dspv_result d3dspv_layout_create(const d3dspv_root_signature* signature, const d3dspv_layout_info* info,
                                   d3dspv_layout** layout, char** messages) {
    return make_object(layout, messages, nullptr,
                       [&](std::string&) { return derive_layout(info_of(signature), info); });
}

const d3dspv_layout_properties* d3dspv_layout_get_properties(const d3dspv_layout* layout) {
    return layout ? &layout->properties : nullptr;
}

void d3dspv_layout_free(d3dspv_layout* layout) {
    delete layout;
}
