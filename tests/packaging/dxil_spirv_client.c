/* Converts a shader through dxil-spirv's interface, and prints the first word of its module. */
#include "read_file.h"

#include <dxil_spirv_c.h>

int main(int argc, char** argv) {
    size_t size = 0;
    void* bytes = read_file(argv[argc - 1], &size);
    dxil_spv_parsed_blob blob = NULL;
    dxil_spv_converter converter = NULL;
    dxil_spv_compiled_spirv compiled = {NULL, 0};
    if (dxil_spv_parse_dxil_blob(bytes, size, &blob) != DXIL_SPV_SUCCESS ||
        dxil_spv_create_converter(blob, &converter) != DXIL_SPV_SUCCESS ||
        dxil_spv_converter_run(converter) != DXIL_SPV_SUCCESS ||
        dxil_spv_converter_get_compiled_spirv(converter, &compiled) != DXIL_SPV_SUCCESS)
        return 1;
    printf("magic number %#x\n", *(const unsigned*)compiled.data);
    dxil_spv_converter_free(converter);
    dxil_spv_parsed_blob_free(blob);
    free(bytes);
    return 0;
}
