#pragma once

#include "dxil/call.h"
#include "dxil/composites.h"
#include "dxil/resource_variables.h"
#include "dxil/resource_views.h"
#include "dxil/stored_handles.h"

#include <set>

namespace d3dspv::dxil {

/// Records that one block uses a value that another block defines, so that dominance can be checked at the end.
struct Crossing {
    vsir::BlockId home;
    vsir::BlockId user;
};

/// The state that a shader's functions share while they are inlined into one VSIR function.
struct Context {
    Context(Program& shared, const EntryPoint& entry) : program(shared), entry_point(entry) {}

    Program& program;
    const EntryPoint& entry_point;
    Memory memory{program};
    Composites composites{program};
    Handles handles{program, entry_point};
    ResourceViews views{program.builder};
    ResourceVariables resource_variables{program, handles};
    StoredHandles stored_handles{program, memory, handles};
    CallContext calls{program.types,    program.values, program.builder, program.interface, entry_point,
                      Scalars(program), memory,         composites,      handles,           views};
    FlatVector<Crossing> crossings;
    /// Whether any function has been started. The first function translates the module's own constant expressions.
    bool has_begun = false;
    uint32_t call_depth = 0;
    /// The functions that have been inlined at least once.
    std::set<uint32_t> inlined_functions;
    /// The instructions of all inlined calls, those that repeat an earlier call's, and the bytes of bitcode read.
    uint64_t inlined_count = 0;
    uint64_t repeated_count = 0;
    uint64_t inlined_size = 0;
};

} // namespace d3dspv::dxil
