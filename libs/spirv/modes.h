// A module's execution model and modes.
#pragma once

#include "spirv/assembler.h"
#include "vsir/declarations.h"

namespace d3dspv::spirv {

spv::ExecutionModel execution_model(vsir::Stage stage);

void declare_stage_modes(Assembler& assembler, const vsir::Properties& properties);

/// For the float types that have been declared, so it comes last.
void declare_float_modes(Assembler& assembler, const vsir::Properties& properties);

} // namespace d3dspv::spirv
