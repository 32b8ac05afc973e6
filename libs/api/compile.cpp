#include "api/compile.h"

#include "api/boundary.h"
#include "vsir/text.h"

namespace d3dspv::api {
namespace {

Target target_of(const d3dspv_compile_info& info) {
    Target target;
    if (checked_enumerant(info.environment, D3DSPV_ENVIRONMENT_VULKAN_1_3, "environment") != D3DSPV_ENVIRONMENT_DEFAULT)
        target.version = static_cast<Vulkan>(info.environment - D3DSPV_ENVIRONMENT_VULKAN_1_0);
    require_argument(info.features || info.feature_count == 0, "there is a feature count, but the features are NULL");
    if (info.features) {
        FeatureSet& features = target.features.emplace();
        for (const d3dspv_feature& feature : std::span(info.features, info.feature_count))
            features.set(checked_enumerant(feature, static_cast<d3dspv_feature>(feature_count - 1), "feature"));
    }
    return target;
}

} // namespace

Settings::Settings(const d3dspv_compile_info* info) {
    if (!info)
        return;
    check_structure(*info, D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, "d3dspv_compile_info");
    check_flags(info->flags, D3DSPV_COMPILE_LOWER_SWITCH | D3DSPV_COMPILE_VALIDATE_PASSES | D3DSPV_COMPILE_COLOUR,
                "compile");
    output_type = checked_enumerant(info->output_type, D3DSPV_OUTPUT_DXBC_TPF, "output type");
    colour = (info->flags & D3DSPV_COMPILE_COLOUR) ? d3dasm::Colour::on : d3dasm::Colour::off;
    passes.target = target_of(*info);

    const auto extent = [](bool all) { return all ? passes::Extent::all : passes::Extent::minimal; };
    passes.switch_lowering = extent(info->flags & D3DSPV_COMPILE_LOWER_SWITCH);
    passes.materialisation =
        extent(checked_enumerant(info->materialise, D3DSPV_MATERIALISE_ALL, "materialise") == D3DSPV_MATERIALISE_ALL);
    check_flags(info->workarounds, 2 * D3DSPV_WORKAROUND_TRUST_DRIVER_DERIVATIVES - 1, "workaround");
    passes.workarounds = info->workarounds;
    passes.validate = info->flags & D3DSPV_COMPILE_VALIDATE_PASSES;
    if (info->stop_after) {
        require_argument(output_type == D3DSPV_OUTPUT_VSIR || output_type == D3DSPV_OUTPUT_CFG_DOT,
                         "only VSIR and Graphviz output can stop after a pass");
        const auto index = passes::find_pass(info->stop_after);
        if (!index)
            fail(Fault::invalid_argument, "there is no pass \"{}\"", printable(info->stop_after));
        passes.last_pass = *index;
    }
}

d3dspv_shader_properties properties_of(const vsir::Module& module) {
    const vsir::Properties& properties = module.properties;
    const auto [x, y, z] = properties.group_size;
    return {static_cast<d3dspv_stage>(properties.stage),
            properties.model_major,
            properties.model_minor,
            {x, y, z},
            properties.min_wave_size,
            properties.max_wave_size};
}

std::unique_ptr<d3dspv_module> compile(vsir::Module module, const Settings& settings, std::string& warnings) {
    auto result = std::make_unique<d3dspv_module>();
    result->properties = properties_of(module);
    passes::run_pipeline(module, settings.passes, warnings);
    if (settings.output_type != D3DSPV_OUTPUT_SPIRV) {
        result->text = settings.output_type == D3DSPV_OUTPUT_VSIR ? vsir::print(module) : vsir::print_graph(module);
        return result;
    }

    spirv::Output output = spirv::write(module, settings.passes.target);
    result->words = std::move(output.words);
    result->bindings = std::move(output.bindings);
    result->features.reserve(output.features.count());
    for (uint32_t feature = 0; feature < feature_count; ++feature) {
        if (output.features[feature])
            result->features.push_back(static_cast<d3dspv_feature>(feature));
    }
    return result;
}

} // namespace d3dspv::api
