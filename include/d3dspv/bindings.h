/** @file
 * Maps Direct3D's registers to Vulkan's descriptor sets and bindings.
 *
 * SPDX-License-Identifier: MIT
 *
 * "Root data" is the block of memory in which the caller passes root arguments: constants, buffer addresses and the
 * offsets of descriptor tables. It is the push constants, unless a mapping's flags say otherwise.
 */
#ifndef D3DSPV_BINDINGS_H
#define D3DSPV_BINDINGS_H

#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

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
    /** Only a d3dspv_layout_binding has this type. A module's bindings never do. */
    D3DSPV_DESCRIPTOR_MUTABLE = 1000351000,
    D3DSPV_FORCE_32_BIT(D3DSPV_DESCRIPTOR)
} d3dspv_descriptor_type;

typedef enum d3dspv_binding_flag {
    /** The binding is the UAV's counter: a storage buffer of one 32-bit word. */
    D3DSPV_BINDING_COUNTER = 0x1,
    /** The binding is a shader model 6.6 heap, accessed as one descriptor type. It has no space or register. */
    D3DSPV_BINDING_HEAP = 0x2,
    /** The binding is the table of view offsets that D3DSPV_MAPPING_OFFSET_BUFFER describes. */
    D3DSPV_BINDING_OFFSETS = 0x4,
    /** The binding is the table of buffer addresses that D3DSPV_MAPPING_ADDRESS_TABLE describes. */
    D3DSPV_BINDING_ADDRESSES = 0x8,
    /** The binding is a uniform buffer that holds root data or parameters. It has no space or register. */
    D3DSPV_BINDING_STATE = 0x10,
    /** The binding is the storage buffer that holds a d3dspv_fault_buffer. It has no space or register. */
    D3DSPV_BINDING_FAULTS = 0x20,
    D3DSPV_FORCE_32_BIT(D3DSPV_BINDING_FLAG)
} d3dspv_binding_flag;

/**
 * The Vulkan binding that a range of registers was given.
 *
 * Without a d3dspv_binding_info, bindings are automatic, and element i of a binding is register `first_register` + i.
 * Pixel shaders then use set 1, geometry and amplification shaders set 2, hull shaders set 3, domain shaders set 4 and
 * all others set 0, so that the stages of a graphics pipeline never collide.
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

/** Returns one of the bindings of a SPIR-V module, or NULL if the index is past the last. */
D3DSPV_API const d3dspv_binding* d3dspv_module_get_binding(const d3dspv_module* module, uint32_t index);

/**
 * The register space that the library reserves for shaders with interfaces (shader model 5's dynamic linkage).
 *
 * Its register b0 describes the class instances, with two rows of 16 bytes for each interface slot. The first row holds
 * the instance's constant buffer, its first row in that buffer, its first texture and its first sampler. The second row
 * holds the number of its function table.
 *
 * An instance may refer to any slot, so this space also exposes the slots as arrays: b1 to b14 for the constant
 * buffers, t0 to t127 for the SRVs (once for each kind of view that the code uses), and s0 to s15 for the samplers.
 */
#define D3DSPV_SPACE_INTERFACES 0xffffffffu

/** The kind of view that a t or u register, or an entry of a heap, holds. Each needs its own type of descriptor. */
typedef enum d3dspv_view {
    D3DSPV_VIEW_TEXTURE = 0x1,
    D3DSPV_VIEW_TYPED_BUFFER = 0x2,
    /** A raw or structured buffer. */
    D3DSPV_VIEW_UNTYPED_BUFFER = 0x4,
    D3DSPV_VIEW_ACCELERATION_STRUCTURE = 0x8,
    /** The counter of a UAV. It cannot be combined with the other bits. */
    D3DSPV_VIEW_COUNTER = 0x10,
    D3DSPV_FORCE_32_BIT(D3DSPV_VIEW)
} d3dspv_view;

/** How a mapping's registers are bound. */
typedef enum d3dspv_mapping_kind {
    /** The registers are consecutive elements of a binding, starting at `first_descriptor`. */
    D3DSPV_MAPPING_DESCRIPTORS = 0,
    /** One constant buffer is stored in `root_size` bytes of root data. Reads past those bytes give zero. */
    D3DSPV_MAPPING_ROOT_CONSTANTS = 1,
    /**
     * Root data holds the device address of one constant, raw or structured buffer, counter or acceleration structure.
     * This kind and D3DSPV_MAPPING_ROOT_CONSTANTS also accept an unbounded array, of which the shader may use only the
     * first element.
     */
    D3DSPV_MAPPING_ROOT_ADDRESS = 2,
    /**
     * The registers are indexed as for D3DSPV_MAPPING_DESCRIPTORS, but the binding is one storage buffer of 64-bit
     * addresses. An operation on a counter whose address is 0 returns 0.
     */
    D3DSPV_MAPPING_ADDRESS_TABLE = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_MAPPING_KIND)
} d3dspv_mapping_kind;

typedef enum d3dspv_mapping_flag {
    /** The mapping is for a shader model 6.6 heap, whose indices count as registers from 0. The space is ignored. */
    D3DSPV_MAPPING_HEAP = 0x1,
    /** The shader adds the word of root data at `root_offset` to each descriptor index. */
    D3DSPV_MAPPING_TABLE_OFFSET = 0x2,
    /** The root data is in the uniform buffer at d3dspv_binding_info's `root_set` and `root_binding`. */
    D3DSPV_MAPPING_ROOT_BUFFER = 0x4,
    /**
     * Raw and structured buffers and counters are bound as texel buffers of VK_FORMAT_R32_UINT. A buffer needs this if
     * the shader asks whether its tiles are mapped.
     */
    D3DSPV_MAPPING_TEXEL_BUFFER = 0x8,
    /** Constant buffers are bound as storage buffers. */
    D3DSPV_MAPPING_STORAGE_BUFFER = 0x10,
    /**
     * A buffer's descriptor may cover more than its Direct3D view. A storage buffer then holds two words for each
     * descriptor: the view's offset within the descriptor, and its length. Both are in texels for a typed buffer, and
     * otherwise in bytes.
     */
    D3DSPV_MAPPING_OFFSET_BUFFER = 0x20,
    /** Row indices are clamped, so that a constant buffer at an address is never read past its declared size. */
    D3DSPV_MAPPING_CLAMP_ROWS = 0x40,
    /** The reference of a comparison is clamped to [0, 1]. Use this when a float format emulates UNORM depth. */
    D3DSPV_MAPPING_CLAMP_REFERENCE = 0x80,
    /** The root data is in the shader record, as it is for a local root signature. */
    D3DSPV_MAPPING_SHADER_RECORD = 0x100,
    /** A counter is word number `first_offset` of its buffer, instead of word 0. */
    D3DSPV_MAPPING_COUNTER_OFFSET = 0x200,
    /** The binding of an address table is a uniform buffer, whose first 8 bytes are the device address of the table. */
    D3DSPV_MAPPING_INDIRECT_TABLE = 0x400,
    /** For raw and structured buffers, the offset buffer counts 32-bit words instead of bytes. */
    D3DSPV_MAPPING_WORD_OFFSETS = 0x800,
    D3DSPV_FORCE_32_BIT(D3DSPV_MAPPING_FLAG)
} d3dspv_mapping_flag;

/**
 * Says where to bind a range of registers. Each range that a shader declares uses the one mapping that contains its
 * first register.
 */
typedef struct d3dspv_mapping {
    d3dspv_register_class register_class;
    uint32_t space, first_register;
    /** The number of registers, or D3DSPV_UNBOUNDED. 0 means 1. */
    uint32_t register_count;
    /** The stages that the mapping applies to: the bit 1 << d3dspv_stage for each, or 0 for all. */
    uint32_t stages;
    /** For t and u registers, a combination of d3dspv_view. 0 selects every view except counters. */
    uint32_t views;
    d3dspv_mapping_kind kind;
    /** A combination of d3dspv_mapping_flag. */
    uint32_t flags;
    uint32_t set, binding, first_descriptor;
    /**
     * The number of descriptors in the binding, or D3DSPV_UNBOUNDED. With 0, the binding ends at the mapping's last
     * register, or is unbounded if the mapping has D3DSPV_MAPPING_TABLE_OFFSET.
     */
    uint32_t descriptor_count;
    /** The mapping's place in the root data, in bytes. Both must be multiples of 4. */
    uint32_t root_offset, root_size;
    /**
     * For D3DSPV_MAPPING_OFFSET_BUFFER: the set and binding of the offset buffer, and the index of its entry for
     * element 0 of the mapping's binding.
     */
    uint32_t offsets_set, offsets_binding, first_offset;
} d3dspv_mapping;

/** A d3dspv_combined_sampler's `sampler_register` for loads and size queries, which use no sampler. */
#define D3DSPV_NO_SAMPLER 0xffffffffu

/** Binds a texture and a sampler as one combined image sampler. It takes precedence over their mappings. */
typedef struct d3dspv_combined_sampler {
    uint32_t texture_space, texture_register;
    uint32_t sampler_space, sampler_register;
    /** The stages that it applies to: the bit 1 << d3dspv_stage for each, or 0 for all. */
    uint32_t stages;
    uint32_t set, binding;
} d3dspv_combined_sampler;

/**
 * Chain this to d3dspv_compile_info to replace the automatic bindings. It must cover every resource that the shader
 * uses.
 */
typedef struct d3dspv_binding_info {
    /** D3DSPV_STRUCTURE_TYPE_BINDING_INFO. */
    d3dspv_structure_type type;
    const void* next;
    const d3dspv_mapping* mappings;
    uint32_t mapping_count;
    const d3dspv_combined_sampler* combined_samplers;
    uint32_t combined_sampler_count;
    /** The set and binding of the uniform buffer for D3DSPV_MAPPING_ROOT_BUFFER. */
    uint32_t root_set, root_binding;
} d3dspv_binding_info;

/** Names a setting of a mapping that d3dspv_mapping has no member for. */
typedef enum d3dspv_mapping_field_name {
    /**
     * The word for D3DSPV_MAPPING_TABLE_OFFSET is shifted right by this many bits, below 32. An application writes
     * descriptor handles into its shader records, and those count bytes. The default is 0.
     */
    D3DSPV_FIELD_TABLE_SHIFT = 0,
    /**
     * These two space out the 8-byte entries of an offset buffer or an address table. Descriptor i has the entry
     * i * stride + offset, to which an offset buffer adds its `first_offset`. The defaults are 1 and 0.
     */
    D3DSPV_FIELD_ENTRY_STRIDE = 1,
    D3DSPV_FIELD_ENTRY_OFFSET = 2,
    D3DSPV_FORCE_32_BIT(D3DSPV_FIELD)
} d3dspv_mapping_field_name;

typedef struct d3dspv_mapping_field {
    /** An index into d3dspv_binding_info's `mappings`. */
    uint32_t mapping;
    d3dspv_mapping_field_name name;
    uint32_t value;
} d3dspv_mapping_field;

/**
 * Chain this to d3dspv_compile_info, with a d3dspv_binding_info, to give further settings of its mappings. If a field
 * is given twice, the later value counts.
 */
typedef struct d3dspv_mapping_field_info {
    /** D3DSPV_STRUCTURE_TYPE_MAPPING_FIELD_INFO. */
    d3dspv_structure_type type;
    const void* next;
    const d3dspv_mapping_field* fields;
    uint32_t field_count;
} d3dspv_mapping_field_info;

#ifdef __cplusplus
}
#endif

#endif
