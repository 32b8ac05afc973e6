/** @file
 * Cache keys and replay files, both of which capture the whole input of a compilation.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef D3DSPV_REPLAY_H
#define D3DSPV_REPLAY_H

#include "compile.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct d3dspv_cache_key {
    uint8_t bytes[16];
} d3dspv_cache_key;

/**
 * Hashes the shader's bytes, every option and the library's own source code, without parsing the shader. Equal keys
 * mean equal modules, unless the inputs were made to collide: the hash is Direct3D's variant of MD5.
 */
D3DSPV_API d3dspv_result d3dspv_get_cache_key(const d3dspv_source_info* source, const d3dspv_compile_info* info,
                                              d3dspv_cache_key* key, char** messages);

/** The whole input of a compilation, read back from a file. */
typedef struct d3dspv_replay d3dspv_replay;

/**
 * Writes a replay file that holds the source and every option, even if the shader would be refused. Every later release
 * can read the file.
 */
D3DSPV_API d3dspv_result d3dspv_replay_write(const d3dspv_source_info* source, const d3dspv_compile_info* info,
                                             d3dspv_blob** file, char** messages);

/** Reads a replay file. A file in a later format is refused with D3DSPV_ERROR_UNSUPPORTED. */
D3DSPV_API d3dspv_result d3dspv_replay_parse(const d3dspv_source_info* file, d3dspv_replay** replay, char** messages);

/** This function and the next return the arguments with which d3dspv_translate() repeats the compilation. */
D3DSPV_API const d3dspv_source_info* d3dspv_replay_get_source(const d3dspv_replay* replay);
D3DSPV_API const d3dspv_compile_info* d3dspv_replay_get_compile_info(const d3dspv_replay* replay);

/** Returns the release that wrote the file. Another release may give different output for it. */
D3DSPV_API const char* d3dspv_replay_get_version(const d3dspv_replay* replay);

D3DSPV_API void d3dspv_replay_free(d3dspv_replay* replay);

#ifdef __cplusplus
}
#endif

#endif
