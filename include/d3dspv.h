/* d3dspv: translates Direct3D shader bytecode to SPIR-V for Vulkan.
 *
 * SPDX-License-Identifier: MIT
 *
 * d3dspv_translate() goes from bytes to a module in one call. To make several variants of one shader, call
 * d3dspv_shader_parse() once and d3dspv_shader_compile() for each. d3dspv_root_signature.h adds root signatures, and
 * d3dspv_vulkan.h the helpers that need Vulkan's types.
 *
 * Conventions:
 * - An input structure starts with its `type` and a `next` pointer, through which later releases add options.
 *   A zero in any other field selects the default. A chain has each type at most once, in any order.
 * - Structures that the library returns are reached through a pointer and may grow at their end. Those that come or
 *   go in arrays never change. What a getter returns lives as long as its object.
 * - A function that makes an object sets the pointer to NULL on failure. Getters and free functions accept NULL.
 * - A `messages` argument may be NULL. Otherwise it receives NULL or text to release with d3dspv_free_messages():
 *   the place and cause of a failure, or warnings after a success. Each line ends in a newline.
 * - The library has no global state. Its objects are immutable, so threads may share them.
 * - The same input gives the same output on every platform.
 */
#ifndef D3DSPV_H
#define D3DSPV_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(D3DSPV_BUILDING)
#define D3DSPV_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define D3DSPV_API __attribute__((visibility("default")))
#else
#define D3DSPV_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Keeps an enumeration 32 bits wide, whatever the compiler and the values added later. */
#define D3DSPV_FORCE_32_BIT(name) name##_FORCE_32_BIT = 0x7fffffff

/** Failures are negative. */
typedef enum d3dspv_result {
    D3DSPV_OK = 0,
    /** The call itself is wrong: a null pointer, an unknown enumerant, or options that do not fit the shader. */
    D3DSPV_ERROR_INVALID_ARGUMENT = -1,
    D3DSPV_ERROR_OUT_OF_MEMORY = -2,
    /** The input is damaged, or is not the shader, root signature or replay that it should be. */
    D3DSPV_ERROR_INVALID_SHADER = -3,
    /** The container's checksum does not match; see D3DSPV_SOURCE_IGNORE_CHECKSUM. */
    D3DSPV_ERROR_CHECKSUM = -4,
    /** The shader uses something that this release cannot translate. */
    D3DSPV_ERROR_UNSUPPORTED = -5,
    /** The shader needs a Vulkan version or feature that the target lacks. */
    D3DSPV_ERROR_MISSING_FEATURE = -6,
    /** The shader is past one of the library's limits, or SPIR-V's. */
    D3DSPV_ERROR_LIMIT = -7,
    /** A fault in the library. Please report it. */
    D3DSPV_ERROR_INTERNAL = -8,
    D3DSPV_FORCE_32_BIT(D3DSPV_RESULT)
} d3dspv_result;

typedef enum d3dspv_structure_type {
    D3DSPV_STRUCTURE_TYPE_SOURCE_INFO = 1,
    D3DSPV_STRUCTURE_TYPE_COMPILE_INFO = 2,
    D3DSPV_STRUCTURE_TYPE_BINDING_INFO = 3,
    D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO = 4,
    D3DSPV_STRUCTURE_TYPE_LINK_INFO = 5,
    D3DSPV_STRUCTURE_TYPE_STREAM_OUTPUT_INFO = 6,
    D3DSPV_STRUCTURE_TYPE_ROOT_SIGNATURE_INFO = 7,
    D3DSPV_STRUCTURE_TYPE_LAYOUT_INFO = 8,
    D3DSPV_STRUCTURE_TYPE_USAGE_INFO = 9,
    D3DSPV_FORCE_32_BIT(D3DSPV_STRUCTURE_TYPE)
} d3dspv_structure_type;

/* Input */

typedef enum d3dspv_source_type {
    /** Shader models 1 to 3, or a container of DXBC (4 and 5) or DXIL (6), recognised from its bytes. */
    D3DSPV_SOURCE_TYPE_BYTECODE = 0,
    /** The text that D3DSPV_OUTPUT_VSIR prints. It is for debugging, and changes between releases. */
    D3DSPV_SOURCE_TYPE_VSIR = 1,
    /** Assembly of shader models 1 to 5, in the syntax of FXC's listings. Messages give lines in place of bytes. */
    D3DSPV_SOURCE_TYPE_D3D_ASM = 2,
    D3DSPV_FORCE_32_BIT(D3DSPV_SOURCE_TYPE)
} d3dspv_source_type;

typedef enum d3dspv_source_flag {
    /** Accept a container whose checksum is wrong. An unsigned container is accepted without this. */
    D3DSPV_SOURCE_IGNORE_CHECKSUM = 0x1,
    D3DSPV_FORCE_32_BIT(D3DSPV_SOURCE_FLAG)
} d3dspv_source_flag;

typedef struct d3dspv_source_info {
    /** D3DSPV_STRUCTURE_TYPE_SOURCE_INFO. */
    d3dspv_structure_type type;
    const void* next;
    /** The shader, at any alignment. It is not needed after the call. */
    const void* data;
    size_t size;
    /** Starts each message; usually a file name. May be NULL. */
    const char* name;
    d3dspv_source_type source_type;
    /** A combination of d3dspv_source_flag. */
    uint32_t flags;
} d3dspv_source_info;

/* Target and options */

typedef enum d3dspv_environment {
    /** Vulkan 1.3. */
    D3DSPV_ENVIRONMENT_DEFAULT = 0,
    D3DSPV_ENVIRONMENT_VULKAN_1_0 = 1,
    D3DSPV_ENVIRONMENT_VULKAN_1_1 = 2,
    D3DSPV_ENVIRONMENT_VULKAN_1_2 = 3,
    D3DSPV_ENVIRONMENT_VULKAN_1_3 = 4,
    D3DSPV_FORCE_32_BIT(D3DSPV_ENVIRONMENT)
} d3dspv_environment;

/** An optional ability of a device. d3dspv_feature_name() gives Vulkan's name for it. */
typedef enum d3dspv_feature {
    D3DSPV_FEATURE_FLOAT16 = 0,
    D3DSPV_FEATURE_FLOAT64 = 1,
    D3DSPV_FEATURE_INT16 = 2,
    D3DSPV_FEATURE_INT64 = 3,
    D3DSPV_FEATURE_STORAGE_BUFFER_16BIT = 4,
    D3DSPV_FEATURE_BUFFER_INT64_ATOMICS = 5,
    D3DSPV_FEATURE_SHARED_INT64_ATOMICS = 6,
    D3DSPV_FEATURE_IMAGE_INT64_ATOMICS = 7,
    D3DSPV_FEATURE_VERTEX_STORES_AND_ATOMICS = 8,
    D3DSPV_FEATURE_FRAGMENT_STORES_AND_ATOMICS = 9,
    D3DSPV_FEATURE_CLIP_DISTANCE = 10,
    D3DSPV_FEATURE_CULL_DISTANCE = 11,
    D3DSPV_FEATURE_GEOMETRY_SHADER = 12,
    D3DSPV_FEATURE_SAMPLE_RATE_SHADING = 13,
    D3DSPV_FEATURE_MULTI_VIEWPORT = 14,
    D3DSPV_FEATURE_OUTPUT_VIEWPORT_INDEX = 15,
    D3DSPV_FEATURE_OUTPUT_LAYER = 16,
    D3DSPV_FEATURE_DRAW_PARAMETERS = 17,
    D3DSPV_FEATURE_STENCIL_EXPORT = 18,
    D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION = 19,
    D3DSPV_FEATURE_IMAGE_CUBE_ARRAY = 20,
    D3DSPV_FEATURE_IMAGE_GATHER_EXTENDED = 21,
    D3DSPV_FEATURE_STORAGE_IMAGE_MULTISAMPLE = 22,
    D3DSPV_FEATURE_STORAGE_IMAGE_READ_WITHOUT_FORMAT = 23,
    D3DSPV_FEATURE_STORAGE_IMAGE_WRITE_WITHOUT_FORMAT = 24,
    D3DSPV_FEATURE_RESOURCE_MIN_LOD = 25,
    D3DSPV_FEATURE_RUNTIME_DESCRIPTOR_ARRAY = 26,
    D3DSPV_FEATURE_UNIFORM_BUFFER_DYNAMIC_INDEXING = 27,
    D3DSPV_FEATURE_SAMPLED_IMAGE_DYNAMIC_INDEXING = 28,
    D3DSPV_FEATURE_STORAGE_BUFFER_DYNAMIC_INDEXING = 29,
    D3DSPV_FEATURE_STORAGE_IMAGE_DYNAMIC_INDEXING = 30,
    D3DSPV_FEATURE_UNIFORM_TEXEL_BUFFER_DYNAMIC_INDEXING = 31,
    D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_DYNAMIC_INDEXING = 32,
    D3DSPV_FEATURE_UNIFORM_BUFFER_NON_UNIFORM_INDEXING = 33,
    D3DSPV_FEATURE_SAMPLED_IMAGE_NON_UNIFORM_INDEXING = 34,
    D3DSPV_FEATURE_STORAGE_BUFFER_NON_UNIFORM_INDEXING = 35,
    D3DSPV_FEATURE_STORAGE_IMAGE_NON_UNIFORM_INDEXING = 36,
    D3DSPV_FEATURE_UNIFORM_TEXEL_BUFFER_NON_UNIFORM_INDEXING = 37,
    D3DSPV_FEATURE_STORAGE_TEXEL_BUFFER_NON_UNIFORM_INDEXING = 38,
    D3DSPV_FEATURE_SUBGROUP_BASIC = 39,
    D3DSPV_FEATURE_SUBGROUP_VOTE = 40,
    D3DSPV_FEATURE_SUBGROUP_ARITHMETIC = 41,
    D3DSPV_FEATURE_SUBGROUP_BALLOT = 42,
    D3DSPV_FEATURE_SUBGROUP_SHUFFLE = 43,
    D3DSPV_FEATURE_SUBGROUP_QUAD = 44,
    D3DSPV_FEATURE_SUBGROUP_EXTENDED_TYPES = 45,
    D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_QUADS = 46,
    D3DSPV_FEATURE_COMPUTE_DERIVATIVE_GROUP_LINEAR = 47,
    /** Needed only when a sample operation has an offset that is not a constant. */
    D3DSPV_FEATURE_MAINTENANCE_8 = 48,
    /** With the next two: Direct3D's results for a descriptor that is too small or empty rest on these. */
    D3DSPV_FEATURE_ROBUST_BUFFER_ACCESS_2 = 49,
    D3DSPV_FEATURE_ROBUST_IMAGE_ACCESS_2 = 50,
    D3DSPV_FEATURE_NULL_DESCRIPTOR = 51,
    /** Only improves a module: lanes are sure to meet where Direct3D has them meet. */
    D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE = 52,
    /** Only improves a module: the driver may not assume that infinities and NaNs are absent. */
    D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT32 = 53,
    /** Likewise. */
    D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT16 = 54,
    D3DSPV_FEATURE_SIGNED_ZERO_INF_NAN_PRESERVE_FLOAT64 = 55,
    /** Only improves a module: the three above then cover every instruction. */
    D3DSPV_FEATURE_FLOAT_CONTROLS_2 = 56,
    /** With the next four, only improve a module: denormals are flushed or kept as in Direct3D. */
    D3DSPV_FEATURE_DENORM_FLUSH_TO_ZERO_FLOAT32 = 57,
    D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT16 = 58,
    D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT32 = 59,
    D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT64 = 60,
    /** List it unless the property is VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE. */
    D3DSPV_FEATURE_DENORM_BEHAVIOR_INDEPENDENCE = 61,
    /** Only improves a module: `dfma` is sure to be fused. */
    D3DSPV_FEATURE_FMA_FLOAT64 = 62,
    /** Only improves a module: it need not write a point size. */
    D3DSPV_FEATURE_MAINTENANCE_5 = 63,
    /** List it if it is enabled, as Vulkan then wants these stages to write the size of their points. */
    D3DSPV_FEATURE_TESSELLATION_AND_GEOMETRY_POINT_SIZE = 64,
    D3DSPV_FEATURE_TESSELLATION_SHADER = 65,
    D3DSPV_FEATURE_TRANSFORM_FEEDBACK = 66,
    D3DSPV_FEATURE_GEOMETRY_STREAMS = 67,
    D3DSPV_FEATURE_RESOURCE_RESIDENCY = 68,
    D3DSPV_FEATURE_PIXEL_INTERLOCK = 69,
    D3DSPV_FEATURE_SAMPLE_INTERLOCK = 70,
    D3DSPV_FEATURE_BARYCENTRICS = 71,
    D3DSPV_FEATURE_FULLY_COVERED = 72,
    D3DSPV_FEATURE_PIPELINE_SHADING_RATE = 73,
    D3DSPV_FEATURE_PRIMITIVE_SHADING_RATE = 74,
    D3DSPV_FEATURE_MULTIVIEW = 75,
    D3DSPV_FEATURE_BUFFER_DEVICE_ADDRESS = 76,
    D3DSPV_FEATURE_MESH_SHADER = 77,
    D3DSPV_FEATURE_TASK_SHADER = 78,
    D3DSPV_FEATURE_RAY_QUERY = 79,
    D3DSPV_FEATURE_RAY_TRACING_PIPELINE = 80,
    D3DSPV_FEATURE_RAY_PRIMITIVE_CULLING = 81,
    D3DSPV_FEATURE_OPACITY_MICROMAP = 82,
    D3DSPV_FEATURE_INVOCATION_REORDER = 83,
    D3DSPV_FORCE_32_BIT(D3DSPV_FEATURE)
} d3dspv_feature;

typedef enum d3dspv_output_type {
    /** SPIR-V words, in the machine's byte order. */
    D3DSPV_OUTPUT_SPIRV = 0,
    /** The intermediate form as text, for debugging. */
    D3DSPV_OUTPUT_VSIR = 1,
    /** The control-flow graph for Graphviz, with loops and merges marked. */
    D3DSPV_OUTPUT_CFG_DOT = 2,
    /**
     * Assembly as FXC lists it, for any shader of models 1 to 5; for DXIL, a listing that is only for reading.
     * This and the next two come from d3dspv_translate() alone, since a parsed shader does not keep its bytecode.
     */
    D3DSPV_OUTPUT_D3D_ASM = 3,
    /** A container of shader model 4 or 5 with its checksum: assembled from text, or a copy of the input. */
    D3DSPV_OUTPUT_DXBC_TPF = 4,
    /** Likewise, the bytecode of shader models 1 to 3. */
    D3DSPV_OUTPUT_D3DBC = 5,
    D3DSPV_FORCE_32_BIT(D3DSPV_OUTPUT)
} d3dspv_output_type;

typedef enum d3dspv_compile_flag {
    /** Turn every switch into a ladder of ifs, and not only those that OpSwitch cannot express. */
    D3DSPV_COMPILE_LOWER_SWITCH = 0x1,
    /** Check the intermediate form after every pass. Slow; for finding faults in the library. */
    D3DSPV_COMPILE_VALIDATE_PASSES = 0x2,
    /** Colour D3DSPV_OUTPUT_D3D_ASM with a terminal's escape sequences. */
    D3DSPV_COMPILE_COLOUR = 0x4,
    /** In shader models 1 to 3, let zero times an infinity be a NaN, which is faster. Direct3D 9 makes it zero. */
    D3DSPV_COMPILE_IEEE_MULTIPLY = 0x8,
    /** In shader models 1 to 3, the layer writes each d3dspv_definition to the buffer, so indexed reads are faster. */
    D3DSPV_COMPILE_DEFINITIONS_IN_BUFFER = 0x10,
    /** With automatic bindings, raw and structured UAVs are texel buffers. Their counters stay storage buffers. */
    D3DSPV_COMPILE_TEXEL_BUFFER_UAVS = 0x20,
    D3DSPV_FORCE_32_BIT(D3DSPV_COMPILE_FLAG)
} d3dspv_compile_flag;

/**
 * Games rely on things that Direct3D does not promise. Such a rule is on by default where it is nearly free, and a
 * rule that Direct3D does promise is always on by default.
 */
typedef enum d3dspv_workaround {
    /** Do not make a local or groupshared array give 0 and drop writes past its end. */
    D3DSPV_WORKAROUND_NO_ARRAY_GUARDS = 0x1,
    /** Do not make local arrays start as zero. */
    D3DSPV_WORKAROUND_NO_ZEROED_ARRAYS = 0x2,
    /** Make groupshared memory start as zero. */
    D3DSPV_WORKAROUND_ZERO_GROUP_SHARED = 0x4,
    /** Put a barrier for the wave after each write to groupshared memory, for code that assumes lock step. */
    D3DSPV_WORKAROUND_WAVE_BARRIERS = 0x8,
    /** Do not mark a descriptor index as non-uniform when it plainly comes from an input. */
    D3DSPV_WORKAROUND_NO_GUESSED_NON_UNIFORM = 0x10,
    /** Mark every descriptor index as non-uniform, unless it plainly is uniform. */
    D3DSPV_WORKAROUND_ALL_NON_UNIFORM = 0x20,
    /** The driver has Direct3D's sines, cosines, array layers and comparisons of denormals: add no code for them. */
    D3DSPV_WORKAROUND_TRUST_DRIVER_FLOATS = 0x40,
    /** The driver keeps derivatives of inputs right in divergent code: do not move them out of it. */
    D3DSPV_WORKAROUND_TRUST_DRIVER_DERIVATIVES = 0x80,
    D3DSPV_FORCE_32_BIT(D3DSPV_WORKAROUND)
} d3dspv_workaround;

/** Which SSA values are moved to variables. */
typedef enum d3dspv_materialise {
    /** Only those that structured control flow cannot carry. Drivers optimise this best. */
    D3DSPV_MATERIALISE_MINIMAL = 0,
    /** Every phi, and every value that is used outside its block, for drivers that mishandle them. */
    D3DSPV_MATERIALISE_ALL = 1,
    D3DSPV_FORCE_32_BIT(D3DSPV_MATERIALISE)
} d3dspv_materialise;

/** What becomes of 32-bit denormals, as far as the target has the features for it. */
typedef enum d3dspv_denormals {
    /** What the shader asks for. */
    D3DSPV_DENORMALS_DEFAULT = 0,
    D3DSPV_DENORMALS_ANY = 1,
    D3DSPV_DENORMALS_FLUSH = 2,
    D3DSPV_DENORMALS_PRESERVE = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_DENORMALS)
} d3dspv_denormals;

typedef struct d3dspv_compile_info {
    /** D3DSPV_STRUCTURE_TYPE_COMPILE_INFO. */
    d3dspv_structure_type type;
    const void* next;
    d3dspv_output_type output_type;
    d3dspv_environment environment;
    /**
     * What the device has. A shader that needs anything else is refused, except that the robustness features
     * are only reported. With NULL, a module may use each feature without which it cannot be expressed, but not
     * demotion before Vulkan 1.3, nor the features that only improve it. For a device with no optional feature,
     * give any pointer and a count of 0.
     */
    const d3dspv_feature* features;
    uint32_t feature_count;
    /** A combination of d3dspv_compile_flag. */
    uint32_t flags;
    d3dspv_materialise materialise;
    /** A combination of d3dspv_workaround. */
    uint32_t workarounds;
    /** For VSIR and Graphviz output: the last pass to run, from d3dspv_pass_name(). NULL runs them all. */
    const char* stop_after;
    /** Of a library, by its plain or mangled name. It may be NULL if there is only one. */
    const char* entry_point;
    /** The name of the entry point in the SPIR-V, of up to 1,024 bytes. By default "main". */
    const char* module_entry_point;
    d3dspv_denormals denormals;
} d3dspv_compile_info;

/* Reflection */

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

/** The values of these three are Direct3D's. */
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

/** What a shader does that the rest of its pipeline depends on. */
typedef enum d3dspv_trait {
    /** Direct3D then turns alpha to coverage off, and Vulkan leaves that to the layer. */
    D3DSPV_TRAIT_WRITES_COVERAGE = 0x1,
    D3DSPV_TRAIT_WRITES_DEPTH = 0x2,
    D3DSPV_TRAIT_WRITES_STENCIL = 0x4,
    D3DSPV_TRAIT_WRITES_LAYER = 0x8,
    D3DSPV_TRAIT_WRITES_VIEWPORT = 0x10,
    D3DSPV_TRAIT_WRITES_SHADING_RATE = 0x20,
    D3DSPV_TRAIT_RUNS_PER_SAMPLE = 0x40,
    D3DSPV_TRAIT_TESTS_EARLY = 0x80,
    D3DSPV_TRAIT_DISCARDS = 0x100,
    /** It needs conservative rasterisation. */
    D3DSPV_TRAIT_READS_INNER_COVERAGE = 0x200,
    D3DSPV_TRAIT_READS_VIEW_ID = 0x400,
    D3DSPV_FORCE_32_BIT(D3DSPV_TRAIT)
} d3dspv_trait;

/** A field that does not concern the stage is zero. */
typedef struct d3dspv_shader_properties {
    d3dspv_stage stage;
    /** The shader model, such as 6 and 2. */
    uint32_t model_major, model_minor;
    /** Threads per group. */
    uint32_t group_size[3];
    /** The subgroup sizes that the pipeline must keep to, or zero when any will do. */
    uint32_t min_wave_size, max_wave_size;
    /** A combination of d3dspv_trait. */
    uint32_t traits;
    /** A bit for each render target that a pixel shader writes. */
    uint32_t target_mask;
    /** Of the patch or primitive that a hull, domain or geometry shader takes. */
    uint32_t input_vertices;
    /** A hull shader's control points, or the most vertices that a geometry or mesh shader makes. */
    uint32_t output_vertices;
    d3dspv_domain domain;
    d3dspv_partitioning partitioning;
    d3dspv_tessellator_output tessellator_output;
    /** Of a geometry shader, which makes strips. The second is also for a mesh shader. */
    d3dspv_primitive input_primitive, output_primitive;
    uint32_t instance_count;
    /** The most that a mesh shader makes. */
    uint32_t output_primitives;
    /** In bytes: the payload of a mesh, amplification or ray stage, and the attributes of a hit. */
    uint32_t payload_size, attribute_size;
    /** Never the default. */
    d3dspv_denormals denormals;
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
    /** The code refers to it, if only for its size. */
    D3DSPV_RESOURCE_USED = 0x1,
    D3DSPV_RESOURCE_READ = 0x2,
    D3DSPV_RESOURCE_WRITTEN = 0x4,
    D3DSPV_RESOURCE_ATOMICS = 0x8,
    D3DSPV_RESOURCE_COUNTER = 0x10,
    /** The code asks whether its tiles are mapped. */
    D3DSPV_RESOURCE_SPARSE_STATUS = 0x20,
    /** A texture or sampler of a comparison. */
    D3DSPV_RESOURCE_COMPARED = 0x40,
    D3DSPV_RESOURCE_GLOBALLY_COHERENT = 0x80,
    D3DSPV_RESOURCE_RASTERISER_ORDERED = 0x100,
    /** One way in which the code sees a shader model 6.6 heap. It has no space or register. */
    D3DSPV_RESOURCE_HEAP = 0x200,
    D3DSPV_FORCE_32_BIT(D3DSPV_RESOURCE_FLAG)
} d3dspv_resource_flag;

/** A range of registers that a shader declares. */
typedef struct d3dspv_resource {
    d3dspv_register_class register_class;
    uint32_t space, first_register;
    /** The number of descriptors, or D3DSPV_UNBOUNDED. */
    uint32_t count;
    d3dspv_resource_kind kind;
    /** Of a texture or typed buffer. */
    d3dspv_component_type component_type;
    /** In bytes: of a structure, or of a whole constant buffer. */
    uint32_t size;
    /** A combination of d3dspv_resource_flag. */
    uint32_t flags;
} d3dspv_resource;

/** Stands for a register that is computed, or for one of its own such as the depth's. */
#define D3DSPV_NO_REGISTER 0xffffffffu

/** One way in which the code uses an SRV texture. They come in the order of their first use. */
typedef struct d3dspv_sampler_pair {
    const d3dspv_resource* texture;
    /** NULL where the texture is loaded from or measured. */
    const d3dspv_resource* sampler;
    /** Which of each range's registers, or D3DSPV_NO_REGISTER. */
    uint32_t texture_register, sampler_register;
} d3dspv_sampler_pair;

/** A variable in the constant table of a shader of models 1 to 3. It has an entry for each register set it is in. */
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
    /** An input that the code is sure not to read. */
    D3DSPV_ELEMENT_UNREAD = 0x1,
    D3DSPV_FORCE_32_BIT(D3DSPV_ELEMENT_FLAG)
} d3dspv_element_flag;

typedef struct d3dspv_signature_element {
    /** Upper and lower case are the same. */
    const char* semantic;
    uint32_t semantic_index;
    uint32_t stream;
    /** A D3D_NAME, which is 0 for all but system values. */
    uint32_t system_value;
    d3dspv_component_type component_type;
    /** Or D3DSPV_NO_REGISTER. A vertex shader's input and a pixel shader's output have this location in Vulkan. */
    uint32_t register_index;
    /** A bit for each component of the register that it takes. */
    uint32_t mask;
    /** As it is stored: the components of an input that are read, or of an output that are never written. */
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
    /** A mesh shader's `patch_constants` are its outputs for each primitive. */
    d3dspv_signature inputs, outputs, patch_constants;
} d3dspv_signatures;

/** The values are those of VkDescriptorType. */
typedef enum d3dspv_descriptor_type {
    D3DSPV_DESCRIPTOR_SAMPLER = 0,
    D3DSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER = 1,
    D3DSPV_DESCRIPTOR_SAMPLED_IMAGE = 2,
    D3DSPV_DESCRIPTOR_STORAGE_IMAGE = 3,
    D3DSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER = 4,
    D3DSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER = 5,
    D3DSPV_DESCRIPTOR_UNIFORM_BUFFER = 6,
    D3DSPV_DESCRIPTOR_STORAGE_BUFFER = 7,
    D3DSPV_DESCRIPTOR_ACCELERATION_STRUCTURE = 1000150000,
    /** Only a layout has this. */
    D3DSPV_DESCRIPTOR_MUTABLE = 1000351000,
    D3DSPV_FORCE_32_BIT(D3DSPV_DESCRIPTOR)
} d3dspv_descriptor_type;

typedef enum d3dspv_binding_flag {
    /** The binding is the UAV's counter: a storage buffer of one 32-bit word. */
    D3DSPV_BINDING_COUNTER = 0x1,
    /** The binding is a shader model 6.6 heap seen as one descriptor type. It has no space or register. */
    D3DSPV_BINDING_HEAP = 0x2,
    /** The binding serves the registers without being one of them; see D3DSPV_MAPPING_OFFSET_BUFFER. */
    D3DSPV_BINDING_OFFSETS = 0x4,
    /** Likewise; see D3DSPV_MAPPING_ADDRESS_TABLE. */
    D3DSPV_BINDING_ADDRESSES = 0x8,
    /** The binding is the root buffer, or holds parameters. It has no space or register. */
    D3DSPV_BINDING_STATE = 0x10,
    D3DSPV_FORCE_32_BIT(D3DSPV_BINDING_FLAG)
} d3dspv_binding_flag;

/**
 * Where a range of registers went. Without a d3dspv_binding_info, vertex and compute shaders use set 0, and pixel,
 * geometry, hull and domain shaders sets 1 to 4, so that the stages of a pipeline never collide; and element i of the
 * binding is register `first_register` + i.
 */
typedef struct d3dspv_binding {
    d3dspv_register_class register_class;
    uint32_t space, first_register;
    /** The number of descriptors, or D3DSPV_UNBOUNDED. */
    uint32_t count;
    /** A combination of d3dspv_binding_flag. */
    uint32_t flags;
    d3dspv_descriptor_type descriptor_type;
    uint32_t set, binding;
} d3dspv_binding;

/* Bindings */

/**
 * A space of the library's own. Its register b0 describes the class instances of a shader that has interfaces, with
 * two rows of 16 bytes for each interface slot: the instance's constant buffer, first row in it, first texture and
 * first sampler; then the number of its function table. An instance may name any slot, so b1 to b14 of this space are
 * an array of the constant-buffer slots, t0 to t127 of the SRV slots, once for each kind of view that the code uses,
 * and s0 to s15 of the samplers.
 */
#define D3DSPV_SPACE_INTERFACES 0xffffffffu

/** What a shader sees in a t or u register, or in a heap. Vulkan has a descriptor type for each. */
typedef enum d3dspv_view {
    D3DSPV_VIEW_TEXTURE = 0x1,
    D3DSPV_VIEW_TYPED_BUFFER = 0x2,
    /** A raw or structured buffer. */
    D3DSPV_VIEW_UNTYPED_BUFFER = 0x4,
    D3DSPV_VIEW_ACCELERATION_STRUCTURE = 0x8,
    /** The counter of a UAV. A mapping for counters is for nothing else. */
    D3DSPV_VIEW_COUNTER = 0x10,
    D3DSPV_FORCE_32_BIT(D3DSPV_VIEW)
} d3dspv_view;

/** Root data is the push constants, unless a mapping's flags say otherwise. */
typedef enum d3dspv_mapping_kind {
    /** The registers are elements of a binding, from `first_descriptor` on. */
    D3DSPV_MAPPING_DESCRIPTORS = 0,
    /** One constant buffer is `root_size` bytes of root data. Past them it reads as zero. */
    D3DSPV_MAPPING_ROOT_CONSTANTS = 1,
    /** One constant, raw or structured buffer, counter or acceleration structure has its address in root data. */
    D3DSPV_MAPPING_ROOT_ADDRESS = 2,
    /**
     * As D3DSPV_MAPPING_DESCRIPTORS, but the binding is one storage buffer of 64-bit addresses. A counter whose
     * address is 0 gives 0.
     */
    D3DSPV_MAPPING_ADDRESS_TABLE = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_MAPPING_KIND)
} d3dspv_mapping_kind;

typedef enum d3dspv_mapping_flag {
    /** Map a shader model 6.6 heap, whose indices count as registers from 0. The space is ignored. */
    D3DSPV_MAPPING_HEAP = 0x1,
    /** Add the word of root data at `root_offset` to the element. */
    D3DSPV_MAPPING_TABLE_OFFSET = 0x2,
    /** The root data is in the uniform buffer that d3dspv_binding_info names. */
    D3DSPV_MAPPING_ROOT_BUFFER = 0x4,
    /** Raw and structured buffers and counters are texel buffers of VK_FORMAT_R32_UINT, as tiled ones must be. */
    D3DSPV_MAPPING_TEXEL_BUFFER = 0x8,
    /** Constant buffers are storage buffers. */
    D3DSPV_MAPPING_STORAGE_BUFFER = 0x10,
    /**
     * A buffer's descriptor may be wider than its view. A storage buffer holds two words for each descriptor: where
     * the view starts within it, and its length; in texels for a typed buffer, and otherwise in bytes.
     */
    D3DSPV_MAPPING_OFFSET_BUFFER = 0x20,
    /** A constant buffer at an address is never read past its declared size. */
    D3DSPV_MAPPING_CLAMP_ROWS = 0x40,
    /** Clamp a comparison's reference to [0, 1], for a UNORM depth texture that the layer keeps as floats. */
    D3DSPV_MAPPING_CLAMP_REFERENCE = 0x80,
    /** The root data is in the shader record, as a local root signature's is. */
    D3DSPV_MAPPING_SHADER_RECORD = 0x100,
    D3DSPV_FORCE_32_BIT(D3DSPV_MAPPING_FLAG)
} d3dspv_mapping_flag;

/** Where a range of registers is to go. A range that a shader declares must start in one mapping, and uses it alone. */
typedef struct d3dspv_mapping {
    d3dspv_register_class register_class;
    uint32_t space, first_register;
    /** May be D3DSPV_UNBOUNDED. 0 stands for 1. */
    uint32_t register_count;
    /** The stages that it is for: 1 << d3dspv_stage for each, or 0 for all. */
    uint32_t stages;
    /** For t and u registers, a combination of d3dspv_view, or 0 for all but counters. */
    uint32_t views;
    d3dspv_mapping_kind kind;
    /** A combination of d3dspv_mapping_flag. */
    uint32_t flags;
    uint32_t set, binding, first_descriptor;
    /**
     * The length of the binding, or D3DSPV_UNBOUNDED. With 0 it ends with the last register, or has no end if there is
     * a table offset.
     */
    uint32_t descriptor_count;
    /** In bytes. Offsets are multiples of 4. */
    uint32_t root_offset, root_size;
    /** For D3DSPV_MAPPING_OFFSET_BUFFER: the buffer, and its entry for element 0 of the binding. */
    uint32_t offsets_set, offsets_binding, first_offset;
} d3dspv_mapping;

/** For d3dspv_combined_sampler: a texture that is loaded from or measured, with no sampler. */
#define D3DSPV_NO_SAMPLER 0xffffffffu

/** One texture with one sampler, as a combined image sampler. It takes precedence over their mappings. */
typedef struct d3dspv_combined_sampler {
    uint32_t texture_space, texture_register;
    uint32_t sampler_space, sampler_register;
    /** As in d3dspv_mapping. */
    uint32_t stages;
    uint32_t set, binding;
} d3dspv_combined_sampler;

/** Chained to d3dspv_compile_info, it replaces the automatic bindings. Each resource in use must have a place. */
typedef struct d3dspv_binding_info {
    /** D3DSPV_STRUCTURE_TYPE_BINDING_INFO. */
    d3dspv_structure_type type;
    const void* next;
    const d3dspv_mapping* mappings;
    uint32_t mapping_count;
    const d3dspv_combined_sampler* combined_samplers;
    uint32_t combined_sampler_count;
    /** The uniform buffer for D3DSPV_MAPPING_ROOT_BUFFER. */
    uint32_t root_set, root_binding;
} d3dspv_binding_info;

/* Late state */

/** State that Direct3D keeps outside the shader. Each is one unsigned word, unless it says otherwise. */
typedef enum d3dspv_parameter_name {
    /** Of the render targets. By default 1, with a warning if the shader asks for it. */
    D3DSPV_PARAMETER_SAMPLE_COUNT = 0,
    /**
     * Of the render targets. If it is given, a primitive whose layer is too high is drawn to layer 0. Give it to the
     * pixel shader too, if the stage before it writes a layer, so that it reads the layer as it was written.
     */
    D3DSPV_PARAMETER_LAYER_COUNT = 1,
    /** If not 0, a pixel shader's first two outputs are the two sources for target 0. It must be a constant. */
    D3DSPV_PARAMETER_DUAL_SOURCE_BLENDING = 2,
    /** Equal code in two shaders gives equal positions, unless this is the constant 0. */
    D3DSPV_PARAMETER_INVARIANT_POSITION = 3,
    /**
     * Add the target's number, up to 7. Bits 2i and 2i + 1 say which of the shader's components goes to component i
     * of the target. By default 0xe4, which changes nothing.
     */
    D3DSPV_PARAMETER_TARGET_SWIZZLE_0 = 8,
    /* Direct3D 8 and 9, for shader models 1 to 3; see doc/d3d9.md. In a mask, bit n is for plane or register n. */
    /** A D3DCMPFUNC: a pixel is kept if its alpha compares so with the reference. By default D3DCMP_ALWAYS. */
    D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION = 32,
    /** A float, where 1 stands for Direct3D's 255. */
    D3DSPV_PARAMETER_ALPHA_TEST_REFERENCE = 33,
    /** A d3dspv_fog_source, for the vertex shader. */
    D3DSPV_PARAMETER_FOG_SOURCE = 34,
    /** A d3dspv_fog_mode, for a pixel shader before model 3. */
    D3DSPV_PARAMETER_FOG_MODE = 35,
    /** Four floats, of which the last is ignored. */
    D3DSPV_PARAMETER_FOG_COLOUR = 36,
    /** This and the next are floats; see d3dspv_fog_mode. */
    D3DSPV_PARAMETER_FOG_END = 37,
    D3DSPV_PARAMETER_FOG_SCALE = 38,
    /** A float, for a vertex shader that writes no size. By default 1. */
    D3DSPV_PARAMETER_POINT_SIZE = 39,
    /** This and the next are floats. By default the size has no limit. */
    D3DSPV_PARAMETER_POINT_SIZE_MIN = 40,
    D3DSPV_PARAMETER_POINT_SIZE_MAX = 41,
    /** If not 0, a pixel shader's texture coordinates are those within the point. */
    D3DSPV_PARAMETER_POINT_SPRITE = 42,
    /** If not 0, colours are not interpolated. Unless it is a constant, give it to the vertex shader too. */
    D3DSPV_PARAMETER_FLAT_SHADING = 43,
    /** The mask of the clip planes that are enabled. */
    D3DSPV_PARAMETER_CLIP_PLANE_MASK = 44,
    /** A mask. If it is given, b0 to b31 come from it and not from a buffer. */
    D3DSPV_PARAMETER_BOOL_CONSTANTS = 45,
    /** For ps_1_x: bits 2n and 2n + 1 are a d3dspv_sampler_dimension. */
    D3DSPV_PARAMETER_SAMPLER_DIMENSIONS = 46,
    /** For ps_1_0 to ps_1_3: the mask of the stages whose coordinates are divided by their w. */
    D3DSPV_PARAMETER_PROJECTED_SAMPLERS = 47,
    /** The mask of the samplers that compare the third coordinate with a 2D depth texture. */
    D3DSPV_PARAMETER_SHADOW_SAMPLERS = 48,
    /** The mask of the samplers that have no texture, and give (0, 0, 0, 1). */
    D3DSPV_PARAMETER_UNBOUND_SAMPLERS = 49,
    /** Add the plane's number, up to 7. Four floats, in clip space. */
    D3DSPV_PARAMETER_CLIP_PLANE_0 = 56,
    /** Add the stage's number, up to 7. Four floats: D3DTSS_BUMPENVMAT00, 01, 10 and 11. */
    D3DSPV_PARAMETER_BUMP_MATRIX_0 = 64,
    /** Add the stage's number, up to 7, to this and the next. Floats. */
    D3DSPV_PARAMETER_BUMP_LUMINANCE_SCALE_0 = 72,
    D3DSPV_PARAMETER_BUMP_LUMINANCE_OFFSET_0 = 80,
    D3DSPV_FORCE_32_BIT(D3DSPV_PARAMETER)
} d3dspv_parameter_name;

/** What a vertex shader of models 1 to 3 writes to its output FOG. */
typedef enum d3dspv_fog_source {
    /** What its code writes there, or else 1. */
    D3DSPV_FOG_SOURCE_SHADER = 0,
    /** What its code writes there, or else the alpha of COLOR1. */
    D3DSPV_FOG_SOURCE_SHADER_OR_SPECULAR = 1,
    /** Of the position. */
    D3DSPV_FOG_SOURCE_Z = 2,
    D3DSPV_FOG_SOURCE_W = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_FOG_SOURCE)
} d3dspv_fog_source;

/** How much of its own colour a pixel keeps, given its input FOG as d. The first four values are D3DFOGMODE's. */
typedef enum d3dspv_fog_mode {
    D3DSPV_FOG_NONE = 0,
    /** 2 to the power of -(d * scale). The scale is the density times log2(e). */
    D3DSPV_FOG_EXP = 1,
    /** 2 to the power of -(d * scale)^2. The scale is the density times the square root of log2(e). */
    D3DSPV_FOG_EXP2 = 2,
    /** (end - d) * scale. The scale is 1 / (end - start). */
    D3DSPV_FOG_LINEAR = 3,
    /** d itself: vertex fog. */
    D3DSPV_FOG_VERTEX = 4,
    D3DSPV_FORCE_32_BIT(D3DSPV_FOG)
} d3dspv_fog_mode;

typedef enum d3dspv_sampler_dimension {
    /** A cube for the texm3x3 instructions, and otherwise 2D. */
    D3DSPV_SAMPLER_DEFAULT = 0,
    D3DSPV_SAMPLER_2D = 1,
    D3DSPV_SAMPLER_CUBE = 2,
    D3DSPV_SAMPLER_VOLUME = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_SAMPLER)
} d3dspv_sampler_dimension;

typedef enum d3dspv_parameter_source {
    D3DSPV_PARAMETER_CONSTANT = 0,
    /** The components take consecutive ids from `constant_id`, and `value` has their defaults. */
    D3DSPV_PARAMETER_SPECIALISATION_CONSTANT = 1,
    /** At `offset` in the uniform buffer at `set` and `binding`. */
    D3DSPV_PARAMETER_BUFFER = 2,
    /** At `offset` in the push constants. */
    D3DSPV_PARAMETER_PUSH_CONSTANT = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_PARAMETER_SOURCE)
} d3dspv_parameter_source;

typedef struct d3dspv_parameter {
    d3dspv_parameter_name name;
    d3dspv_parameter_source source;
    /** The bits of each component. */
    uint32_t value[4];
    uint32_t constant_id;
    /** The offset is in bytes, and a multiple of 4. */
    uint32_t set, binding, offset;
} d3dspv_parameter;

/** Chained to d3dspv_compile_info. */
typedef struct d3dspv_parameter_info {
    /** D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO. */
    d3dspv_structure_type type;
    const void* next;
    const d3dspv_parameter* parameters;
    uint32_t parameter_count;
} d3dspv_parameter_info;

/* Linking */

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
    /** With `previous`: which stage that is, and which of its streams is drawn. Only a mesh shader need be named. */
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

/* Functions */

/** A parsed shader. */
typedef struct d3dspv_shader d3dspv_shader;
/** The result of a compilation. It does not refer to its shader. */
typedef struct d3dspv_module d3dspv_module;
/** Bytes that the library has made. */
typedef struct d3dspv_blob d3dspv_blob;

typedef struct d3dspv_entry_point {
    const char* name;
    const char* mangled_name;
    /** To reflect on and to compile. It belongs to the library. One that is refused tells only its stage and sizes. */
    const d3dspv_shader* shader;
} d3dspv_entry_point;

/** Returns the release, such as "0.1.0". */
D3DSPV_API const char* d3dspv_version(void);

/** Returns Vulkan's name for a feature, such as "shaderInt64", or NULL past the last. They count up from 0. */
D3DSPV_API const char* d3dspv_feature_name(d3dspv_feature feature);

/** Returns the name of a pass, in the order in which they run, or NULL past the last. The first is "read". */
D3DSPV_API const char* d3dspv_pass_name(uint32_t index);

/** Parses and compiles. `info` may be NULL for the defaults. */
D3DSPV_API d3dspv_result d3dspv_translate(const d3dspv_source_info* source, const d3dspv_compile_info* info,
                                          d3dspv_module** module, char** messages);

/** Parses and checks a shader. */
D3DSPV_API d3dspv_result d3dspv_shader_parse(const d3dspv_source_info* source, d3dspv_shader** shader, char** messages);

/** Compiles one variant. `info` may be NULL for the defaults. */
D3DSPV_API d3dspv_result d3dspv_shader_compile(const d3dspv_shader* shader, const d3dspv_compile_info* info,
                                               d3dspv_module** module, char** messages);

D3DSPV_API const d3dspv_shader_properties* d3dspv_shader_get_properties(const d3dspv_shader* shader);

/** Returns NULL past the last. Only a library has any. */
D3DSPV_API const d3dspv_entry_point* d3dspv_shader_get_entry_point(const d3dspv_shader* shader, uint32_t index);

/** Returns NULL past the last. */
D3DSPV_API const d3dspv_resource* d3dspv_shader_get_resource(const d3dspv_shader* shader, uint32_t index);

/** Returns NULL past the last. */
D3DSPV_API const d3dspv_sampler_pair* d3dspv_shader_get_sampler_pair(const d3dspv_shader* shader, uint32_t index);

/** Returns NULL for a library, its entry points, and VSIR. */
D3DSPV_API const d3dspv_signatures* d3dspv_shader_get_signatures(const d3dspv_shader* shader);

/** Returns NULL past the last. */
D3DSPV_API const d3dspv_named_constant* d3dspv_shader_get_named_constant(const d3dspv_shader* shader, uint32_t index);

/** Returns NULL past the last. */
D3DSPV_API const d3dspv_definition* d3dspv_shader_get_definition(const d3dspv_shader* shader, uint32_t index);

D3DSPV_API void d3dspv_shader_free(d3dspv_shader* shader);

/** Returns the output and its size in bytes. SPIR-V is aligned for words; text has a zero byte after `size`. */
D3DSPV_API const void* d3dspv_module_get_code(const d3dspv_module* module, size_t* size);

/** The traits are those of this variant. Returns NULL for assembly and bytecode. */
D3DSPV_API const d3dspv_shader_properties* d3dspv_module_get_properties(const d3dspv_module* module);

/** Returns one of the bindings that a SPIR-V module was given, or NULL past the last. */
D3DSPV_API const d3dspv_binding* d3dspv_module_get_binding(const d3dspv_module* module, uint32_t index);

/** Returns the features that the device must have enabled for a SPIR-V module, in ascending order. */
D3DSPV_API const d3dspv_feature* d3dspv_module_get_features(const d3dspv_module* module, uint32_t* count);

/**
 * Returns one of the device extensions that a SPIR-V module needs in its environment, such as "VK_EXT_robustness2",
 * or NULL past the last. Those that they in turn depend on are not listed.
 */
D3DSPV_API const char* d3dspv_module_get_extension(const d3dspv_module* module, uint32_t index);

D3DSPV_API void d3dspv_module_free(d3dspv_module* module);

/**
 * Makes the bytecode of a geometry shader that hands on each primitive as it is, less its adjacency. It stands in for
 * a missing one, as when stream output is made from a vertex shader or a signature. `outputs` is the stage before's.
 */
D3DSPV_API d3dspv_result d3dspv_make_pass_through(const d3dspv_signature* outputs, d3dspv_primitive primitive,
                                                  d3dspv_blob** bytecode, char** messages);

D3DSPV_API const void* d3dspv_blob_get_data(const d3dspv_blob* blob, size_t* size);

D3DSPV_API void d3dspv_blob_free(d3dspv_blob* blob);

D3DSPV_API void d3dspv_free_messages(char* messages);

/* Containers */

/** A container's table of parts. Unlike other objects, it refers to the bytes of its source. */
typedef struct d3dspv_container d3dspv_container;

typedef struct d3dspv_part {
    /** Four letters, such as "SHEX", with no zero after them. */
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

/** A piece of a ray-tracing state object that a library declares. A field that does not concern its kind is zero. */
typedef struct d3dspv_subobject {
    d3dspv_subobject_kind kind;
    const char* name;
    /** D3D12_STATE_OBJECT_FLAGS or D3D12_RAYTRACING_PIPELINE_FLAGS. */
    uint32_t flags;
    /** For d3dspv_root_signature_parse(). */
    const void* root_signature;
    size_t root_signature_size;
    /** Of an association: the name of a subobject, and those of the exports that it is for. */
    const char* subobject;
    const char* const* exports;
    uint32_t export_count;
    uint32_t max_payload_size, max_attribute_size;
    uint32_t max_recursion_depth;
    /** A D3D12_HIT_GROUP_TYPE. The name of a shader that the group lacks is empty. */
    uint32_t hit_group_type;
    const char *any_hit, *closest_hit, *intersection;
} d3dspv_subobject;

/** Takes any DXBC container, with or without code. Damaged signatures or subobjects are left out, with a warning. */
D3DSPV_API d3dspv_result d3dspv_container_parse(const d3dspv_source_info* source, d3dspv_container** container,
                                                char** messages);

D3DSPV_API const d3dspv_part* d3dspv_container_get_parts(const d3dspv_container* container, uint32_t* count);

/** A signature that the container lacks is empty. The code is not read, so no element is marked as unread. */
D3DSPV_API const d3dspv_signatures* d3dspv_container_get_signatures(const d3dspv_container* container);

/** Returns NULL past the last. */
D3DSPV_API const d3dspv_subobject* d3dspv_container_get_subobject(const d3dspv_container* container, uint32_t index);

D3DSPV_API void d3dspv_container_free(d3dspv_container* container);

/** Makes a container with its checksum. */
D3DSPV_API d3dspv_result d3dspv_container_write(const d3dspv_part* parts, uint32_t part_count, d3dspv_blob** container,
                                                char** messages);

/* Cache keys and replays */

typedef struct d3dspv_cache_key {
    uint8_t bytes[16];
} d3dspv_cache_key;

/**
 * Digests the source but for its name, every option and the library's release, without parsing the shader. Equal keys
 * mean equal modules, unless the inputs were made to collide: the digest is Direct3D's variant of MD5.
 */
D3DSPV_API d3dspv_result d3dspv_get_cache_key(const d3dspv_source_info* source, const d3dspv_compile_info* info,
                                              d3dspv_cache_key* key, char** messages);

/** The whole input of a compilation, read back from a file. */
typedef struct d3dspv_replay d3dspv_replay;

/** Stores the source and every option, even of a shader that is refused. Every later release can read the file. */
D3DSPV_API d3dspv_result d3dspv_replay_write(const d3dspv_source_info* source, const d3dspv_compile_info* info,
                                             d3dspv_blob** file, char** messages);

/** A file in a later format is refused with D3DSPV_ERROR_UNSUPPORTED. */
D3DSPV_API d3dspv_result d3dspv_replay_parse(const d3dspv_source_info* file, d3dspv_replay** replay, char** messages);

/** With the next: the arguments for d3dspv_translate(). */
D3DSPV_API const d3dspv_source_info* d3dspv_replay_get_source(const d3dspv_replay* replay);
D3DSPV_API const d3dspv_compile_info* d3dspv_replay_get_compile_info(const d3dspv_replay* replay);

/** Returns the release that wrote the file. Another may translate it to other bytes. */
D3DSPV_API const char* d3dspv_replay_get_version(const d3dspv_replay* replay);

D3DSPV_API void d3dspv_replay_free(d3dspv_replay* replay);

#ifdef __cplusplus
}
#endif

#endif
