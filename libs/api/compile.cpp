#include "api/compile.h"

#include "api/boundary.h"
#include "api/extensions.h"
#include "api/linkage.h"
#include "api/reflection.h"
#include "passes/pipeline.h"
#include "vsir/text.h"

namespace d3dspv::api {
namespace {

Target target_of(const d3dspv_compile_info& info) {
    Target target;
    if (info.environment != D3DSPV_ENVIRONMENT_DEFAULT)
        target.version = static_cast<Vulkan>(info.environment - D3DSPV_ENVIRONMENT_VULKAN_1_0);
    if (info.features) {
        FeatureSet& features = target.features.emplace();
        for (const d3dspv_feature feature : std::span(info.features, info.feature_count))
            features.set(feature);
    }
    return target;
}

passes::Options options_of(const Chain& chain) {
    const d3dspv_compile_info& info = chain.info;
    const auto extent = [](bool all) { return all ? passes::Extent::all : passes::Extent::minimal; };
    passes::Options options{.target = target_of(info),
                            .switch_lowering = extent(info.flags & D3DSPV_COMPILE_LOWER_SWITCH),
                            .materialisation = extent(info.materialise == D3DSPV_MATERIALISE_ALL),
                            .workarounds = info.workarounds,
                            .bindings = chain.bindings,
                            .parameters = chain.parameter_list(),
                            .validate = (info.flags & D3DSPV_COMPILE_VALIDATE_PASSES) != 0};
    if (info.stop_after)
        options.last_pass = *passes::find_pass(info.stop_after);
    return options;
}

} // namespace

std::unique_ptr<d3dspv_module> compile(vsir::Module module, const d3dspv_signatures* signatures, const Chain& chain,
                                       std::string& warnings) {
    passes::Options options = options_of(chain);
    if (needs_signatures(chain)) {
        require_argument(signatures, "linking and stream output need signatures, which libraries and VSIR lack");
        options.linkage = link(module.properties.stage, *signatures, chain);
    }
    passes::run_pipeline(module, options, warnings);

    auto result = std::make_unique<d3dspv_module>();
    result->properties = properties_of(module);
    if (chain.info.output_type != D3DSPV_OUTPUT_SPIRV) {
        result->text = chain.info.output_type == D3DSPV_OUTPUT_VSIR ? vsir::print(module) : vsir::print_graph(module);
        return result;
    }

    spirv::Output output = spirv::write(module, options.target);
    result->words = std::move(output.words);
    result->bindings = std::move(output.bindings);
    result->features.reserve(output.features.count());
    for (uint32_t feature = 0; feature < feature_count; ++feature) {
        if (output.features[feature])
            result->features.push_back(static_cast<d3dspv_feature>(feature));
    }
    result->extensions = extensions_for(result->features, options.target.version);
    return result;
}

} // namespace d3dspv::api
