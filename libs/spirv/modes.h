// Declares a module's execution model and execution modes.
#pragma once

#include "spirv/assembler.h"
#include "vsir/declarations.h"

namespace d3dspv::spirv {

spv::ExecutionModel execution_model(vsir::Stage stage);

void declare_stage_modes(Assembler& assembler, const vsir::Properties& properties);

/// Declares the float controls for the float types in use, so it must be called after the code is written.
void declare_float_modes(Assembler& assembler, const vsir::Properties& properties);

} // namespace d3dspv::spirv
