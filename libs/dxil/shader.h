#pragma once

#include "dxil/program.h"

namespace d3dspv::dxil {

/// Returns the stage for a shader kind from a part's header or an entry point's metadata. A node of a work graph has no
/// stage.
std::optional<vsir::Stage> stage_of(uint32_t kind);

/// Translates one entry point. `shared` is the metadata node with the resources and flags, which differs from `node`
/// only in a library. `only_body` is the stream if it stands at the module's only function; if it is null, the
/// functions are in `source.bodies`.
vsir::Module translate_shader(LlvmModule& source, Metadata::Ref node, Metadata::Ref shared, bitcode::Stream* only_body);

} // namespace d3dspv::dxil
