/* Translates a shader and prints where its registers went.
 *
 *     cc -std=c99 list_bindings.c $(pkg-config --cflags --libs d3dspv) -o list-bindings
 *     ./list-bindings tint.dxil
 */
#include "read_file.h"

#include <d3dspv.h>

#include <inttypes.h>

static void print_module(const d3dspv_module* module) {
    size_t size = 0;
    const uint32_t* words = d3dspv_module_get_code(module, &size);
    printf("SPIR-V %u.%u, %zu bytes\n", (unsigned)(words[1] >> 16), (unsigned)(words[1] >> 8 & 0xff), size);

    const d3dspv_binding* binding;
    for (uint32_t i = 0; (binding = d3dspv_module_get_binding(module, i)) != NULL; ++i) {
        const char letter = "tubs"[binding->register_class];
        if (binding->flags & D3DSPV_BINDING_HEAP)
            printf("heap");
        else
            printf("%c%" PRIu32 ", space %" PRIu32, letter, binding->first_register, binding->space);
        printf("%s: set %u, binding %u, VkDescriptorType %d\n",
               binding->flags & D3DSPV_BINDING_COUNTER ? ", counter" : "", (unsigned)binding->set,
               (unsigned)binding->binding, (int)binding->descriptor_type);
    }
}

int main(int argc, char** argv) {
    if (argc != 2) {
        fputs("usage: list-bindings SHADER\n", stderr);
        return 2;
    }
    size_t size = 0;
    void* data = read_file(argv[1], &size);
    if (!data) {
        perror(argv[1]);
        return 1;
    }

    const d3dspv_source_info source = {
        .type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, .data = data, .size = size, .name = argv[1]};
    d3dspv_module* module = NULL;
    char* messages = NULL;
    const d3dspv_result result = d3dspv_translate(&source, NULL, &module, &messages);
    free(data);
    if (messages)
        fputs(messages, stderr);
    d3dspv_free_messages(messages);
    if (result != D3DSPV_OK)
        return 1;

    print_module(module);
    d3dspv_module_free(module);
    return 0;
}
