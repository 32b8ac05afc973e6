// The exported functions that parse a blob and describe it.
#include "dxil-spirv-compat/blob.h"
#include "dxil-spirv-compat/remappers.h"

#include <cstdio>
#include <cstring>
#include <span>

using namespace d3dspv::dxil_spirv;

namespace {

dxil_spv_result refuse_parsing(dxil_spv_parsed_blob* blob, const char* cause) {
    *blob = nullptr;
    return guarded([&] { fail(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE, cause); });
}

dxil_spv_result get_name(dxil_spv_parsed_blob blob, unsigned index, std::string EntryPoint::*form, const char** name) {
    if (index >= blob->entry_points.size())
        return DXIL_SPV_ERROR_INVALID_ARGUMENT;
    *name = (blob->entry_points[index].*form).c_str();
    return DXIL_SPV_SUCCESS;
}

/// vkd3d-proton also asks about the plain compute shaders of a library, which is not worth a message.
dxil_spv_result refuse_node(dxil_spv_parsed_blob blob, unsigned index) {
    if (index >= blob->entry_points.size() || blob->entry_points[index].stage != D3DSPV_STAGE_NODE)
        return DXIL_SPV_ERROR_NO_DATA;
    return guarded([] { fail(DXIL_SPV_ERROR_UNSUPPORTED_FEATURE, "a node of a work graph is not supported"); });
}

/// Parsing the shader has checked this header.
std::string_view bitcode_of(const d3dspv_part& part) {
    struct {
        uint32_t version, word_count, magic, dxil_version, offset, size;
    } header{};
    std::memcpy(&header, part.data, sizeof header);
    return {static_cast<const char*>(part.data) + offsetof(decltype(header), magic) + header.offset, header.size};
}

} // namespace

dxil_spv_result dxil_spv_parse_dxil_blob(const void* data, size_t size, dxil_spv_parsed_blob* blob) {
    *blob = nullptr;
    return guarded([&] {
        require_argument(data, "the shader is NULL");
        *blob = new dxil_spv_parsed_blob_s(data, size);
    });
}

dxil_spv_result dxil_spv_parse_reflection_dxil_blob(const void* /*data*/, size_t /*size*/, dxil_spv_parsed_blob* blob) {
    return refuse_parsing(blob, "reading the reflection in a STAT part is not supported");
}

dxil_spv_result dxil_spv_parse_dxil(const void* /*data*/, size_t /*size*/, dxil_spv_parsed_blob* blob) {
    return refuse_parsing(blob, "DXIL without its container is not supported");
}

void dxil_spv_parsed_blob_free(dxil_spv_parsed_blob blob) {
    delete blob;
}

dxil_spv_result dxil_spv_parsed_blob_get_disassembled_ir(dxil_spv_parsed_blob blob, const char** text) {
    return guarded([&] {
        if (blob->listing.empty()) {
            const d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO,
                                           .output_type = D3DSPV_OUTPUT_D3D_ASM};
            std::string warnings;
            blob->listing =
                d3dspv::adapter::bytes_of(*make<d3dspv_module>(warnings, d3dspv_translate, &blob->source, &info));
        }
        *text = blob->listing.c_str();
    });
}

void dxil_spv_parsed_blob_dump_llvm_ir(dxil_spv_parsed_blob blob) {
    if (const char* text = nullptr; dxil_spv_parsed_blob_get_disassembled_ir(blob, &text) == DXIL_SPV_SUCCESS)
        std::fputs(text, stderr);
}

dxil_spv_result dxil_spv_parsed_blob_get_raw_ir(dxil_spv_parsed_blob blob, const void** data, size_t* size) {
    return guarded([&] {
        std::string warnings;
        const auto container = make<d3dspv_container>(warnings, d3dspv_container_parse, &blob->source);
        const d3dspv_part* part = d3dspv::adapter::find_dxil(*container);
        if (!part)
            fail(DXIL_SPV_ERROR_NO_DATA, "the shader has no LLVM bitcode");
        const std::string_view bitcode = bitcode_of(*part);
        *data = bitcode.data();
        *size = bitcode.size();
    });
}

dxil_spv_shader_stage dxil_spv_parsed_blob_get_shader_stage(dxil_spv_parsed_blob blob) {
    return dxil_spv_parsed_blob_get_shader_stage_for_entry(blob, nullptr);
}

dxil_spv_shader_stage dxil_spv_parsed_blob_get_shader_stage_for_entry(dxil_spv_parsed_blob blob, const char* name) {
    const uint32_t index = name ? blob->find_entry_point(name) : 0;
    return index < blob->entry_points.size() ? stage_of(blob->entry_points[index].stage) : DXIL_SPV_STAGE_UNKNOWN;
}

dxil_spv_result dxil_spv_parsed_blob_get_num_entry_points(dxil_spv_parsed_blob blob, unsigned* count) {
    *count = count_of(blob->entry_points);
    return DXIL_SPV_SUCCESS;
}

dxil_spv_result dxil_spv_parsed_blob_get_entry_index_by_name(dxil_spv_parsed_blob blob, const char* name,
                                                             unsigned* index) {
    *index = blob->find_entry_point(name);
    return *index < blob->entry_points.size() ? DXIL_SPV_SUCCESS : DXIL_SPV_ERROR_GENERIC;
}

dxil_spv_result dxil_spv_parsed_blob_get_entry_point_name(dxil_spv_parsed_blob blob, unsigned index,
                                                          const char** name) {
    return get_name(blob, index, &EntryPoint::mangled_name, name);
}

dxil_spv_result dxil_spv_parsed_blob_get_entry_point_demangled_name(dxil_spv_parsed_blob blob, unsigned index,
                                                                    const char** name) {
    return get_name(blob, index, &EntryPoint::name, name);
}

dxil_spv_result dxil_spv_parsed_blob_get_entry_point_node_input(dxil_spv_parsed_blob blob, unsigned index,
                                                                dxil_spv_node_input_data* /*input*/) {
    return refuse_node(blob, index);
}

dxil_spv_result dxil_spv_parsed_blob_get_entry_point_num_node_outputs(dxil_spv_parsed_blob blob, unsigned index,
                                                                      unsigned* count) {
    *count = 0;
    return refuse_node(blob, index);
}

dxil_spv_result dxil_spv_parsed_blob_get_entry_point_node_output(dxil_spv_parsed_blob blob, unsigned index,
                                                                 unsigned /*output_index*/,
                                                                 dxil_spv_node_output_data* /*output*/) {
    return refuse_node(blob, index);
}

dxil_spv_result dxil_spv_parsed_blob_scan_resources(dxil_spv_parsed_blob blob, dxil_spv_srv_remapper_cb srv,
                                                    dxil_spv_sampler_remapper_cb sampler, dxil_spv_cbv_remapper_cb cbv,
                                                    dxil_spv_uav_remapper_cb uav, void* userdata) {
    return guarded([&] {
        const ResourceRemappers remappers{{srv, userdata}, {uav, userdata}, {cbv, userdata}, {sampler, userdata}};
        for (uint32_t i = 0; i < blob->entry_points.size(); ++i) {
            for (const Range& range : used_ranges(*blob->lease(i).shader))
                remappers.require_place(range);
        }
    });
}

unsigned dxil_spv_parsed_blob_get_num_rdat_subobjects(dxil_spv_parsed_blob blob) {
    return count_of(blob->subobjects);
}

void dxil_spv_parsed_blob_get_rdat_subobject(dxil_spv_parsed_blob blob, unsigned index,
                                             dxil_spv_rdat_subobject* subobject) {
    *subobject = index < blob->subobjects.size() ? blob->subobjects[index].description : dxil_spv_rdat_subobject{};
}
