/** @file
 * Matches the outputs of one stage to the inputs of the next, and describes stream output.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef D3DSPV_LINKING_H
#define D3DSPV_LINKING_H

#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Chain this to d3dspv_compile_info to match a stage to its neighbours by semantic. Without it, stages are matched by
 * register. Get the signatures from d3dspv_shader_get_signatures(), or fill them in yourself.
 */
typedef struct d3dspv_link_info {
    /** D3DSPV_STRUCTURE_TYPE_LINK_INFO. */
    d3dspv_structure_type type;
    const void* next;
    /**
     * The signatures of the previous stage, or NULL. Each input is read from where that stage writes it, and its bits
     * are reinterpreted if the types differ. An input that the previous stage does not write reads as zero.
     */
    const d3dspv_signatures* previous;
    /**
     * The stage that `previous` describes, and which of its streams is rasterised. If the stage is left at 0, a mesh
     * shader is recognised by its signatures.
     */
    d3dspv_stage previous_stage;
    uint32_t previous_stream;
    /**
     * The signatures of the next stage, or NULL. Outputs that it does not read are dropped, except in a hull shader.
     */
    const d3dspv_signatures* following;
    /** The stage that `following` describes. */
    d3dspv_stage following_stage;
} d3dspv_link_info;

/** The Vulkan location of one Direct3D 9 usage. */
typedef struct d3dspv_usage_location {
    /** A D3DDECLUSAGE, and an index below 16. */
    uint32_t usage, usage_index;
    /** The location, which must be below 32. */
    uint32_t location;
} d3dspv_usage_location;

/**
 * Chain this to d3dspv_compile_info, instead of a d3dspv_link_info, to choose the locations at which a vertex shader of
 * models 1 to 3 passes its outputs to a pixel shader. Give both shaders the same list. Without it, each usage has a
 * fixed location.
 */
typedef struct d3dspv_usage_info {
    /** D3DSPV_STRUCTURE_TYPE_USAGE_INFO. */
    d3dspv_structure_type type;
    const void* next;
    const d3dspv_usage_location* locations;
    uint32_t location_count;
} d3dspv_usage_info;

/** Corresponds to D3D11_SO_DECLARATION_ENTRY. The entries for one buffer are stored one after another. */
typedef struct d3dspv_stream_output_entry {
    uint32_t stream;
    /** The semantic of the output to capture. NULL leaves a gap of `component_count` words. */
    const char* semantic;
    uint32_t semantic_index;
    /** The components to capture, counted from the first component of the signature element. */
    uint32_t first_component, component_count;
    uint32_t buffer;
} d3dspv_stream_output_entry;

/** A d3dspv_stream_output_info's `rasterised_stream` when no stream is rasterised. */
#define D3DSPV_NO_STREAM 0xffffffffu

/** Adds transform feedback. Chain it to the d3dspv_compile_info of the last vertex, domain or geometry shader. */
typedef struct d3dspv_stream_output_info {
    /** D3DSPV_STRUCTURE_TYPE_STREAM_OUTPUT_INFO. */
    d3dspv_structure_type type;
    const void* next;
    const d3dspv_stream_output_entry* entries;
    uint32_t entry_count;
    /** The stride of each buffer, in bytes. With 0, a vertex ends at its last entry. */
    uint32_t strides[4];
    /** The stream that is rasterised, or D3DSPV_NO_STREAM. The Vulkan pipeline must select the same stream. */
    uint32_t rasterised_stream;
} d3dspv_stream_output_info;

/**
 * Generates the bytecode of a geometry shader that emits each primitive unchanged, without its adjacent vertices. Use
 * it when Direct3D has no geometry shader but one is needed, as when stream output is created from a vertex shader or a
 * signature. `outputs` is the output signature of the previous stage.
 */
D3DSPV_API d3dspv_result d3dspv_make_pass_through(const d3dspv_signature* outputs, d3dspv_primitive primitive,
                                                  d3dspv_blob** bytecode, char** messages);

#ifdef __cplusplus
}
#endif

#endif
