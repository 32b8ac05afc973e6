#pragma once

#include "shader-runner/execute.h"

namespace d3dspv::runner {

/// A test's shaders in pipeline order, with what each needs to know about the others. Ray-tracing shaders stay in the
/// test's order.
class Stages {
public:
    Stages(const Test& test, size_t form, const Tools& tools);

    const std::vector<Source>& sources() const { return sources_; }

    /// Returns those of the parameters that the shader should be given.
    std::vector<d3dspv_parameter> select_parameters(size_t index, std::vector<d3dspv_parameter> parameters) const;

    /// Returns nothing if the test expects the shader to be refused.
    std::optional<Module> translate(size_t index, Options options, const Target& target, Outcome& outcome) const;

    /// Returns the vertex shader's input register with this semantic, if it has one.
    std::optional<uint32_t> find_input(const Semantic& semantic) const;

private:
    std::shared_ptr<d3dspv_shader> parse(size_t index) const;
    /// Returns the index of the stage whose output is captured and rasterised.
    size_t last_geometry_stage() const;
    void add_pass_through();

    const Test& test_;
    const Tools& tools_;
    std::vector<Shader> shaders_;
    std::vector<Source> sources_;
};

} // namespace d3dspv::runner
