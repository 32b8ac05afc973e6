// The signature elements that FXC gives to system values.
#pragma once

#include "container/signature.h"
#include "tpf/instruction.h"

#include <optional>

namespace d3dspv::d3dasm {

/// Returns the element for the system value that a declaration names, without its register and masks.
std::optional<container::SignatureElement> element_of_system_value(uint32_t value);

/// Returns the element for an output with a special register, such as oDepth.
std::optional<container::SignatureElement> element_of_output(tpf::RegisterType type);

inline constexpr std::string_view target_semantic = "SV_Target";

/// Returns the system name of a pixel shader's output with this semantic, or `none`.
container::SystemName pixel_output_name(std::string_view semantic);

} // namespace d3dspv::d3dasm
