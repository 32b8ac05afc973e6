#include "vkd3d-compat/translate.h"

#include "vkd3d-compat/bindings.h"
#include "vkd3d-compat/parameters.h"
#include "vkd3d-compat/spirv_text.h"
#include "vkd3d-compat/target.h"
#include "vkd3d-compat/varyings.h"

#include <algorithm>

namespace d3dspv::vkd3d {
namespace {

uint32_t count_of(const auto& list) {
    return static_cast<uint32_t>(list.size());
}

/// A request converted to d3dspv.h's chain of structures, with the lists that the chain points to.
class Options {
public:
    Options(const Shader& shader, const CompileInfo& info)
        : target_(target_of(shader, info)), bindings_(bindings_of(shader, info)),
          parameters_(parameters_of(shader, info)) {
        info_ = {.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO,
                 .environment = target_.environment,
                 .features = target_.features.data(),
                 .feature_count = count_of(target_.features),
                 .flags = D3DSPV_COMPILE_UNCLAMPED_FOG | D3DSPV_COMPILE_ZERO_UNWRITTEN_VARYINGS |
                          (wants_debug_info(info) ? uint32_t{D3DSPV_COMPILE_DEBUG_INFO} : 0),
                 .workarounds = D3DSPV_WORKAROUND_PLAIN_SINGLE_SAMPLES,
                 .module_entry_point = target_.entry_point,
                 .denormals = target_.denormals};
        chain(binding_info_, {.type = D3DSPV_STRUCTURE_TYPE_BINDING_INFO,
                              .mappings = bindings_.mappings.data(),
                              .mapping_count = count_of(bindings_.mappings),
                              .combined_samplers = bindings_.combined_samplers.data(),
                              .combined_sampler_count = count_of(bindings_.combined_samplers)});
        chain(parameter_info_, {.type = D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO,
                                .parameters = parameters_.data(),
                                .parameter_count = count_of(parameters_)});
        if (shader.is_legacy())
            add_usages(shader, info);
        else
            add_moves(shader, info);
        const bool makes_vertices = shader.stage() == D3DSPV_STAGE_VERTEX || shader.stage() == D3DSPV_STAGE_DOMAIN ||
                                    shader.stage() == D3DSPV_STAGE_GEOMETRY;
        if (const auto* feedback = find<TransformFeedbackInfo>(info);
            feedback && feedback->element_count != 0 && makes_vertices)
            add_stream_output(*feedback);
    }
    Options(const Options&) = delete;
    Options& operator=(const Options&) = delete;

    const d3dspv_compile_info& get() const { return info_; }

private:
    template <typename Structure>
    void chain(Structure& kept, const Structure& value) {
        kept = value;
        kept.next = info_.next;
        info_.next = &kept;
    }

    void add_usages(const Shader& shader, const CompileInfo& info) {
        locations_ = usage_locations(shader, info);
        chain(usage_info_, {.type = D3DSPV_STRUCTURE_TYPE_USAGE_INFO,
                            .locations = locations_.data(),
                            .location_count = count_of(locations_)});
    }

    /// A varying map does not say which stage follows. A pixel shader is assumed, because it may follow any of these.
    void add_moves(const Shader& shader, const CompileInfo& info) {
        inputs_ = mapped_inputs(shader, info);
        if (inputs_.empty())
            return;
        following_.inputs = {inputs_.data(), count_of(inputs_)};
        info_.flags |= D3DSPV_COMPILE_MOVE_OUTPUTS;
        chain(
            link_info_,
            {.type = D3DSPV_STRUCTURE_TYPE_LINK_INFO, .following = &following_, .following_stage = D3DSPV_STAGE_PIXEL});
    }

    void add_stream_output(const TransformFeedbackInfo& feedback) {
        for (const TransformFeedbackElement& each : list_of(feedback.elements, feedback.element_count))
            entries_.push_back({each.stream_index, each.semantic_name, each.semantic_index, each.component_index,
                                each.component_count, each.output_slot});
        chain(stream_info_, {.type = D3DSPV_STRUCTURE_TYPE_STREAM_OUTPUT_INFO,
                             .entries = entries_.data(),
                             .entry_count = count_of(entries_)});
        const auto strides = list_of(feedback.buffer_strides, feedback.buffer_stride_count);
        std::copy_n(strides.begin(), std::min(strides.size(), std::size(stream_info_.strides)), stream_info_.strides);
    }

    Target target_;
    Bindings bindings_;
    std::vector<d3dspv_parameter> parameters_;
    std::vector<d3dspv_usage_location> locations_;
    std::vector<d3dspv_stream_output_entry> entries_;
    std::vector<d3dspv_signature_element> inputs_;
    d3dspv_signatures following_{};
    d3dspv_compile_info info_{};
    d3dspv_link_info link_info_{};
    d3dspv_binding_info binding_info_{};
    d3dspv_parameter_info parameter_info_{};
    d3dspv_usage_info usage_info_{};
    d3dspv_stream_output_info stream_info_{};
};

Code hand_over_module(std::string_view words, const CompileInfo& info) {
    if (info.target_type != TargetType::spirv_text)
        return hand_over(words);
    return hand_over(
        spirv_text_of(words, option(info, OptionName::formatting).value_or(Formatting::indent | Formatting::header)));
}

} // namespace

Code translate(Call& call, Shader shader, const CompileInfo& info, const adapter::ShaderFiles& shader_files) {
    const Options options(shader, info);
    const adapter::VariantFiles files(shader_files, options.get());
    if (const std::optional<std::string> substitute = files.find_override())
        return hand_over_module(*substitute, info);
    const auto module = call.make(d3dspv_module_free, d3dspv_shader_compile_and_free, shader.release(), &options.get());
    files.save_module(bytes_of(*module));
    return hand_over_module(bytes_of(*module), info);
}

} // namespace d3dspv::vkd3d
