// Takes the place of spirv_text.cpp in a build without SPIRV-Tools.
#include "vkd3d-compat/spirv_text.h"

namespace d3dspv::vkd3d {

bool can_write_spirv_text() {
    return false;
}

std::string spirv_text_of(std::string_view /*module*/, uint32_t /*formatting*/) {
    fail(Result::not_implemented, "SPIR-V as text needs SPIRV-Tools, and the adapter was built without it");
}

} // namespace d3dspv::vkd3d
