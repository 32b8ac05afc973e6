// The input structures of a compilation, found and checked.
#pragma once

#include "base/trace.h"
#include "d3dspv.h"

#include <span>

namespace d3dspv::api {

/// It refers to the caller's structures. One that the chain lacks is null.
struct Chain {
    /// Accepts null. Refuses all that is wrong whatever the shader.
    explicit Chain(const d3dspv_compile_info* head);

    std::span<const d3dspv_parameter> parameter_list() const {
        return {parameters ? parameters->parameters : nullptr, parameters ? parameters->parameter_count : 0};
    }

    Trace tracer() const { return trace ? Trace{trace->phase_ended, trace->user_data} : Trace{}; }

    d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO};
    const d3dspv_binding_info* bindings = nullptr;
    const d3dspv_parameter_info* parameters = nullptr;
    const d3dspv_link_info* link = nullptr;
    const d3dspv_stream_output_info* stream_output = nullptr;
    const d3dspv_usage_info* usages = nullptr;
    const d3dspv_trace_info* trace = nullptr;
};

void check(const d3dspv_binding_info& info);
void check(const d3dspv_parameter_info& info);
void check(const d3dspv_link_info& info);
void check(const d3dspv_stream_output_info& info);
void check(const d3dspv_usage_info& info);
void check(const d3dspv_trace_info& info);
void check(const d3dspv_signature& signature);

/// For each of the `stages` of a mapping.
inline constexpr uint32_t all_stages = (2U << D3DSPV_STAGE_CALLABLE) - 1;

/// Root data and the buffers of parameters are no larger than a uniform buffer may be.
inline constexpr uint32_t max_state_size = 0x10000;

} // namespace d3dspv::api
