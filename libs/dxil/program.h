#pragma once

#include "dxil/entry_point.h"

namespace d3dspv::dxil {

/// The parts of the LLVM module that are read before the code of its functions.
struct LlvmModule {
    /// A function's value number, and the place of its code in `stream`.
    struct Body {
        uint32_t function;
        bitcode::Stream::Bookmark code;
    };

    std::optional<bitcode::Stream> stream;
    TypeTable types;
    ValueTable values{types};
    Metadata metadata{values};
    /// The number of values that belong to the module instead of a function.
    uint32_t global_count = 0;
    /// The function bodies, in the order of their value numbers. This is empty if there is only one, which is then
    /// translated straight from the stream.
    std::vector<Body> bodies;
    /// The stage and shader model from the part's header.
    vsir::Properties properties;
    bool is_library = false;
    vsir::SharedDebugInfo debug;
    /// The offset of the bitcode in the container, in bytes.
    uint32_t bitcode_offset = 0;
};

/// The VSIR that is being built for one entry point.
struct Program {
    explicit Program(LlvmModule& llvm) : source(llvm) {
        module.properties = llvm.properties;
        module.debug = llvm.debug;
    }

    /// Applies the attributes of a function whose code becomes part of the shader. A SPIR-V entry point has one
    /// denormal mode, so the first function that asks for one decides.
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
