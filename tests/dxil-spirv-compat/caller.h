// A small caller of dxil-spirv's interface, which answers the remappers as vkd3d-proton does.
#pragma once

#include "dxil_spirv_c.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace d3dspv::test {

/// Reads one of this folder's shaders, such as "bindings.raw".
std::string dxil(const std::string& name);
std::string assemble(const std::string& text);
/// A library with three ray-tracing shaders, a node of a work graph, and subobjects.
std::string ray_library();

/// Collects the messages of this thread while it lives.
struct Log {
    Log();
    Log(const Log&) = delete;
    Log& operator=(const Log&) = delete;
    ~Log();

    std::string errors, warnings;
};

using Blob = std::shared_ptr<dxil_spv_parsed_blob_s>;

/// Ends the test if the shader is refused.
Blob parse(const std::string& bytes);

/// The bindings of the caller's heap, which are all in set 0. Each is an array with an element for each descriptor.
enum HeapBinding : unsigned {
    address_binding,
    offset_binding,
    storage_binding,
    texel_binding,
    counter_binding,
    image_binding,
    uniform_binding,
    sampler_binding
};

/// The root data is the address of u0, the offsets of the tables of views and of samplers, and then b0's constants.
enum RootWord : unsigned { view_table_word, sampler_table_word, first_constant_word, root_word_count = 14 };

/// Returns the place of a register in the table of views, where register n is descriptor n.
dxil_spv_vulkan_binding in_heap(const dxil_spv_d3d_binding& question, HeapBinding binding,
                                dxil_spv_vulkan_descriptor_type type = DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_IDENTITY);
dxil_spv_vulkan_binding at_root_address(unsigned index);

template <typename Question, typename Answer>
using Remapper = std::function<bool(const Question&, Answer&)>;

/// One converter. A test may replace any remapper before it runs, and those of varyings are unset by default.
class Conversion {
public:
    explicit Conversion(Blob blob);
    explicit Conversion(const std::string& bytes) : Conversion(parse(bytes)) {}
    Conversion(const Conversion&) = delete;
    Conversion& operator=(const Conversion&) = delete;
    ~Conversion() { dxil_spv_converter_free(converter_); }

    dxil_spv_converter get() const { return converter_; }

    /// Ends the test if the option is refused.
    template <typename Option>
    Conversion& with(dxil_spv_option type, auto... members) {
        const Option option{{type}, members...};
        return add(option.base);
    }
    Conversion& with(dxil_spv_shader_quirk quirk) {
        return with<dxil_spv_option_shader_quirk>(DXIL_SPV_OPTION_SHADER_QUIRK, quirk);
    }

    /// Ends the test if a module is made and is invalid.
    dxil_spv_result run();
    /// These run the converter, and end the test if it fails.
    std::string code();
    std::string listing();
    /// Runs the converter, and returns the errors that it logs. The result must be the one given.
    std::string refusal(dxil_spv_result expected);

    Remapper<dxil_spv_d3d_binding, dxil_spv_srv_vulkan_binding> srv;
    Remapper<dxil_spv_uav_d3d_binding, dxil_spv_uav_vulkan_binding> uav;
    Remapper<dxil_spv_d3d_binding, dxil_spv_cbv_vulkan_binding> cbv;
    Remapper<dxil_spv_d3d_binding, dxil_spv_vulkan_binding> sampler;
    Remapper<dxil_spv_d3d_vertex_input, dxil_spv_vulkan_vertex_input> vertex_input;
    Remapper<dxil_spv_d3d_stream_output, dxil_spv_vulkan_stream_output> stream_output;
    Remapper<dxil_spv_d3d_shader_stage_io, dxil_spv_vulkan_shader_stage_io> stage_input, stage_output;

private:
    Conversion& add(const dxil_spv_option_base& option);
    std::vector<uint32_t> words() const;

    Blob blob_;
    dxil_spv_converter converter_ = nullptr;
};

} // namespace d3dspv::test
