#include "call.h"

#include "spirv_tools.h"

namespace d3dspv::compiler {

Owned<d3dspv_module> Call::translate() const {
    auto module = parsed ? make<d3dspv_module>(source.name, d3dspv_shader_compile, parsed, &info)
                         : make<d3dspv_module>(source.name, d3dspv_translate, &source, &info);
    if (validates)
        validate(*module, info.environment);
    return module;
}

} // namespace d3dspv::compiler
