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
    /// What the program's header says.
    vsir::Properties properties;
    bool is_library = false;
};

/// The VSIR that is being made of one entry point.
struct Program {
    explicit Program(LlvmModule& llvm) : source(llvm) { module.properties = llvm.properties; }

    /// Takes on the attributes of a function whose code joins the shader. A SPIR-V entry point has one denormal mode,
    /// so the first function that asks for one decides.
    void adopt_attributes(uint32_t function) {
        const uint64_t attributes = values[function].data;
        vsir::Properties& properties = module.properties;
        if (attributes & FunctionAttributes::helpers_join_waves)
            properties.helpers_join_waves = true;
        if (properties.denormals != vsir::Denormals::any)
            return;
        if (attributes & FunctionAttributes::flushes_denormals)
            properties.denormals = vsir::Denormals::flushed;
        else if (attributes & FunctionAttributes::preserves_denormals)
            properties.denormals = vsir::Denormals::preserved;
    }

    LlvmModule& source;
    const TypeTable& types = source.types;
    ValueTable& values = source.values;

    vsir::Module module;
    vsir::Builder builder{module};
    vsir::StageInterface interface { builder };
};

} // namespace d3dspv::dxil
