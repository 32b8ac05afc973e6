/* Exports d3dspv_translate(), with its defaults, as the function that tools for comparing translators load. */
#include <d3dspv.h>

#include <stdlib.h>
#include <string.h>

/* Returns 0 on success, and a result to release with free(). */
__attribute__((visibility("default"))) int translate_shader(const void* in, size_t in_size, void** out,
                                                            size_t* out_size) {
    const d3dspv_source_info source = {.type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, .data = in, .size = in_size};
    d3dspv_module* module = NULL;
    if (d3dspv_translate(&source, NULL, &module, NULL) != D3DSPV_OK)
        return 1;
    const void* code = d3dspv_module_get_code(module, out_size);
    *out = malloc(*out_size);
    if (*out)
        memcpy(*out, code, *out_size);
    d3dspv_module_free(module);
    return *out == NULL;
}
