// A waterfall loop repeats until each lane has had its turn as the first active lane, or as the one with the least or
// greatest value.
#pragma once

#include "vsir/module.h"

namespace d3dspv::passes {

/// Whether an instruction is the minimum or the maximum over a wave.
bool chooses_extreme(const vsir::Instruction& instruction);

/// Finds the operations that choose a lane and that may decide when a pixel shader's loop ends. Helper lanes must get
/// their turn in those, although Direct3D otherwise leaves them out of wave operations.
class Waterfalls {
public:
    explicit Waterfalls(vsir::Module& module);

    bool steers_loop(vsir::ValueId value) const { return steers_loop_.contains(value) && steers_loop_[value]; }

private:
    IdVector<vsir::ValueId, uint8_t> steers_loop_;
};

} // namespace d3dspv::passes
