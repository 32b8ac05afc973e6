/* d3dspv: translates Direct3D shader bytecode to SPIR-V for Vulkan.
 *
 * SPDX-License-Identifier: MIT
 *
 * d3dspv_translate() goes from bytes to a module in one call. To make several variants of one shader, call
 * d3dspv_shader_parse() once and d3dspv_shader_compile() for each.
 *
 * Conventions:
 * - An input structure starts with its `type` and a `next` pointer, through which later releases add options.
 *   A zero in any other field selects the default.
 * - Structures that the library returns are reached through a pointer and may grow at their end.
 * - A `messages` argument may be NULL. Otherwise it receives NULL or text to release with d3dspv_free_messages():
 *   the place and cause of a failure, or warnings after a success. Each line ends in a newline.
 * - The library has no global state. Shaders and modules are immutable, so threads may share them.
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
    /** The call itself is wrong: a null pointer, an unknown structure type or enumerant. */
    D3DSPV_ERROR_INVALID_ARGUMENT = -1,
    D3DSPV_ERROR_OUT_OF_MEMORY = -2,
    /** The input is not a shader, or is damaged. */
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
    D3DSPV_FORCE_32_BIT(D3DSPV_STRUCTURE_TYPE)
} d3dspv_structure_type;

/* Input */

typedef enum d3dspv_source_type {
    /** A container of DXBC (shader models 4 and 5) or DXIL (shader model 6), recognised from its bytes. */
    D3DSPV_SOURCE_TYPE_BYTECODE = 0,
    /** The text that D3DSPV_OUTPUT_VSIR prints. It is for debugging, and changes between releases. */
    D3DSPV_SOURCE_TYPE_VSIR = 1,
    /** Assembly of shader models 4 and 5, in the syntax of FXC's listings. Messages give lines in place of bytes. */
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
    D3DSPV_FORCE_32_BIT(D3DSPV_FEATURE)
} d3dspv_feature;

typedef enum d3dspv_output_type {
    /** SPIR-V words, in the machine's byte order. The entry point is named "main". */
    D3DSPV_OUTPUT_SPIRV = 0,
    /** The intermediate form as text, for debugging. */
    D3DSPV_OUTPUT_VSIR = 1,
    /** The control-flow graph for Graphviz, with loops and merges marked. */
    D3DSPV_OUTPUT_CFG_DOT = 2,
    /**
     * Assembly as FXC lists it, for any shader of models 4 and 5; for DXIL, a listing that is only for reading.
     * This and the next come from d3dspv_translate() alone, since a parsed shader does not keep its bytecode.
     */
    D3DSPV_OUTPUT_D3D_ASM = 3,
    /** A container of shader model 4 or 5 with its checksum: assembled from text, or a copy of the input. */
    D3DSPV_OUTPUT_DXBC_TPF = 4,
    D3DSPV_FORCE_32_BIT(D3DSPV_OUTPUT)
} d3dspv_output_type;

typedef enum d3dspv_compile_flag {
    /** Turn every switch into a ladder of ifs, and not only those that OpSwitch cannot express. */
    D3DSPV_COMPILE_LOWER_SWITCH = 0x1,
    /** Check the intermediate form after every pass. Slow; for finding faults in the library. */
    D3DSPV_COMPILE_VALIDATE_PASSES = 0x2,
    /** Colour D3DSPV_OUTPUT_D3D_ASM with a terminal's escape sequences. */
    D3DSPV_COMPILE_COLOUR = 0x4,
    D3DSPV_FORCE_32_BIT(D3DSPV_COMPILE_FLAG)
} d3dspv_compile_flag;

/** Which SSA values are moved to variables. */
typedef enum d3dspv_materialise {
    /** Only those that structured control flow cannot carry. Drivers optimise this best. */
    D3DSPV_MATERIALISE_MINIMAL = 0,
    /** Every phi, and every value that is used outside its block, for drivers that mishandle them. */
    D3DSPV_MATERIALISE_ALL = 1,
    D3DSPV_FORCE_32_BIT(D3DSPV_MATERIALISE)
} d3dspv_materialise;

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
    /** For VSIR and Graphviz output: the last pass to run, from d3dspv_pass_name(). NULL runs them all. */
    const char* stop_after;
} d3dspv_compile_info;

/* Reflection */

typedef enum d3dspv_stage {
    D3DSPV_STAGE_VERTEX = 0,
    D3DSPV_STAGE_HULL = 1,
    D3DSPV_STAGE_DOMAIN = 2,
    D3DSPV_STAGE_GEOMETRY = 3,
    D3DSPV_STAGE_PIXEL = 4,
    D3DSPV_STAGE_COMPUTE = 5,
    D3DSPV_FORCE_32_BIT(D3DSPV_STAGE)
} d3dspv_stage;

typedef struct d3dspv_shader_properties {
    d3dspv_stage stage;
    /** The shader model, such as 6 and 2. */
    uint32_t model_major, model_minor;
    /** Threads per group of a compute shader; otherwise zero. */
    uint32_t group_size[3];
    /** The subgroup sizes that the pipeline must keep to, or zero when any will do. */
    uint32_t min_wave_size, max_wave_size;
} d3dspv_shader_properties;

/** The letter of a Direct3D register: t, u, b or s. */
typedef enum d3dspv_register_class {
    D3DSPV_REGISTER_SRV = 0,
    D3DSPV_REGISTER_UAV = 1,
    D3DSPV_REGISTER_CBV = 2,
    D3DSPV_REGISTER_SAMPLER = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_REGISTER)
} d3dspv_register_class;

/** The values are those of VkDescriptorType. */
typedef enum d3dspv_descriptor_type {
    D3DSPV_DESCRIPTOR_SAMPLER = 0,
    D3DSPV_DESCRIPTOR_SAMPLED_IMAGE = 2,
    D3DSPV_DESCRIPTOR_STORAGE_IMAGE = 3,
    D3DSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER = 4,
    D3DSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER = 5,
    D3DSPV_DESCRIPTOR_UNIFORM_BUFFER = 6,
    D3DSPV_DESCRIPTOR_STORAGE_BUFFER = 7,
    D3DSPV_FORCE_32_BIT(D3DSPV_DESCRIPTOR)
} d3dspv_descriptor_type;

typedef enum d3dspv_binding_flag {
    /** The binding is the UAV's counter: a storage buffer of one 32-bit word. */
    D3DSPV_BINDING_COUNTER = 0x1,
    /** The binding is a shader model 6.6 heap seen as one descriptor type. It has no space or register. */
    D3DSPV_BINDING_HEAP = 0x2,
    D3DSPV_FORCE_32_BIT(D3DSPV_BINDING_FLAG)
} d3dspv_binding_flag;

/** The count of a range that has no upper bound. */
#define D3DSPV_UNBOUNDED 0xffffffffu

/**
 * Where a range of registers went. Pixel shaders use set 1 and vertex and compute shaders set 0, so that the
 * stages of a pipeline never collide. Element i of the binding is register `first_register` + i.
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

/* Functions */

/** A parsed shader. */
typedef struct d3dspv_shader d3dspv_shader;
/** The result of a compilation. It does not refer to its shader, and owns all that its getters return. */
typedef struct d3dspv_module d3dspv_module;

/** Returns the release, such as "0.1.0". */
D3DSPV_API const char* d3dspv_version(void);

/** Returns Vulkan's name for a feature, such as "shaderInt64", or NULL past the last. They count up from 0. */
D3DSPV_API const char* d3dspv_feature_name(d3dspv_feature feature);

/** Returns the name of a pass, in the order in which they run, or NULL past the last. The first is "read". */
D3DSPV_API const char* d3dspv_pass_name(uint32_t index);

/** Parses and compiles. `info` may be NULL for the defaults. On failure `*module` is NULL. */
D3DSPV_API d3dspv_result d3dspv_translate(const d3dspv_source_info* source, const d3dspv_compile_info* info,
                                          d3dspv_module** module, char** messages);

/** Parses and checks a shader. On failure `*shader` is NULL. */
D3DSPV_API d3dspv_result d3dspv_shader_parse(const d3dspv_source_info* source, d3dspv_shader** shader, char** messages);

/** Compiles one variant. `info` may be NULL for the defaults. On failure `*module` is NULL. */
D3DSPV_API d3dspv_result d3dspv_shader_compile(const d3dspv_shader* shader, const d3dspv_compile_info* info,
                                               d3dspv_module** module, char** messages);

/** The result lives as long as the shader. */
D3DSPV_API const d3dspv_shader_properties* d3dspv_shader_get_properties(const d3dspv_shader* shader);

/** Accepts NULL. */
D3DSPV_API void d3dspv_shader_free(d3dspv_shader* shader);

/** Returns the output and its size in bytes. SPIR-V is aligned for words; text has a zero byte after `size`. */
D3DSPV_API const void* d3dspv_module_get_code(const d3dspv_module* module, size_t* size);

/** Returns NULL for D3DSPV_OUTPUT_D3D_ASM and D3DSPV_OUTPUT_DXBC_TPF. */
D3DSPV_API const d3dspv_shader_properties* d3dspv_module_get_properties(const d3dspv_module* module);

/** Returns one of the bindings that a SPIR-V module was given, or NULL past the last. */
D3DSPV_API const d3dspv_binding* d3dspv_module_get_binding(const d3dspv_module* module, uint32_t index);

/** Returns the features that the device must have enabled for a SPIR-V module, in ascending order. */
D3DSPV_API const d3dspv_feature* d3dspv_module_get_features(const d3dspv_module* module, uint32_t* count);

/** Accepts NULL. */
D3DSPV_API void d3dspv_module_free(d3dspv_module* module);

/** Accepts NULL. */
D3DSPV_API void d3dspv_free_messages(char* messages);

#ifdef __cplusplus
}
#endif

#endif
