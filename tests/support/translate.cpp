#include "support/translate.h"

#include "support/files.h"
#include "support/settings.h"
#include "support/spirv.h"
#include "support/stop.h"

namespace d3dspv::test {

Source read_source(const std::string& relative_path) {
    const d3dspv_source_type type =
        relative_path.ends_with(".asm") ? D3DSPV_SOURCE_TYPE_D3D_ASM : D3DSPV_SOURCE_TYPE_BYTECODE;
    return {read_file(source_path(relative_path)), type, relative_path};
}

void check_validity(const Module& module, const Options& options, const std::string& name) {
    const std::string error = validation_error(module.words(), options.environment, module.features());
    if (!error.empty())
        fail_test(name + " gave invalid SPIR-V: " + error + "\n" + disassemble(module.words()));
}

Translation try_translate(const Source& source, const Options& options) {
    Translation translation = runner::translate_source(source, options);
    if (translation.result == D3DSPV_OK && options.output_type == D3DSPV_OUTPUT_SPIRV)
        check_validity(translation.module, options, source.name);
    return translation;
}

Module translate(const Source& source, const Options& options) {
    const Translation translation = try_translate(source, options);
    if (translation.result == D3DSPV_ERROR_MISSING_FEATURE && named_device())
        skip_test(translation.messages);
    if (translation.result != D3DSPV_OK)
        fail_test(source.name + " was refused: " + translation.messages);
    return translation.module;
}

} // namespace d3dspv::test
