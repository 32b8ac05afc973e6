// Finds and checks the input structures of a compilation.
#pragma once

#include "base/trace.h"
#include "d3dspv.h"

#include <span>

namespace d3dspv::api {

/// Points to the caller's structures. A pointer is null if the chain does not have that structure.
struct Chain {
    /// Walks a chain, which may be null, and refuses everything that is invalid regardless of the shader.
    explicit Chain(const d3dspv_compile_info* head);

    std::span<const d3dspv_parameter> parameter_list() const {
        return {parameters ? parameters->parameters : nullptr, parameters ? parameters->parameter_count : 0};
    }

    bool needs_debug_info() const {
        return (info.flags & D3DSPV_COMPILE_DEBUG_INFO) || (instrument && instrument->checks != 0);
    }

    Trace tracer() const { return trace ? Trace{trace->phase_ended, trace->user_data} : Trace{}; }

    d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO};
    const d3dspv_binding_info* bindings = nullptr;
    const d3dspv_mapping_field_info* mapping_fields = nullptr;
    const d3dspv_parameter_info* parameters = nullptr;
    const d3dspv_link_info* link = nullptr;
    const d3dspv_stream_output_info* stream_output = nullptr;
    const d3dspv_usage_info* usages = nullptr;
    const d3dspv_driver_info* driver = nullptr;
    const d3dspv_trace_info* trace = nullptr;
    const d3dspv_nvapi_info* nvapi = nullptr;
    const d3dspv_instrument_info* instrument = nullptr;
    const d3dspv_label_info* label = nullptr;
};

void check(const d3dspv_binding_info& info);
void check(const d3dspv_mapping_field_info& info);
void check(const d3dspv_mapping_field_info& info, const d3dspv_binding_info* bindings);
void check(const d3dspv_parameter_info& info);
void check(const d3dspv_link_info& info);
void check(const d3dspv_stream_output_info& info);
void check(const d3dspv_usage_info& info);
void check(const d3dspv_trace_info& info);
void check(const d3dspv_instrument_info& info);
void check(const d3dspv_label_info& info);
/// Every register and space is valid.
inline void check(const d3dspv_nvapi_info& /*info*/) {}
/// A driver that d3dspv does not know is valid too.
inline void check(const d3dspv_driver_info& /*info*/) {}
void check(const d3dspv_signature& signature);

/// The mask of every stage that a mapping's `stages` may name.
inline constexpr uint32_t all_stages = (2U << D3DSPV_STAGE_CALLABLE) - 1;

/// Root data and parameter buffers may be no larger than a uniform buffer.
inline constexpr uint32_t max_state_size = 0x10000;

} // namespace d3dspv::api
