#pragma once

#include "dxil/program.h"

namespace d3dspv::dxil {

/// From the number that a program's header or an entry point's metadata has for it. None for a node of a work graph.
std::optional<vsir::Stage> stage_of(uint32_t kind);

/// Translates one entry point. `shared` is the node with the resources and flags: the same one, except in a library.
/// `only_body` is the stream if it is at the module's one function; otherwise the bodies have been set aside.
vsir::Module translate_shader(LlvmModule& source, Metadata::Ref node, Metadata::Ref shared, bitcode::Stream* only_body);

} // namespace d3dspv::dxil
