/** @file
 * Where Direct3D's registers go in Vulkan.
 *
 * SPDX-License-Identifier: MIT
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
 * Where a range of registers went. Without a d3dspv_binding_info, pixel shaders use set 1, geometry and amplification
 * shaders set 2, hull shaders set 3, domain shaders set 4 and all others set 0, so that the stages of a graphics
 * pipeline never collide; and element i of the binding is register `first_register` + i.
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

/** Returns one of the bindings that a SPIR-V module was given, or NULL past the last. */
D3DSPV_API const d3dspv_binding* d3dspv_module_get_binding(const d3dspv_module* module, uint32_t index);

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
    /**
     * One constant, raw or structured buffer, counter or acceleration structure has its address in root data. This and
     * root constants also serve an unbounded array, of which the shader may use only the first element.
     */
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
    /** A counter is not the first word of its buffer, but has `first_offset` words before it. */
    D3DSPV_MAPPING_COUNTER_OFFSET = 0x200,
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

#ifdef __cplusplus
}
#endif

#endif
