#pragma once

#include "vsir/flow_graph.h"

namespace d3dspv::vsir {

/// Checks every rule of VSIR and of the module's form, and throws an Error that names the first one broken.
void validate(const Module& module);
/// Checks that an interlock begins and ends exactly once. Only a module from text can have one that does not.
void validate_interlock(const Module& module);

// These are the parts of validate().

void validate_declarations(const Module& module);
void validate_level(const Module& module);
/// Checks Direct3D's rules for a range of registers. This runs on the resources from every reader.
void check_resource(const Resource& resource, Stage stage);
/// Checks an instruction's types, operands and immediate.
void validate_instruction(const Module& module, ValueId value);
/// Checks the part of that which concerns wave matrices. The operands do not include a guard.
void check_matrices(const Module& module, const Instruction& instruction, std::span<const ValueId> operands);
/// Checks SPIR-V's rules for how constructs nest and how they are left.
void validate_structure(const Module& module, const FlowGraph& graph);

} // namespace d3dspv::vsir
