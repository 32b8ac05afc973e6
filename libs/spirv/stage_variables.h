#pragma once

#include "spirv/assembler.h"
#include "vsir/module.h"

namespace d3dspv::spirv {

/// Declares a stage's inputs, outputs and execution modes.
class StageVariables {
public:
    /// Outputs are declared at once, written or not, since the next stage may read them.
    StageVariables(Assembler& assembler, const vsir::Module& module);

    Id varying(vsir::VaryingId id);
    Id system_value(vsir::SystemValue value, vsir::Direction direction);
    Id helper_invocation();
    /// Whether the built-in is an array where Direct3D has a scalar.
    static bool is_array(vsir::SystemValue value);

    /// Checks that the stage has derivatives, and gives a compute shader its quads.
    void require_derivatives();
    spv::ExecutionModel execution_model() const;

private:
    void declare_modes();
    void declare_needs(vsir::SystemValue value, vsir::Direction direction);
    void decorate_interpolation(Id variable, vsir::Interpolation interpolation);

    Assembler& assembler_;
    const vsir::Module& module_;
    IdVector<vsir::VaryingId, Id> varyings_;
    std::array<std::array<Id, vsir::system_value_count>, 2> system_values_{};
    Id helper_invocation_ = 0;
    bool has_derivatives_ = false;
};

} // namespace d3dspv::spirv
