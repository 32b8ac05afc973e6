/* Prints the SPIR-V for a shader, with the x87 unit at 24 bits of precision, as Direct3D 9 leaves a game's thread. */
#include "read_file.h"

#include <d3dspv.h>
#include <fpu_control.h>
#include <string.h>

int main(int count, char** arguments) {
    fpu_control_t control = (_FPU_DEFAULT & ~_FPU_EXTENDED) | _FPU_SINGLE;
    _FPU_SETCW(control);
    for (int i = 1; i < count; ++i) {
        d3dspv_source_info source = {.type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO};
        void* bytes = read_file(arguments[i], &source.size);
        source.data = bytes;
        source.source_type = strstr(arguments[i], ".asm") ? D3DSPV_SOURCE_TYPE_D3D_ASM : D3DSPV_SOURCE_TYPE_BYTECODE;
        d3dspv_module* module = NULL;
        if (d3dspv_translate(&source, NULL, &module, NULL) != D3DSPV_OK)
            return 1;
        size_t size = 0;
        const void* code = d3dspv_module_get_code(module, &size);
        fwrite(code, 1, size, stdout);
        d3dspv_module_free(module);
        free(bytes);
    }
    return 0;
}
