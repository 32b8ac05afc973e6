/** @file
 * Reflection: what a shader declares, and what its code does.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef D3DSPV_REFLECTION_H
#define D3DSPV_REFLECTION_H

#include "compile.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum d3dspv_stage {
    D3DSPV_STAGE_VERTEX = 0,
    D3DSPV_STAGE_HULL = 1,
    D3DSPV_STAGE_DOMAIN = 2,
    D3DSPV_STAGE_GEOMETRY = 3,
    D3DSPV_STAGE_PIXEL = 4,
    D3DSPV_STAGE_COMPUTE = 5,
    D3DSPV_STAGE_AMPLIFICATION = 6,
    D3DSPV_STAGE_MESH = 7,
    D3DSPV_STAGE_RAY_GENERATION = 8,
    D3DSPV_STAGE_INTERSECTION = 9,
    D3DSPV_STAGE_ANY_HIT = 10,
    D3DSPV_STAGE_CLOSEST_HIT = 11,
    D3DSPV_STAGE_MISS = 12,
    D3DSPV_STAGE_CALLABLE = 13,
    /** A node of a work graph, which is listed but cannot be compiled. */
    D3DSPV_STAGE_NODE = 14,
    /** A DXIL library as a whole; see d3dspv_shader_get_entry_point(). */
    D3DSPV_STAGE_LIBRARY = 15,
    D3DSPV_FORCE_32_BIT(D3DSPV_STAGE)
} d3dspv_stage;

/** This enumeration and the next two have Direct3D's values. */
typedef enum d3dspv_domain {
    D3DSPV_DOMAIN_NONE = 0,
    D3DSPV_DOMAIN_ISOLINES = 1,
    D3DSPV_DOMAIN_TRIANGLES = 2,
    D3DSPV_DOMAIN_QUADS = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_DOMAIN)
} d3dspv_domain;

typedef enum d3dspv_partitioning {
    D3DSPV_PARTITIONING_NONE = 0,
    D3DSPV_PARTITIONING_INTEGER = 1,
    D3DSPV_PARTITIONING_POW2 = 2,
    D3DSPV_PARTITIONING_FRACTIONAL_ODD = 3,
    D3DSPV_PARTITIONING_FRACTIONAL_EVEN = 4,
    D3DSPV_FORCE_32_BIT(D3DSPV_PARTITIONING)
} d3dspv_partitioning;

typedef enum d3dspv_tessellator_output {
    D3DSPV_TESSELLATOR_NONE = 0,
    D3DSPV_TESSELLATOR_POINTS = 1,
    D3DSPV_TESSELLATOR_LINES = 2,
    D3DSPV_TESSELLATOR_TRIANGLES_CW = 3,
    D3DSPV_TESSELLATOR_TRIANGLES_CCW = 4,
    D3DSPV_FORCE_32_BIT(D3DSPV_TESSELLATOR)
} d3dspv_tessellator_output;

typedef enum d3dspv_primitive {
    D3DSPV_PRIMITIVE_NONE = 0,
    D3DSPV_PRIMITIVE_POINTS = 1,
    D3DSPV_PRIMITIVE_LINES = 2,
    D3DSPV_PRIMITIVE_TRIANGLES = 3,
    D3DSPV_PRIMITIVE_LINES_ADJACENCY = 4,
    D3DSPV_PRIMITIVE_TRIANGLES_ADJACENCY = 5,
    D3DSPV_PRIMITIVE_PATCHES = 6,
    D3DSPV_FORCE_32_BIT(D3DSPV_PRIMITIVE)
} d3dspv_primitive;

/** Flags for the things that a shader does which affect the rest of its pipeline. */
typedef enum d3dspv_trait {
    /** Direct3D then turns alpha to coverage off. In Vulkan the caller must do that. */
    D3DSPV_TRAIT_WRITES_COVERAGE = 0x1,
    D3DSPV_TRAIT_WRITES_DEPTH = 0x2,
    D3DSPV_TRAIT_WRITES_STENCIL = 0x4,
    D3DSPV_TRAIT_WRITES_LAYER = 0x8,
    D3DSPV_TRAIT_WRITES_VIEWPORT = 0x10,
    D3DSPV_TRAIT_WRITES_SHADING_RATE = 0x20,
    D3DSPV_TRAIT_RUNS_PER_SAMPLE = 0x40,
    D3DSPV_TRAIT_TESTS_EARLY = 0x80,
    D3DSPV_TRAIT_DISCARDS = 0x100,
    /** The pipeline needs conservative rasterisation. */
    D3DSPV_TRAIT_READS_INNER_COVERAGE = 0x200,
    D3DSPV_TRAIT_READS_VIEW_ID = 0x400,
    /**
     * The shader takes ballots and uses only their first 32 bits, so it probably goes wrong in larger waves. Only a
     * shader's properties have this trait, and not a module's.
     */
    D3DSPV_TRAIT_ASSUMES_32_LANES = 0x800,
    D3DSPV_FORCE_32_BIT(D3DSPV_TRAIT)
} d3dspv_trait;

/** The properties of a whole shader. The fields that its stage does not use are zero. */
typedef struct d3dspv_shader_properties {
    d3dspv_stage stage;
    /** The shader model, such as 6 and 2. */
    uint32_t model_major, model_minor;
    /** The number of threads in a group, in each dimension. */
    uint32_t group_size[3];
    /** The range of subgroup sizes that the pipeline must use, or zero if any size will do. */
    uint32_t min_wave_size, max_wave_size;
    /** A combination of d3dspv_trait. */
    uint32_t traits;
    /** A bit for each render target that a pixel shader writes. */
    uint32_t target_mask;
    /** The number of vertices in the input patch or primitive of a hull, domain or geometry shader. */
    uint32_t input_vertices;
    /** The number of a hull shader's output control points, or the most vertices of a geometry or mesh shader. */
    uint32_t output_vertices;
    d3dspv_domain domain;
    d3dspv_partitioning partitioning;
    d3dspv_tessellator_output tessellator_output;
    /** The primitives of a geometry shader, whose output is strips. A mesh shader also has `output_primitive`. */
    d3dspv_primitive input_primitive, output_primitive;
    uint32_t instance_count;
    /** The most primitives that a mesh shader outputs. */
    uint32_t output_primitives;
    /** The sizes in bytes of the payload of a mesh, amplification or ray-tracing shader, and of a hit's attributes. */
    uint32_t payload_size, attribute_size;
    /** The mode for 32-bit denormals. It is never D3DSPV_DENORMALS_DEFAULT. */
    d3dspv_denormals denormals;
    /** The subgroup size that the shader would like within its range, or zero. */
    uint32_t preferred_wave_size;
    /**
     * For a module, the number that is added to a register to give its location. It applies to a hull shader's control
     * points, and to a mesh shader's per-primitive outputs.
     */
    uint32_t location_offset;
} d3dspv_shader_properties;

/** The letter of a Direct3D register: t, u, b or s. */
typedef enum d3dspv_register_class {
    D3DSPV_REGISTER_SRV = 0,
    D3DSPV_REGISTER_UAV = 1,
    D3DSPV_REGISTER_CBV = 2,
    D3DSPV_REGISTER_SAMPLER = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_REGISTER)
} d3dspv_register_class;

/** The count of a range that has no upper bound. */
#define D3DSPV_UNBOUNDED 0xffffffffu

typedef enum d3dspv_resource_kind {
    D3DSPV_RESOURCE_CONSTANT_BUFFER = 0,
    D3DSPV_RESOURCE_SAMPLER = 1,
    D3DSPV_RESOURCE_RAW_BUFFER = 2,
    D3DSPV_RESOURCE_STRUCTURED_BUFFER = 3,
    D3DSPV_RESOURCE_TYPED_BUFFER = 4,
    D3DSPV_RESOURCE_TEXTURE_1D = 5,
    D3DSPV_RESOURCE_TEXTURE_1D_ARRAY = 6,
    D3DSPV_RESOURCE_TEXTURE_2D = 7,
    D3DSPV_RESOURCE_TEXTURE_2D_ARRAY = 8,
    D3DSPV_RESOURCE_TEXTURE_2D_MS = 9,
    D3DSPV_RESOURCE_TEXTURE_2D_MS_ARRAY = 10,
    D3DSPV_RESOURCE_TEXTURE_3D = 11,
    D3DSPV_RESOURCE_TEXTURE_CUBE = 12,
    D3DSPV_RESOURCE_TEXTURE_CUBE_ARRAY = 13,
    D3DSPV_RESOURCE_ACCELERATION_STRUCTURE = 14,
    D3DSPV_FORCE_32_BIT(D3DSPV_RESOURCE)
} d3dspv_resource_kind;

/** The values are those of D3D_REGISTER_COMPONENT_TYPE. */
typedef enum d3dspv_component_type {
    D3DSPV_COMPONENT_NONE = 0,
    D3DSPV_COMPONENT_UINT32 = 1,
    D3DSPV_COMPONENT_INT32 = 2,
    D3DSPV_COMPONENT_FLOAT32 = 3,
    D3DSPV_COMPONENT_UINT16 = 4,
    D3DSPV_COMPONENT_INT16 = 5,
    D3DSPV_COMPONENT_FLOAT16 = 6,
    D3DSPV_COMPONENT_UINT64 = 7,
    D3DSPV_COMPONENT_INT64 = 8,
    D3DSPV_COMPONENT_FLOAT64 = 9,
    D3DSPV_FORCE_32_BIT(D3DSPV_COMPONENT)
} d3dspv_component_type;

typedef enum d3dspv_resource_flag {
    /** The code refers to the resource, even if only to query its size. */
    D3DSPV_RESOURCE_USED = 0x1,
    D3DSPV_RESOURCE_READ = 0x2,
    D3DSPV_RESOURCE_WRITTEN = 0x4,
    D3DSPV_RESOURCE_ATOMICS = 0x8,
    D3DSPV_RESOURCE_COUNTER = 0x10,
    /** The code asks whether the resource's tiles are mapped. */
    D3DSPV_RESOURCE_SPARSE_STATUS = 0x20,
    /** The texture or sampler is used in a depth comparison. */
    D3DSPV_RESOURCE_COMPARED = 0x40,
    D3DSPV_RESOURCE_GLOBALLY_COHERENT = 0x80,
    D3DSPV_RESOURCE_RASTERISER_ORDERED = 0x100,
    /** The entry is one typed view of a shader model 6.6 heap. It has no space or register. */
    D3DSPV_RESOURCE_HEAP = 0x200,
    /** The UAV is a sampler feedback map, bound as a storage image of VK_FORMAT_R64_UINT; see doc/integration.md. */
    D3DSPV_RESOURCE_SAMPLER_FEEDBACK = 0x400,
    D3DSPV_FORCE_32_BIT(D3DSPV_RESOURCE_FLAG)
} d3dspv_resource_flag;

/** A range of registers that a shader declares. */
typedef struct d3dspv_resource {
    d3dspv_register_class register_class;
    uint32_t space, first_register;
    /** The number of descriptors, or D3DSPV_UNBOUNDED. */
    uint32_t count;
    d3dspv_resource_kind kind;
    /** The component type of a texture or typed buffer. */
    d3dspv_component_type component_type;
    /** The size in bytes of one structure of a structured buffer, or of a whole constant buffer. */
    uint32_t size;
    /** A combination of d3dspv_resource_flag. */
    uint32_t flags;
} d3dspv_resource;

/** Stands for a register number that is computed at run time, or for a special register such as the depth output. */
#define D3DSPV_NO_REGISTER 0xffffffffu

/** A texture SRV and the sampler that the code uses it with. The pairs are listed in the order of their first use. */
typedef struct d3dspv_sampler_pair {
    const d3dspv_resource* texture;
    /** The sampler, or NULL for loads and size queries. */
    const d3dspv_resource* sampler;
    /** The register within each range, or D3DSPV_NO_REGISTER if it is computed at run time. */
    uint32_t texture_register, sampler_register;
} d3dspv_sampler_pair;

/** A variable in the constant table of a shader of models 1 to 3. It has one entry for each register set it is in. */
typedef struct d3dspv_named_constant {
    const char* name;
    /** A D3DXREGISTER_SET. */
    uint32_t register_set;
    uint32_t first_register, register_count;
    /** A D3DXPARAMETER_CLASS and a D3DXPARAMETER_TYPE. */
    uint32_t variable_class, variable_type;
    uint32_t rows, columns, elements;
} d3dspv_named_constant;

/** A float constant that a shader of models 1 to 3 sets itself, with `def`. */
typedef struct d3dspv_definition {
    uint32_t register_index;
    /** The bits of each component. */
    uint32_t value[4];
} d3dspv_definition;

typedef enum d3dspv_element_flag {
    /** The element is an input that the code never reads. */
    D3DSPV_ELEMENT_UNREAD = 0x1,
    D3DSPV_FORCE_32_BIT(D3DSPV_ELEMENT_FLAG)
} d3dspv_element_flag;

typedef struct d3dspv_signature_element {
    /** The name of the semantic. Semantics are compared without regard to case. */
    const char* semantic;
    uint32_t semantic_index;
    uint32_t stream;
    /** A D3D_NAME, which is 0 for all but system values. */
    uint32_t system_value;
    d3dspv_component_type component_type;
    /**
     * The register, or D3DSPV_NO_REGISTER. For a vertex shader's input or a pixel shader's output, this is also the
     * Vulkan location.
     */
    uint32_t register_index;
    /** A bit for each component of the register that the element occupies. */
    uint32_t mask;
    /**
     * The container's second mask: for an input the components that are read, and for an output those never written.
     */
    uint32_t usage_mask;
    /** A D3D_MIN_PRECISION. */
    uint32_t min_precision;
    /** A combination of d3dspv_element_flag. */
    uint32_t flags;
} d3dspv_signature_element;

typedef struct d3dspv_signature {
    const d3dspv_signature_element* elements;
    uint32_t element_count;
} d3dspv_signature;

typedef struct d3dspv_signatures {
    /** For a mesh shader, `patch_constants` holds the per-primitive outputs. */
    d3dspv_signature inputs, outputs, patch_constants;
} d3dspv_signatures;

typedef struct d3dspv_entry_point {
    const char* name;
    const char* mangled_name;
    /**
     * The entry point as a shader to reflect on and compile. The library's d3dspv_shader owns it. Its code is read when
     * it is first reflected on or compiled. If it cannot be translated, or memory runs out during that first
     * reflection, its reflection gives only the stage and sizes, and compiling it gives the reason.
     */
    const d3dspv_shader* shader;
} d3dspv_entry_point;

D3DSPV_API const d3dspv_shader_properties* d3dspv_shader_get_properties(const d3dspv_shader* shader);

/** Returns the stage alone. Unlike d3dspv_shader_get_properties(), it never reads the code of a library's entry point.
 */
D3DSPV_API const d3dspv_stage* d3dspv_shader_get_stage(const d3dspv_shader* shader);

/** Returns the name of the shader's function in its HLSL. It returns NULL for a library, and before shader model 6. */
D3DSPV_API const char* d3dspv_shader_get_entry_name(const d3dspv_shader* shader);

/** Returns one of a library's entry points, or NULL if the index is past the last. Other shaders have none. */
D3DSPV_API const d3dspv_entry_point* d3dspv_shader_get_entry_point(const d3dspv_shader* shader, uint32_t index);

/** Returns one of the ranges that the shader declares, or NULL if the index is past the last. */
D3DSPV_API const d3dspv_resource* d3dspv_shader_get_resource(const d3dspv_shader* shader, uint32_t index);

/** Returns one of the pairs of a texture and a sampler, or NULL if the index is past the last. */
D3DSPV_API const d3dspv_sampler_pair* d3dspv_shader_get_sampler_pair(const d3dspv_shader* shader, uint32_t index);

/** Returns the shader's signatures. It returns NULL for a library, for its entry points, and for VSIR. */
D3DSPV_API const d3dspv_signatures* d3dspv_shader_get_signatures(const d3dspv_shader* shader);

/** Returns one entry of the constant table, or NULL if the index is past the last. */
D3DSPV_API const d3dspv_named_constant* d3dspv_shader_get_named_constant(const d3dspv_shader* shader, uint32_t index);

/** Returns one of the constants that the shader sets with `def`, or NULL if the index is past the last. */
D3DSPV_API const d3dspv_definition* d3dspv_shader_get_definition(const d3dspv_shader* shader, uint32_t index);

/**
 * Returns the properties of this variant, whose traits may differ from the shader's. It returns NULL if the output is
 * assembly or bytecode.
 */
D3DSPV_API const d3dspv_shader_properties* d3dspv_module_get_properties(const d3dspv_module* module);

#ifdef __cplusplus
}
#endif

#endif
