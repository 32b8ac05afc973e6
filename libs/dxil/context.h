#pragma once

#include "dxil/intrinsics.h"

namespace d3dspv::dxil {

/// A value of one block that another block uses.
struct Crossing {
    vsir::BlockId home;
    vsir::BlockId user;
};

/// What the functions of one shader share while they are translated into one.
struct Context {
    Context(Program& shared, const EntryPoint& entry) : program(shared), entry_point(entry) {}

    Program& program;
    const EntryPoint& entry_point;
    Memory memory{program};
    Composites composites{program};
    Intrinsics intrinsics{program, entry_point, memory, composites};
    FlatVector<Crossing> crossings;
    uint32_t call_depth = 0;
    uint64_t inlined_count = 0;
};

} // namespace d3dspv::dxil
