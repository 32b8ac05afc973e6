/* dxil-spirv's C interface, version 2.68, as d3dspv implements it. The names and layouts are that project's, so that
 * vkd3d-proton builds against this header unchanged. See doc/proton.md.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef D3DSPV_DXIL_SPIRV_C_H
#define D3DSPV_DXIL_SPIRV_C_H

#include "dxil_spirv/options.h"
#include "dxil_spirv/types.h"

#define DXIL_SPV_API_VERSION_MAJOR 2
#define DXIL_SPV_API_VERSION_MINOR 68
#define DXIL_SPV_API_VERSION_PATCH 0
#define DXIL_SPV_DESCRIPTOR_QA_INTERFACE_VERSION 2
#define DXIL_SPV_INSTRUCTION_INSTRUMENTATION_INTERFACE_VERSION 2

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(default)
#endif

void dxil_spv_get_version(unsigned* major, unsigned* minor, unsigned* patch);
/* Messages of the calling thread go to this callback, or without one to standard error. */
void dxil_spv_set_thread_log_callback(dxil_spv_log_cb callback, void* userdata);

/* d3dspv needs no allocator context, so these do nothing. */
void dxil_spv_begin_thread_allocator_context(void);
void dxil_spv_end_thread_allocator_context(void);
void dxil_spv_reset_thread_allocator_context(void);

/* A parsed shader or library. It must outlive its converters. */
typedef struct dxil_spv_parsed_blob_s* dxil_spv_parsed_blob;

/* Takes a container of DXBC or DXIL, and does not check its checksum. */
dxil_spv_result dxil_spv_parse_dxil_blob(const void* data, size_t size, dxil_spv_parsed_blob* blob);
/* d3dspv refuses these two, which are for a STAT part and for bitcode without a container. */
dxil_spv_result dxil_spv_parse_reflection_dxil_blob(const void* data, size_t size, dxil_spv_parsed_blob* blob);
dxil_spv_result dxil_spv_parse_dxil(const void* data, size_t size, dxil_spv_parsed_blob* blob);
void dxil_spv_parsed_blob_free(dxil_spv_parsed_blob blob);

/* The first two give d3dspv's listing, and the third gives the LLVM bitcode. */
void dxil_spv_parsed_blob_dump_llvm_ir(dxil_spv_parsed_blob blob);
dxil_spv_result dxil_spv_parsed_blob_get_disassembled_ir(dxil_spv_parsed_blob blob, const char** text);
dxil_spv_result dxil_spv_parsed_blob_get_raw_ir(dxil_spv_parsed_blob blob, const void** data, size_t* size);

/* A shader that is not a library has one entry point. An entry point is found by its plain or its mangled name. */
dxil_spv_shader_stage dxil_spv_parsed_blob_get_shader_stage(dxil_spv_parsed_blob blob);
dxil_spv_shader_stage dxil_spv_parsed_blob_get_shader_stage_for_entry(dxil_spv_parsed_blob blob, const char* name);
dxil_spv_result dxil_spv_parsed_blob_get_num_entry_points(dxil_spv_parsed_blob blob, unsigned* count);
dxil_spv_result dxil_spv_parsed_blob_get_entry_index_by_name(dxil_spv_parsed_blob blob, const char* name,
                                                             unsigned* index);
dxil_spv_result dxil_spv_parsed_blob_get_entry_point_name(dxil_spv_parsed_blob blob, unsigned index, const char** name);
dxil_spv_result dxil_spv_parsed_blob_get_entry_point_demangled_name(dxil_spv_parsed_blob blob, unsigned index,
                                                                    const char** name);

/* These fail, because d3dspv refuses work graphs. */
dxil_spv_result dxil_spv_parsed_blob_get_entry_point_node_input(dxil_spv_parsed_blob blob, unsigned index,
                                                                dxil_spv_node_input_data* input);
dxil_spv_result dxil_spv_parsed_blob_get_entry_point_num_node_outputs(dxil_spv_parsed_blob blob, unsigned index,
                                                                      unsigned* count);
dxil_spv_result dxil_spv_parsed_blob_get_entry_point_node_output(dxil_spv_parsed_blob blob, unsigned index,
                                                                 unsigned output_index,
                                                                 dxil_spv_node_output_data* output);

/* Calls a remapper for each resource that the code uses, and ignores the places that it gives. */
dxil_spv_result dxil_spv_parsed_blob_scan_resources(dxil_spv_parsed_blob blob, dxil_spv_srv_remapper_cb srv,
                                                    dxil_spv_sampler_remapper_cb sampler, dxil_spv_cbv_remapper_cb cbv,
                                                    dxil_spv_uav_remapper_cb uav, void* userdata);

unsigned dxil_spv_parsed_blob_get_num_rdat_subobjects(dxil_spv_parsed_blob blob);
void dxil_spv_parsed_blob_get_rdat_subobject(dxil_spv_parsed_blob blob, unsigned index,
                                             dxil_spv_rdat_subobject* subobject);

/* One compilation: set it up, run it, and then ask for its results. */
typedef struct dxil_spv_converter_s* dxil_spv_converter;

dxil_spv_result dxil_spv_create_converter(dxil_spv_parsed_blob blob, dxil_spv_converter* converter);
dxil_spv_result dxil_spv_create_converter_with_reflection(dxil_spv_parsed_blob blob, dxil_spv_parsed_blob reflection,
                                                          dxil_spv_converter* converter);
void dxil_spv_converter_free(dxil_spv_converter converter);

dxil_spv_bool dxil_spv_converter_supports_option(dxil_spv_option option);
dxil_spv_result dxil_spv_converter_add_option(dxil_spv_converter converter, const dxil_spv_option_base* option);
void dxil_spv_converter_set_entry_point(dxil_spv_converter converter, const char* name);
/* Tells a domain shader what dxil_spv_converter_get_patch_location_offset() gave for its hull shader. */
void dxil_spv_converter_set_patch_location_offset(dxil_spv_converter converter, unsigned offset);

void dxil_spv_converter_set_srv_remapper(dxil_spv_converter converter, dxil_spv_srv_remapper_cb remapper,
                                         void* userdata);
void dxil_spv_converter_set_uav_remapper(dxil_spv_converter converter, dxil_spv_uav_remapper_cb remapper,
                                         void* userdata);
void dxil_spv_converter_set_cbv_remapper(dxil_spv_converter converter, dxil_spv_cbv_remapper_cb remapper,
                                         void* userdata);
void dxil_spv_converter_set_sampler_remapper(dxil_spv_converter converter, dxil_spv_sampler_remapper_cb remapper,
                                             void* userdata);
void dxil_spv_converter_set_vertex_input_remapper(dxil_spv_converter converter,
                                                  dxil_spv_vertex_input_remapper_cb remapper, void* userdata);
void dxil_spv_converter_set_stream_output_remapper(dxil_spv_converter converter,
                                                   dxil_spv_stream_output_remapper_cb remapper, void* userdata);
void dxil_spv_converter_set_stage_input_remapper(dxil_spv_converter converter,
                                                 dxil_spv_shader_stage_io_remapper_cb remapper, void* userdata);
void dxil_spv_converter_set_stage_output_remapper(dxil_spv_converter converter,
                                                  dxil_spv_shader_stage_io_remapper_cb remapper, void* userdata);

/* Root data holds the root descriptors' addresses, and then the root constants. */
void dxil_spv_converter_set_root_descriptor_count(dxil_spv_converter converter, unsigned count);
void dxil_spv_converter_set_root_constant_word_count(dxil_spv_converter converter, unsigned count);
dxil_spv_result dxil_spv_converter_set_meta_descriptor(dxil_spv_converter converter, dxil_spv_meta_descriptor meta,
                                                       dxil_spv_meta_descriptor_kind kind, unsigned set,
                                                       unsigned binding_or_index);

/* Each of these appends a parameter to the shader record. The ranges between a begin and an end share one table. */
void dxil_spv_converter_add_local_root_constants(dxil_spv_converter converter, unsigned space, unsigned register_index,
                                                 unsigned word_count);
void dxil_spv_converter_add_local_root_descriptor(dxil_spv_converter converter, dxil_spv_resource_class resource_class,
                                                  unsigned space, unsigned register_index);
void dxil_spv_converter_add_local_root_descriptor_table(dxil_spv_converter converter,
                                                        dxil_spv_resource_class resource_class, unsigned space,
                                                        unsigned register_index, unsigned register_count,
                                                        unsigned offset_in_table);
dxil_spv_result dxil_spv_converter_begin_local_root_descriptor_table(dxil_spv_converter converter);
dxil_spv_result dxil_spv_converter_end_local_root_descriptor_table(dxil_spv_converter converter);

/* These describe the root signature to debuggers. d3dspv does not write that, so they do nothing. */
void dxil_spv_converter_add_root_parameter_mapping(dxil_spv_converter converter, unsigned parameter, unsigned offset);
void dxil_spv_converter_add_root_descriptor_mapping(dxil_spv_converter converter, unsigned parameter, unsigned set,
                                                    unsigned binding);
void dxil_spv_converter_add_non_semantic_debug_info(dxil_spv_converter converter, const char* tag, const void* data,
                                                    size_t size);

dxil_spv_result dxil_spv_converter_run(dxil_spv_converter converter);

/* The results live as long as the converter. A wave size of 0 means that there is no such limit or hint. */
dxil_spv_result dxil_spv_converter_get_compiled_spirv(dxil_spv_converter converter, dxil_spv_compiled_spirv* compiled);
dxil_spv_result dxil_spv_converter_get_compiled_entry_point(dxil_spv_converter converter, const char** name);
const char* dxil_spv_converter_get_analysis_warnings(dxil_spv_converter converter);
dxil_spv_result dxil_spv_converter_get_compute_workgroup_dimensions(dxil_spv_converter converter, unsigned* x,
                                                                    unsigned* y, unsigned* z);
dxil_spv_result dxil_spv_converter_get_compute_required_wave_size(dxil_spv_converter converter, unsigned* size);
dxil_spv_result dxil_spv_converter_get_compute_wave_size_range(dxil_spv_converter converter, unsigned* least,
                                                               unsigned* most, unsigned* preferred);
dxil_spv_result dxil_spv_converter_get_compute_heuristic_min_wave_size(dxil_spv_converter converter, unsigned* size);
dxil_spv_result dxil_spv_converter_get_compute_heuristic_max_wave_size(dxil_spv_converter converter, unsigned* size);
dxil_spv_result dxil_spv_converter_get_patch_vertex_count(dxil_spv_converter converter, unsigned* count);
dxil_spv_result dxil_spv_converter_get_patch_location_offset(dxil_spv_converter converter, unsigned* offset);
dxil_spv_result dxil_spv_converter_is_multiview_compatible(dxil_spv_converter converter, dxil_spv_bool* is_compatible);
dxil_spv_bool dxil_spv_converter_uses_subgroup_size(dxil_spv_converter converter);
dxil_spv_bool dxil_spv_converter_uses_shader_feature(dxil_spv_converter converter, dxil_spv_shader_feature feature);

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
