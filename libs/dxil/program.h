#pragma once

#include "dxil/entry_point.h"

namespace d3dspv::dxil {

/// What is known of the LLVM module before its functions.
struct LlvmModule {
    /// The stream just before the code of a function, which has this number as a value.
    struct Body {
        uint32_t function;
        bitcode::Stream stream;
    };

    TypeTable types;
    ValueTable values{types};
    Metadata metadata{values};
    /// How many of the values are the module's own.
    uint32_t global_count = 0;
    /// In the order of their numbers. Empty if there is only one, which is then translated as it comes.
    std::vector<Body> bodies;
    /// How many bytes of those have been read, for all entry points together.
    uint64_t inlined_size = 0;
    /// What the program's header and the functions' attributes say.
    vsir::Properties properties;
    bool is_library = false;
};

/// The VSIR that is being made of one entry point.
struct Program {
    explicit Program(LlvmModule& llvm) : source(llvm) { module.properties = llvm.properties; }

    LlvmModule& source;
    const TypeTable& types = source.types;
    ValueTable& values = source.values;

    vsir::Module module;
    vsir::Builder builder{module};
    vsir::StageInterface interface { builder };
};

} // namespace d3dspv::dxil
