// Collects what a shader's bytecode says for debuggers. Direct3D runs a shader whose names or lines are damaged, so
// damage gives only a warning.
#pragma once

#include "api/legacy.h"
#include "api/source.h"
#include "vsir/module.h"

namespace d3dspv::api {

vsir::SharedDebugInfo read_debug_info(const Bytecode& bytecode, std::string& warnings);
vsir::SharedDebugInfo read_debug_info(const LegacyBytecode& bytecode, const d3dbc::Program& program);
/// The text of a VSIR module has only a hash.
vsir::SharedDebugInfo read_debug_info(Bytes vsir_text);

/// Returns the HLSL lines of DXIL that has an ILDB part, and otherwise none.
SourceLines read_source_lines(const Bytecode& bytecode, std::string& warnings);

/// Names each varying after its semantic. Call this before the passes, which move varyings to other locations.
void name_varyings(vsir::Module& module);

} // namespace d3dspv::api
