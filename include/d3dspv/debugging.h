/** @file
 * Instrumenting a shader so that it reports its own faults, and tracing a module back to its shader.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef D3DSPV_DEBUGGING_H
#define D3DSPV_DEBUGGING_H

#include "compile.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The checks that an instrumented shader makes while it runs. */
typedef enum d3dspv_check {
    /**
     * Each invocation reports the first arithmetic instruction that makes a NaN or an infinity. An instruction that
     * only passes one on from an operand does not count, so neither does one that is read from a buffer or a texture.
     */
    D3DSPV_CHECK_NAN = 0x1,
    /**
     * An access reports a descriptor index that is past the end of the array that the shader declares, or past the end
     * of its Vulkan binding. In the second case it then uses the binding's last descriptor, so that the device
     * survives. An unbounded binding is checked only if D3DSPV_PARAMETER_LAST_DESCRIPTOR or
     * D3DSPV_PARAMETER_LAST_SAMPLER is given.
     */
    D3DSPV_CHECK_DESCRIPTOR_INDEX = 0x2,
    D3DSPV_FORCE_32_BIT(D3DSPV_CHECK)
} d3dspv_check;

/**
 * Chain this to d3dspv_compile_info to instrument the shader. A parsed shader must have had
 * D3DSPV_SOURCE_KEEP_DEBUG_INFO.
 *
 * A graphics shader then needs vertexPipelineStoresAndAtomics or fragmentStoresAndAtomics. If the shader has nothing to
 * check, the module does not use the buffer.
 */
typedef struct d3dspv_instrument_info {
    /** D3DSPV_STRUCTURE_TYPE_INSTRUMENT_INFO. */
    d3dspv_structure_type type;
    const void* next;
    /** A combination of d3dspv_check. */
    uint32_t checks;
    /** Where the caller binds a storage buffer that holds a d3dspv_fault_buffer. No other resource may be bound there.
     */
    uint32_t set, binding;
} d3dspv_instrument_info;

typedef enum d3dspv_fault_kind {
    D3DSPV_FAULT_NAN = 1,
    D3DSPV_FAULT_INFINITY = 2,
    /** The index of a constant buffer, an SRV or a UAV is out of range. */
    D3DSPV_FAULT_DESCRIPTOR_INDEX = 3,
    D3DSPV_FAULT_SAMPLER_INDEX = 4,
    D3DSPV_FORCE_32_BIT(D3DSPV_FAULT)
} d3dspv_fault_kind;

/** One report from an instrumented shader. */
typedef struct d3dspv_fault {
    d3dspv_fault_kind kind;
    /** The two halves of the hash that d3dspv_module_get_shader_hash() returns. */
    uint32_t hash_low, hash_high;
    /**
     * The instruction's offset in bytes from the start of the shader's bytecode; see D3DSPV_COMPILE_LIST_OFFSETS. It is
     * 0 for code that the library has added, such as fog, and for a shader that was read from VSIR.
     */
    uint32_t offset;
    /** For an index that is out of range, these are the index and the number of descriptors. Otherwise they are 0. */
    uint32_t index, descriptor_count;
} d3dspv_fault;

#define D3DSPV_MAX_FAULTS 256

/**
 * The buffer to which instrumented shaders report. Any number of shaders may share one. Fill it with zeros before they
 * run, and again whenever the same faults should be reported anew.
 */
typedef struct d3dspv_fault_buffer {
    /** The number of faults that were found. Only the first D3DSPV_MAX_FAULTS are stored. */
    uint32_t count;
    d3dspv_fault faults[D3DSPV_MAX_FAULTS];
    /**
     * The shaders set one of these bits for each shader, offset and kind, so that a fault is reported once however many
     * invocations have it. The bit is chosen by a hash, so one pair of faults in 65,536 is taken for the same fault.
     */
    uint32_t seen[2048];
} d3dspv_fault_buffer;

/** Chain this to d3dspv_compile_info to give the module a name of your own, which debuggers show as its source file. */
typedef struct d3dspv_label_info {
    /** D3DSPV_STRUCTURE_TYPE_LABEL_INFO. */
    d3dspv_structure_type type;
    const void* next;
    /** Text of up to 1,024 bytes for an OpSource. Bytes other than printable ASCII are escaped. */
    const char* label;
} d3dspv_label_info;

/**
 * Returns the hash of a module's shader, or 0 if the module has neither debug information nor instrumentation. It is
 * the 64-bit FNV-1a hash of the bytecode, by which the adapters also name the files that they dump. Assembly is
 * assembled before it is hashed.
 */
D3DSPV_API uint64_t d3dspv_module_get_shader_hash(const d3dspv_module* module);

#ifdef __cplusplus
}
#endif

#endif
