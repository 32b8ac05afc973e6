/** @file
 * How the stages of a pipeline meet, and stream output.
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
 * Chained to d3dspv_compile_info, it matches a stage to its neighbours by semantic. Without it, stages meet by
 * register. Signatures come from d3dspv_shader_get_signatures(), or are filled in by hand.
 */
typedef struct d3dspv_link_info {
    /** D3DSPV_STRUCTURE_TYPE_LINK_INFO. */
    d3dspv_structure_type type;
    const void* next;
    /**
     * Of the stage before, or NULL. Each input is read where that stage writes it, as the same bits if their types
     * differ. One that it does not write is zero.
     */
    const d3dspv_signatures* previous;
    /**
     * With `previous`: which stage that is, and which of its streams is drawn. If the stage is left at 0, a mesh shader
     * is recognised by its signatures.
     */
    d3dspv_stage previous_stage;
    uint32_t previous_stream;
    /** Of the stage after, or NULL. Outputs that it does not read are dropped, unless they are a hull shader's. */
    const d3dspv_signatures* following;
    /** With `following`: which stage that is. */
    d3dspv_stage following_stage;
} d3dspv_link_info;

typedef struct d3dspv_usage_location {
    /** A D3DDECLUSAGE, and an index below 16. */
    uint32_t usage, usage_index;
    /** Below 32. */
    uint32_t location;
} d3dspv_usage_location;

/**
 * Chained to d3dspv_compile_info in place of a d3dspv_link_info, it says where a vertex and a pixel shader of models
 * 1 to 3 meet. Give both the same. Without it, each usage has a fixed location.
 */
typedef struct d3dspv_usage_info {
    /** D3DSPV_STRUCTURE_TYPE_USAGE_INFO. */
    d3dspv_structure_type type;
    const void* next;
    const d3dspv_usage_location* locations;
    uint32_t location_count;
} d3dspv_usage_info;

/** As D3D11_SO_DECLARATION_ENTRY. The entries for one buffer lie one after another in it. */
typedef struct d3dspv_stream_output_entry {
    uint32_t stream;
    /** NULL leaves a gap of `component_count` words. */
    const char* semantic;
    uint32_t semantic_index;
    /** Counted from the element's first. */
    uint32_t first_component, component_count;
    uint32_t buffer;
} d3dspv_stream_output_entry;

/** For d3dspv_stream_output_info: nothing is drawn. */
#define D3DSPV_NO_STREAM 0xffffffffu

/** Chained to the d3dspv_compile_info of the last vertex, domain or geometry shader, it adds transform feedback. */
typedef struct d3dspv_stream_output_info {
    /** D3DSPV_STRUCTURE_TYPE_STREAM_OUTPUT_INFO. */
    d3dspv_structure_type type;
    const void* next;
    const d3dspv_stream_output_entry* entries;
    uint32_t entry_count;
    /** In bytes, for each buffer. With 0, a vertex ends with its last entry. */
    uint32_t strides[4];
    /** Or D3DSPV_NO_STREAM. The pipeline must say the same. */
    uint32_t rasterised_stream;
} d3dspv_stream_output_info;

/**
 * Makes the bytecode of a geometry shader that hands on each primitive as it is, less its adjacency. It stands in for
 * a missing one, as when stream output is made from a vertex shader or a signature. `outputs` is the stage before's.
 */
D3DSPV_API d3dspv_result d3dspv_make_pass_through(const d3dspv_signature* outputs, d3dspv_primitive primitive,
                                                  d3dspv_blob** bytecode, char** messages);

#ifdef __cplusplus
}
#endif

#endif
