#pragma once

#include "passes/flow_facts.h"
#include "vsir/builder.h"

namespace d3dspv::passes {

/// The values that are computed from an input or from memory, so that the GPU computes them and the driver's compiler
/// cannot.
class RunTimeValues {
public:
    RunTimeValues(const vsir::Module& module, FlowFacts& facts) : module_(module), facts_(facts) {}

    /// Whether that holds for every component. The search is short, and answers false if it finds no proof.
    bool contains(vsir::ValueId value);

private:
    bool is_source(const vsir::Instruction& instruction) const;
    bool has_source(vsir::Component start);
    /// Returns a value other than a constant that is stored to a local array, or ValueId::none.
    vsir::ValueId stored_to(vsir::ArrayId array);

    const vsir::Module& module_;
    FlowFacts& facts_;
    IdVector<vsir::ArrayId, vsir::ValueId> stored_;
};

} // namespace d3dspv::passes
