/* Translates a shader for a root signature, and prints the Vulkan layout that the module expects.
 *
 *     cc -std=c99 root_signature.c $(pkg-config --cflags --libs d3dspv) -o root-signature
 *     ./root-signature bindless.root.dxil bindless.pixel.dxil pixel.spv
 */
#include "common.h"

#include <d3dspv.h>
#include <d3dspv_root_signature.h>

static void print_layout(const d3dspv_layout_properties* layout) {
    printf("%u bytes of push constants\n", (unsigned)layout->push_constant_size);
    for (uint32_t i = 0; i < layout->binding_count; ++i) {
        const d3dspv_layout_binding* binding = &layout->bindings[i];
        printf("set %u, binding %u: %u of VkDescriptorType %d\n", (unsigned)binding->set, (unsigned)binding->binding,
               (unsigned)binding->count, (int)binding->descriptor_type);
    }
}

static void save(const d3dspv_module* module, const char* path) {
    size_t size = 0;
    const void* code = d3dspv_module_get_code(module, &size);
    FILE* file = fopen(path, "wb");
    if (!file || fwrite(code, 1, size, file) != size || fclose(file) != 0) {
        perror(path);
        exit(1);
    }
}

int main(int argc, char** argv) {
    if (argc != 4) {
        fputs("usage: root-signature ROOT_SIGNATURE SHADER OUTPUT\n", stderr);
        return 2;
    }
    const d3dspv_source_info signature_source = load(argv[1]);
    const d3dspv_source_info shader_source = load(argv[2]);

    d3dspv_root_signature* signature;
    check(d3dspv_root_signature_parse(&signature_source, &signature, &messages));

    const d3dspv_layout_info layout_info = {
        .type = D3DSPV_STRUCTURE_TYPE_LAYOUT_INFO, .resource_heap_size = 1024, .sampler_heap_size = 64};
    d3dspv_layout* layout;
    check(d3dspv_layout_create(signature, &layout_info, &layout, &messages));

    const d3dspv_compile_info info = {.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO,
                                      .next = d3dspv_layout_get_properties(layout)->binding_info};
    d3dspv_module* module;
    check(d3dspv_translate(&shader_source, &info, &module, &messages));

    print_layout(d3dspv_layout_get_properties(layout));
    save(module, argv[3]);

    d3dspv_module_free(module);
    d3dspv_layout_free(layout);
    d3dspv_root_signature_free(signature);
    free((void*)shader_source.data);
    free((void*)signature_source.data);
    return 0;
}
