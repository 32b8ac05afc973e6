// Takes the place of spirv_tools.cpp in a build without SPIRV-Tools.
#include "spirv_tools.h"

#include <stdexcept>

namespace d3dspv::compiler {

void validate(const d3dspv_module& /*module*/, d3dspv_environment /*environment*/) {
    throw std::runtime_error("--validate needs SPIRV-Tools, and this compiler was built without it");
}

std::string disassemble(const d3dspv_module& /*module*/, const Formatting& /*formatting*/) {
    throw std::runtime_error("-b spirv-text needs SPIRV-Tools, and this compiler was built without it");
}

} // namespace d3dspv::compiler
