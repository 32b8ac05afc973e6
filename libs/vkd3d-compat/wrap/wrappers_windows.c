/* For a program that links vkd3d statically. With the linker's options in d3dspv-vkd3d.wrap, its calls of vkd3d-shader
 * come here, and go on to libd3dspv-vkd3d.dll. This file is C and needs no start-up code, so it links into any DLL.
 * It only passes arguments on, so it declares each pointer without its type. */
#include <stddef.h>
#include <string.h>

/* The linker chooses the names that start with two underscores. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */

typedef void (*function)(void);

void d3dspv_vkd3d_set_real_library(function (*find)(const char* name));

/* These are the functions that the adapter may hand a request on to. */
#define FOR_EACH_REAL(apply)                                                                                           \
    apply(compile) apply(scan) apply(preprocess) apply(free_shader_signature) apply(set_log_callback)                  \
        apply(get_supported_source_types) apply(get_supported_target_types)

#define DECLARE_REAL(name) void __real_vkd3d_shader_##name(void);
FOR_EACH_REAL(DECLARE_REAL)

static function find_real(const char* wanted) {
#define RETURN_IF_WANTED(name)                                                                                         \
    if (strcmp(wanted, "vkd3d_shader_" #name) == 0)                                                                    \
        return __real_vkd3d_shader_##name;
    FOR_EACH_REAL(RETURN_IF_WANTED)
    return NULL;
}

#define WRAP(type, name, parameters, arguments)                                                                        \
    type d3dspv_vkd3d_shader_##name parameters;                                                                        \
    type __wrap_vkd3d_shader_##name parameters {                                                                       \
        d3dspv_vkd3d_set_real_library(find_real);                                                                      \
        return d3dspv_vkd3d_shader_##name arguments;                                                                   \
    }

#define WRAP_VOID(name, parameters, arguments)                                                                         \
    void d3dspv_vkd3d_shader_##name parameters;                                                                        \
    void __wrap_vkd3d_shader_##name parameters {                                                                       \
        d3dspv_vkd3d_set_real_library(find_real);                                                                      \
        d3dspv_vkd3d_shader_##name arguments;                                                                          \
    }

WRAP(const void*, get_version, (const void* major, const void* minor), (major, minor))
WRAP(const void*, get_supported_source_types, (const void* count), (count))
WRAP(const void*, get_supported_target_types, (unsigned source_type, const void* count), (source_type, count))
WRAP_VOID(set_log_callback, (const void* callback), (callback))
WRAP(int, compile, (const void* info, const void* out, const void* messages), (info, out, messages))
WRAP(int, scan, (const void* info, const void* messages), (info, messages))
WRAP(int, preprocess, (const void* info, const void* out, const void* messages), (info, out, messages))
WRAP_VOID(free_messages, (const void* messages), (messages))
WRAP_VOID(free_shader_code, (const void* code), (code))
WRAP_VOID(free_scan_descriptor_info, (const void* info), (info))
WRAP_VOID(free_scan_combined_resource_sampler_info, (const void* info), (info))
WRAP_VOID(free_scan_signature_info, (const void* info), (info))
WRAP(int, parse_input_signature, (const void* dxbc, const void* signature, const void* messages),
     (dxbc, signature, messages))
WRAP(const void*, find_signature_element,
     (const void* signature, const void* semantic_name, unsigned semantic_index, unsigned stream_index),
     (signature, semantic_name, semantic_index, stream_index))
WRAP_VOID(build_varying_map, (const void* outputs, const void* inputs, const void* count, const void* varyings),
          (outputs, inputs, count, varyings))
WRAP_VOID(free_shader_signature, (const void* signature), (signature))
WRAP(int, parse_dxbc, (const void* dxbc, unsigned flags, const void* desc, const void* messages),
     (dxbc, flags, desc, messages))
WRAP(int, serialize_dxbc, (size_t section_count, const void* sections, const void* dxbc, const void* messages),
     (section_count, sections, dxbc, messages))
WRAP_VOID(free_dxbc, (const void* desc), (desc))
WRAP(int, parse_root_signature, (const void* dxbc, const void* signature, const void* messages),
     (dxbc, signature, messages))
WRAP(int, serialize_root_signature, (const void* signature, const void* dxbc, const void* messages),
     (signature, dxbc, messages))
WRAP(int, convert_root_signature, (const void* converted, unsigned version, const void* signature),
     (converted, version, signature))
WRAP_VOID(free_root_signature, (const void* signature), (signature))

/* NOLINTEND(bugprone-reserved-identifier) */
