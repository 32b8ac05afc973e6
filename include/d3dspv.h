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
    D3DSPV_STRUCTURE_TYPE_BINDING_INFO = 3,
    D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO = 4,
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
    D3DSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER = 1,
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
    /** The binding serves the registers without being one of them; see D3DSPV_MAPPING_OFFSET_BUFFER. */
    D3DSPV_BINDING_OFFSETS = 0x4,
    /** Likewise; see D3DSPV_MAPPING_ADDRESS_TABLE. */
    D3DSPV_BINDING_ADDRESSES = 0x8,
    /** The binding is the root buffer, or holds parameters. It has no space or register. */
    D3DSPV_BINDING_STATE = 0x10,
    D3DSPV_FORCE_32_BIT(D3DSPV_BINDING_FLAG)
} d3dspv_binding_flag;

/** The count of a range that has no upper bound. */
#define D3DSPV_UNBOUNDED 0xffffffffu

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
 * first sampler; then the number of its function table.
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
    D3DSPV_FORCE_32_BIT(D3DSPV_PARAMETER)
} d3dspv_parameter_name;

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
