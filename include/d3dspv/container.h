/** @file
 * Reads and writes the parts of a DXBC container.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef D3DSPV_CONTAINER_H
#define D3DSPV_CONTAINER_H

#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A container's table of parts. Unlike other objects it points into its source, which must outlive it. */
typedef struct d3dspv_container d3dspv_container;

typedef struct d3dspv_part {
    /** Four letters, such as "SHEX", with no terminating zero. */
    char tag[4];
    const void* data;
    size_t size;
} d3dspv_part;

/** The values are those of D3D12_STATE_SUBOBJECT_TYPE. */
typedef enum d3dspv_subobject_kind {
    D3DSPV_SUBOBJECT_STATE_CONFIG = 0,
    D3DSPV_SUBOBJECT_GLOBAL_ROOT_SIGNATURE = 1,
    D3DSPV_SUBOBJECT_LOCAL_ROOT_SIGNATURE = 2,
    D3DSPV_SUBOBJECT_ASSOCIATION = 8,
    D3DSPV_SUBOBJECT_SHADER_CONFIG = 9,
    D3DSPV_SUBOBJECT_PIPELINE_CONFIG = 10,
    D3DSPV_SUBOBJECT_HIT_GROUP = 11,
    D3DSPV_SUBOBJECT_PIPELINE_CONFIG_1 = 12,
    D3DSPV_FORCE_32_BIT(D3DSPV_SUBOBJECT)
} d3dspv_subobject_kind;

/** A ray-tracing state subobject that a library declares. The fields that its kind does not use are zero. */
typedef struct d3dspv_subobject {
    d3dspv_subobject_kind kind;
    const char* name;
    /** D3D12_STATE_OBJECT_FLAGS or D3D12_RAYTRACING_PIPELINE_FLAGS. */
    uint32_t flags;
    /** A serialised root signature, which d3dspv_root_signature_parse() can read. */
    const void* root_signature;
    size_t root_signature_size;
    /** For an association: the name of a subobject, and the names of the exports that it is associated with. */
    const char* subobject;
    const char* const* exports;
    uint32_t export_count;
    uint32_t max_payload_size, max_attribute_size;
    uint32_t max_recursion_depth;
    /** A D3D12_HIT_GROUP_TYPE. If the hit group lacks one of the three shaders below, that name is empty. */
    uint32_t hit_group_type;
    const char *any_hit, *closest_hit, *intersection;
} d3dspv_subobject;

/** Parses any DXBC container, with or without code. Damaged signatures or subobjects are left out, with a warning. */
D3DSPV_API d3dspv_result d3dspv_container_parse(const d3dspv_source_info* source, d3dspv_container** container,
                                                char** messages);

D3DSPV_API const d3dspv_part* d3dspv_container_get_parts(const d3dspv_container* container, uint32_t* count);

/**
 * Returns the container's signatures. One that the container lacks is empty. No element has D3DSPV_ELEMENT_UNREAD,
 * because the code is not parsed.
 */
D3DSPV_API const d3dspv_signatures* d3dspv_container_get_signatures(const d3dspv_container* container);

/** Returns one of a library's subobjects, or NULL if the index is past the last. */
D3DSPV_API const d3dspv_subobject* d3dspv_container_get_subobject(const d3dspv_container* container, uint32_t index);

D3DSPV_API void d3dspv_container_free(d3dspv_container* container);

/** Builds a container from its parts, and computes its checksum. */
D3DSPV_API d3dspv_result d3dspv_container_write(const d3dspv_part* parts, uint32_t part_count, d3dspv_blob** container,
                                                char** messages);

#ifdef __cplusplus
}
#endif

#endif
