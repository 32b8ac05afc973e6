/** @file
 * Direct3D 12 root signatures, and the Vulkan pipeline layouts that are derived from them.
 *
 * SPDX-License-Identifier: MIT
 *
 * The conventions are those of d3dspv.h, and d3dspv/bindings.h defines "root data". Enumerants and flags have Direct3D
 * 12's values.
 */
#ifndef D3DSPV_ROOT_SIGNATURE_H
#define D3DSPV_ROOT_SIGNATURE_H

#include "d3dspv.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Description */

typedef enum d3dspv_root_signature_version {
    D3DSPV_ROOT_SIGNATURE_1_0 = 1,
    /** Adds the flags of ranges and root descriptors. */
    D3DSPV_ROOT_SIGNATURE_1_1 = 2,
    /** Adds the flags of static samplers. */
    D3DSPV_ROOT_SIGNATURE_1_2 = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_ROOT_SIGNATURE_VERSION)
} d3dspv_root_signature_version;

typedef enum d3dspv_root_signature_flag {
    D3DSPV_ROOT_SIGNATURE_ALLOW_INPUT_LAYOUT = 0x1,
    D3DSPV_ROOT_SIGNATURE_DENY_VERTEX = 0x2,
    D3DSPV_ROOT_SIGNATURE_DENY_HULL = 0x4,
    D3DSPV_ROOT_SIGNATURE_DENY_DOMAIN = 0x8,
    D3DSPV_ROOT_SIGNATURE_DENY_GEOMETRY = 0x10,
    D3DSPV_ROOT_SIGNATURE_DENY_PIXEL = 0x20,
    D3DSPV_ROOT_SIGNATURE_ALLOW_STREAM_OUTPUT = 0x40,
    D3DSPV_ROOT_SIGNATURE_LOCAL = 0x80,
    D3DSPV_ROOT_SIGNATURE_DENY_AMPLIFICATION = 0x100,
    D3DSPV_ROOT_SIGNATURE_DENY_MESH = 0x200,
    D3DSPV_ROOT_SIGNATURE_RESOURCE_HEAP_INDEXED = 0x400,
    D3DSPV_ROOT_SIGNATURE_SAMPLER_HEAP_INDEXED = 0x800,
    D3DSPV_FORCE_32_BIT(D3DSPV_ROOT_SIGNATURE_FLAG)
} d3dspv_root_signature_flag;

typedef enum d3dspv_visibility {
    D3DSPV_VISIBILITY_ALL = 0,
    D3DSPV_VISIBILITY_VERTEX = 1,
    D3DSPV_VISIBILITY_HULL = 2,
    D3DSPV_VISIBILITY_DOMAIN = 3,
    D3DSPV_VISIBILITY_GEOMETRY = 4,
    D3DSPV_VISIBILITY_PIXEL = 5,
    D3DSPV_VISIBILITY_AMPLIFICATION = 6,
    D3DSPV_VISIBILITY_MESH = 7,
    D3DSPV_FORCE_32_BIT(D3DSPV_VISIBILITY)
} d3dspv_visibility;

/** The flags of a descriptor range or a root descriptor. A root descriptor may have only the three DATA flags. */
typedef enum d3dspv_volatility_flag {
    D3DSPV_DESCRIPTORS_VOLATILE = 0x1,
    D3DSPV_DATA_VOLATILE = 0x2,
    D3DSPV_DATA_STATIC_WHILE_SET_AT_EXECUTE = 0x4,
    D3DSPV_DATA_STATIC = 0x8,
    D3DSPV_DESCRIPTORS_STATIC_KEEPING_BOUNDS_CHECKS = 0x10000,
    D3DSPV_FORCE_32_BIT(D3DSPV_VOLATILITY_FLAG)
} d3dspv_volatility_flag;

/** The `offset` of a range that starts where the previous range ends. */
#define D3DSPV_OFFSET_APPEND 0xffffffffu

typedef struct d3dspv_descriptor_range {
    d3dspv_register_class register_class;
    uint32_t space, first_register;
    /** The number of descriptors, or D3DSPV_UNBOUNDED. */
    uint32_t count;
    /** The offset from the start of the table, in descriptors, or D3DSPV_OFFSET_APPEND. */
    uint32_t offset;
    /** A combination of d3dspv_volatility_flag. */
    uint32_t flags;
} d3dspv_descriptor_range;

typedef enum d3dspv_root_parameter_type {
    D3DSPV_ROOT_TABLE = 0,
    D3DSPV_ROOT_CONSTANTS = 1,
    D3DSPV_ROOT_CBV = 2,
    D3DSPV_ROOT_SRV = 3,
    D3DSPV_ROOT_UAV = 4,
    D3DSPV_FORCE_32_BIT(D3DSPV_ROOT_PARAMETER)
} d3dspv_root_parameter_type;

/** The fields that a type does not use are ignored, and are zero when the library returns them. */
typedef struct d3dspv_root_parameter {
    d3dspv_root_parameter_type type;
    d3dspv_visibility visibility;
    /** The register of root constants or of a root descriptor. */
    uint32_t space, register_index;
    /** The number of 32-bit values in root constants. */
    uint32_t constant_count;
    /** The flags of a root descriptor: a combination of d3dspv_volatility_flag. */
    uint32_t flags;
    /** The ranges of a descriptor table. */
    const d3dspv_descriptor_range* ranges;
    uint32_t range_count;
} d3dspv_root_parameter;

typedef enum d3dspv_sampler_flag {
    D3DSPV_SAMPLER_UINT_BORDER_COLOUR = 0x1,
    D3DSPV_SAMPLER_NON_NORMALISED_COORDINATES = 0x2,
    D3DSPV_FORCE_32_BIT(D3DSPV_SAMPLER_FLAG)
} d3dspv_sampler_flag;

/** A static sampler, with the memory layout of D3D12_STATIC_SAMPLER_DESC1. */
typedef struct d3dspv_static_sampler {
    /** A D3D12_FILTER. */
    uint32_t filter;
    /** Each is a D3D12_TEXTURE_ADDRESS_MODE. */
    uint32_t address_u, address_v, address_w;
    float mip_lod_bias;
    uint32_t max_anisotropy;
    /** A D3D12_COMPARISON_FUNC. */
    uint32_t comparison;
    /** A D3D12_STATIC_BORDER_COLOR. */
    uint32_t border_colour;
    float min_lod, max_lod;
    uint32_t register_index, space;
    d3dspv_visibility visibility;
    /** A combination of d3dspv_sampler_flag. */
    uint32_t flags;
} d3dspv_static_sampler;

typedef struct d3dspv_root_signature_info {
    /** D3DSPV_STRUCTURE_TYPE_ROOT_SIGNATURE_INFO. */
    d3dspv_structure_type type;
    const void* next;
    /** The version must be given. Any flags that it does not have must be zero. */
    d3dspv_root_signature_version version;
    /** A combination of d3dspv_root_signature_flag. */
    uint32_t flags;
    const d3dspv_root_parameter* parameters;
    uint32_t parameter_count;
    const d3dspv_static_sampler* static_samplers;
    uint32_t static_sampler_count;
} d3dspv_root_signature_info;

/** A root signature that has been checked against Direct3D's rules. */
typedef struct d3dspv_root_signature d3dspv_root_signature;

/** Parses a root signature from any container that has one, such as a shader, or from the data of its RTS0 part. */
D3DSPV_API d3dspv_result d3dspv_root_signature_parse(const d3dspv_source_info* source,
                                                     d3dspv_root_signature** signature, char** messages);

/** Creates a root signature from a description, which it checks and copies. */
D3DSPV_API d3dspv_result d3dspv_root_signature_create(const d3dspv_root_signature_info* info,
                                                      d3dspv_root_signature** signature, char** messages);

/**
 * Converts a root signature to another version. Converting to a later version keeps the meaning. Converting to an
 * earlier one drops the flags that are only promises to the driver, and fails if it would have to drop any other.
 */
D3DSPV_API d3dspv_result d3dspv_root_signature_convert(const d3dspv_root_signature* signature,
                                                       d3dspv_root_signature_version version,
                                                       d3dspv_root_signature** converted, char** messages);

/** Serialises a root signature to the same container as D3D12SerializeVersionedRootSignature() does. */
D3DSPV_API d3dspv_result d3dspv_root_signature_write(const d3dspv_root_signature* signature, d3dspv_blob** container,
                                                     char** messages);

D3DSPV_API const d3dspv_root_signature_info* d3dspv_root_signature_get_info(const d3dspv_root_signature* signature);

D3DSPV_API void d3dspv_root_signature_free(d3dspv_root_signature* signature);

/* Layouts */

typedef enum d3dspv_layout_flag {
    /**
     * Each range of a table has its own bindings, to which the caller copies descriptors. By default shaders index the
     * heaps, and a table is one word of root data that holds the index of its first descriptor.
     */
    D3DSPV_LAYOUT_BOUND_TABLES = 0x1,
    /** The resource heap is one array of mutable descriptors. By default it is an array for each descriptor type. */
    D3DSPV_LAYOUT_MUTABLE_HEAP = 0x2,
    /** Root descriptors are device addresses in root data. By default they are descriptors in the root set. */
    D3DSPV_LAYOUT_ROOT_ADDRESSES = 0x4,
    /** Root data is in a uniform buffer, even if it fits in the push constants. */
    D3DSPV_LAYOUT_ROOT_BUFFER = 0x8,
    /** The heap's counters are device addresses in one storage buffer. By default they are descriptors. */
    D3DSPV_LAYOUT_COUNTER_ADDRESSES = 0x10,
    /** The heap has an offset buffer, as D3DSPV_MAPPING_OFFSET_BUFFER describes. */
    D3DSPV_LAYOUT_OFFSET_BUFFER = 0x20,
    /** Raw and structured buffers and counters are texel buffers. By default they are storage buffers. */
    D3DSPV_LAYOUT_TEXEL_BUFFERS = 0x40,
    /** The constant buffers of tables and the heap are storage buffers. */
    D3DSPV_LAYOUT_CONSTANTS_AS_STORAGE = 0x80,
    /** An SRV may be an acceleration structure. This adds bindings of that type. */
    D3DSPV_LAYOUT_ACCELERATION_STRUCTURES = 0x100,
    D3DSPV_FORCE_32_BIT(D3DSPV_LAYOUT_FLAG)
} d3dspv_layout_flag;

typedef struct d3dspv_layout_info {
    /** D3DSPV_STRUCTURE_TYPE_LAYOUT_INFO. */
    d3dspv_structure_type type;
    const void* next;
    /** A combination of d3dspv_layout_flag. */
    uint32_t flags;
    /** The number of the layout's first set. The sets before it are left to the caller. */
    uint32_t first_set;
    /** Root data larger than this goes to a uniform buffer. The default is 128 bytes, which every device supports. */
    uint32_t max_push_constant_size;
    /**
     * The sizes of the heaps, in descriptors. The defaults are 1,000,000 and 2,048. With D3DSPV_LAYOUT_BOUND_TABLES, an
     * unbounded range is as long as its heap.
     */
    uint32_t resource_heap_size, sampler_heap_size;
    /**
     * The first binding number in the root set. With this, the static samplers of a local root signature can follow
     * those of the global one in the same set.
     */
    uint32_t first_root_binding;
} d3dspv_layout_info;

/** The contents of one VkDescriptorSetLayoutBinding. Only the descriptors that a shader uses need to be written. */
typedef struct d3dspv_layout_binding {
    uint32_t set, binding;
    /** A mutable binding must allow the descriptor type of every d3dspv_route that names it. */
    d3dspv_descriptor_type descriptor_type;
    uint32_t count;
    /** VkShaderStageFlags. */
    uint32_t stage_flags;
    /** The immutable sampler, or NULL. */
    const d3dspv_static_sampler* static_sampler;
} d3dspv_layout_binding;

/** Selects what a d3dspv_route copies from. */
typedef enum d3dspv_route_source {
    /** The descriptor at index i of a heap goes to element i. */
    D3DSPV_ROUTE_HEAP = 0,
    /** The descriptor at `first` + i in the table of root parameter `parameter` goes to element i. */
    D3DSPV_ROUTE_TABLE = 1,
    /** The source is the root descriptor whose parameter number is `parameter`. */
    D3DSPV_ROUTE_ROOT_DESCRIPTOR = 2,
    /** The source is the uniform buffer that holds the root data. */
    D3DSPV_ROUTE_ROOT_BUFFER = 3,
    /** The source is the offset buffer, which has two words for each index of the resource heap. */
    D3DSPV_ROUTE_OFFSET_BUFFER = 4,
    /** The source is the buffer that has a counter's address for each index of the resource heap. */
    D3DSPV_ROUTE_COUNTER_ADDRESSES = 5,
    D3DSPV_FORCE_32_BIT(D3DSPV_ROUTE)
} d3dspv_route_source;

/** A route tells the caller which Vulkan binding to write one kind of Direct3D descriptor to, and as which type. */
typedef struct d3dspv_route {
    d3dspv_route_source source;
    uint32_t parameter, first, count;
    /** For a heap, table or root descriptor, these select the kind of descriptor. Only SRVs and UAVs have a view. */
    d3dspv_register_class register_class;
    d3dspv_view view;
    uint32_t set, binding;
    /** The type to write. It is never D3DSPV_DESCRIPTOR_MUTABLE. */
    d3dspv_descriptor_type descriptor_type;
} d3dspv_route;

/**
 * The place of a root parameter's constants, address or table index in the root data, in bytes. If the size is 0, the
 * parameter is bound through routes instead.
 */
typedef struct d3dspv_root_argument {
    uint32_t offset, size;
} d3dspv_root_argument;

/** The set number in d3dspv_layout_properties for a set that the layout does not have. */
#define D3DSPV_NO_SET 0xffffffffu

typedef struct d3dspv_layout_properties {
    /** The layout's sets are consecutive, and start at d3dspv_layout_info's `first_set`. */
    uint32_t first_set, set_count;
    /**
     * The number of each set, or D3DSPV_NO_SET. The heaps' sets depend only on the d3dspv_layout_info, so one
     * descriptor set serves every root signature. The root set holds root descriptors, the root buffer and static
     * samplers, and is suitable for push descriptors.
     */
    uint32_t resource_heap_set, sampler_heap_set, table_set, root_set;
    /** The size of the root data, in bytes. For a local root signature, the root data is the shader record. */
    uint32_t root_data_size;
    /**
     * The size of the one push-constant range, which starts at 0 and is for all stages. It is `root_data_size` or 0.
     */
    uint32_t push_constant_size;
    /** The bindings, sorted by set and then by binding. */
    const d3dspv_layout_binding* bindings;
    uint32_t binding_count;
    const d3dspv_route* routes;
    uint32_t route_count;
    /** One argument for each root parameter. */
    const d3dspv_root_argument* arguments;
    uint32_t argument_count;
    /** The mappings to chain to d3dspv_compile_info. Copy the structure if you need to chain another after it. */
    const d3dspv_binding_info* binding_info;
} d3dspv_layout_properties;

/** A Vulkan pipeline layout, with the mappings that bind shaders to it. It may outlive its root signature. */
typedef struct d3dspv_layout d3dspv_layout;

/**
 * Derives a layout from a root signature. `info` may be NULL for the defaults. A root signature that exceeds Direct3D's
 * limit of 64 words is refused.
 */
D3DSPV_API d3dspv_result d3dspv_layout_create(const d3dspv_root_signature* signature, const d3dspv_layout_info* info,
                                              d3dspv_layout** layout, char** messages);

D3DSPV_API const d3dspv_layout_properties* d3dspv_layout_get_properties(const d3dspv_layout* layout);

D3DSPV_API void d3dspv_layout_free(d3dspv_layout* layout);

#ifdef __cplusplus
}
#endif

#endif
