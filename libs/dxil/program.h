#pragma once

#include "dxil/entry_point.h"

namespace d3dspv::dxil {

/// What is known of the LLVM module before its functions, and the VSIR that is being made of it.
struct Program {
    TypeTable types;
    ValueTable values{types};
    Metadata metadata{values};

    vsir::Module module;
    vsir::Builder builder{module};
    vsir::StageInterface interface { builder };
};

} // namespace d3dspv::dxil
