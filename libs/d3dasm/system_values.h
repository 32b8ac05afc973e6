// The signature elements that FXC gives to system values.
#pragma once

#include "container/signature.h"
#include "tpf/instruction.h"

#include <optional>

namespace d3dspv::d3dasm {

/// For the system value that a declaration names. It has no register or masks yet.
std::optional<container::SignatureElement> element_of_system_value(uint32_t value);

/// For an output with a register of its own, such as oDepth.
std::optional<container::SignatureElement> element_of_output(tpf::RegisterType type);

inline constexpr std::string_view target_semantic = "SV_Target";

/// What a pixel shader's output with this semantic is, or `none`.
container::SystemName pixel_output_name(std::string_view semantic);

} // namespace d3dspv::d3dasm
