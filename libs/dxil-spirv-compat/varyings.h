// Asks the remappers about inputs and outputs, and turns their answers into d3dspv's linking and stream output.
#pragma once

#include "dxil-spirv-compat/settings.h"

#include <array>

namespace d3dspv::dxil_spirv {

/// Fails if the remapper moves an input, because d3dspv gives a vertex input the location of its register.
void check_vertex_inputs(const d3dspv_signature& inputs, const VaryingRemappers& remappers);

/// The outputs of the stage before, as far as this stage reads them. The names belong to this stage's signature.
struct PreviousOutputs {
    std::vector<d3dspv_signature_element> of_vertices;
    std::vector<d3dspv_signature_element> of_primitives;
};

PreviousOutputs find_previous_outputs(const d3dspv_signature& inputs, const VaryingRemappers& remappers);

/// An output of the stage, and where it is.
struct PlacedOutput {
    std::string semantic;
    uint32_t semantic_index;
    uint32_t register_index;
    uint32_t component;
    bool is_per_primitive;
};

std::vector<PlacedOutput> list_outputs(const d3dspv_signatures& signatures, d3dspv_stage stage);

/// Tells the remapper where a finished module has each output, and fails if it wants one elsewhere.
void report_outputs(const std::vector<PlacedOutput>& outputs, const d3dspv_shader_properties& properties,
                    const VaryingRemappers& remappers);

/// The names belong to the stage's signature.
struct StreamOutput {
    std::vector<d3dspv_stream_output_entry> entries;
    std::array<uint32_t, 4> strides{};
};

StreamOutput find_stream_output(const d3dspv_signature& outputs, const VaryingRemappers& remappers);

} // namespace d3dspv::dxil_spirv
