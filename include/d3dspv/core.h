/** @file
 * Results, sources, blobs and messages, which every other header uses.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef D3DSPV_CORE_H
#define D3DSPV_CORE_H

#include <stddef.h>
#include <stdint.h>

/* On Windows a linker script selects the exports, so that a DLL that links the static library does not export them. */
#if defined(__GNUC__) && !defined(_WIN32)
#define D3DSPV_API __attribute__((visibility("default")))
#else
#define D3DSPV_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Keeps an enumeration 32 bits wide, whatever the compiler and the values added later. */
#define D3DSPV_FORCE_32_BIT(name) name##_FORCE_32_BIT = 0x7fffffff

/** The result of a call. Failures are negative. */
typedef enum d3dspv_result {
    D3DSPV_OK = 0,
    /** The call is invalid: it has a null pointer, an unknown enumerant, or options that do not suit the shader. */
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
    /** The shader exceeds a limit of the library or of SPIR-V. */
    D3DSPV_ERROR_LIMIT = -7,
    /** The library has a bug. Please report it. */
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
    D3DSPV_STRUCTURE_TYPE_TRACE_INFO = 10,
    D3DSPV_STRUCTURE_TYPE_MAPPING_FIELD_INFO = 11,
    D3DSPV_STRUCTURE_TYPE_NVAPI_INFO = 12,
    D3DSPV_STRUCTURE_TYPE_DRIVER_INFO = 13,
    D3DSPV_STRUCTURE_TYPE_INSTRUMENT_INFO = 14,
    D3DSPV_STRUCTURE_TYPE_LABEL_INFO = 15,
    D3DSPV_FORCE_32_BIT(D3DSPV_STRUCTURE_TYPE)
} d3dspv_structure_type;

typedef enum d3dspv_source_type {
    /** Bytecode of shader models 1 to 3, or a container of DXBC (4 and 5) or DXIL (6). The format is detected. */
    D3DSPV_SOURCE_TYPE_BYTECODE = 0,
    /** The text that D3DSPV_OUTPUT_VSIR prints. It is for debugging, and changes between releases. */
    D3DSPV_SOURCE_TYPE_VSIR = 1,
    /** Assembly of shader models 1 to 5, in the syntax of FXC's listings. Messages give lines, not byte offsets. */
    D3DSPV_SOURCE_TYPE_D3D_ASM = 2,
    D3DSPV_FORCE_32_BIT(D3DSPV_SOURCE_TYPE)
} d3dspv_source_type;

typedef enum d3dspv_source_flag {
    /** Accepts a container whose checksum is wrong. An unsigned container is accepted even without this flag. */
    D3DSPV_SOURCE_IGNORE_CHECKSUM = 0x1,
    /**
     * For shader models 1 to 3, d3dspv_shader_parse() does not translate the code to reflect on it, which saves time.
     * The shader then reports only its stage, its model, its declared inputs, its outputs and its definitions. A fault
     * in its code is reported when it is compiled.
     */
    D3DSPV_SOURCE_DECLARATIONS_ONLY = 0x2,
    /**
     * d3dspv_shader_parse() keeps the shader's hash, its names and the offsets of its instructions. A parsed shader
     * needs them for D3DSPV_COMPILE_DEBUG_INFO and d3dspv_instrument_info. d3dspv_translate() does not need this flag.
     */
    D3DSPV_SOURCE_KEEP_DEBUG_INFO = 0x4,
    D3DSPV_FORCE_32_BIT(D3DSPV_SOURCE_FLAG)
} d3dspv_source_flag;

typedef struct d3dspv_source_info {
    /** D3DSPV_STRUCTURE_TYPE_SOURCE_INFO. */
    d3dspv_structure_type type;
    const void* next;
    /** The input bytes, at any alignment. Only a d3dspv_container needs them after the call. */
    const void* data;
    size_t size;
    /** The name that each message starts with, usually a file name. It may be NULL. */
    const char* name;
    d3dspv_source_type source_type;
    /** A combination of d3dspv_source_flag. */
    uint32_t flags;
} d3dspv_source_info;

/** A block of bytes that the library has created. */
typedef struct d3dspv_blob d3dspv_blob;

/** Returns the release, such as "0.2.0". */
D3DSPV_API const char* d3dspv_version(void);

D3DSPV_API const void* d3dspv_blob_get_data(const d3dspv_blob* blob, size_t* size);

D3DSPV_API void d3dspv_blob_free(d3dspv_blob* blob);

D3DSPV_API void d3dspv_free_messages(char* messages);

#ifdef __cplusplus
}
#endif

#endif
