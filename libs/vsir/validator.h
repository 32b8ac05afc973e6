#pragma once

#include "vsir/flow_graph.h"

namespace d3dspv::vsir {

/// Checks every rule of VSIR and of the module's form, and throws an Error that names the first one broken.
void validate(const Module& module);
/// An interlock must begin and end exactly once. Only text can bring one that the pass did not place.
void validate_interlock(const Module& module);

// The parts of validate().

void validate_declarations(const Module& module);
void validate_level(const Module& module);
/// What Direct3D asks of a range. Every reader's are checked.
void check_resource(const Resource& resource, Stage stage);
/// Types, operands and immediate.
void validate_instruction(const Module& module, ValueId value);
/// SPIR-V's rules for the nesting and the exits of constructs.
void validate_structure(const Module& module, const FlowGraph& graph);

} // namespace d3dspv::vsir
