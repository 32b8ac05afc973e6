#include "api/compile.h"

#include "api/boundary.h"
#include "api/extensions.h"
#include "api/fog_signatures.h"
#include "api/linkage.h"
#include "api/reflection.h"
#include "base/trace.h"
#include "d3dbc/later_models.h"
#include "passes/pipeline.h"
#include "vsir/text.h"

#include <algorithm>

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
                            .validate = (info.flags & D3DSPV_COMPILE_VALIDATE_PASSES) != 0,
                            .trace = chain.trace};
    if (info.stop_after)
        options.last_pass = *passes::find_pass(info.stop_after);
    return options;
}

/// The options that replace what the shader declares.
void apply_overrides(const Chain& chain, vsir::Module& module) {
    if (chain.info.denormals != D3DSPV_DENORMALS_DEFAULT)
        module.properties.denormals = static_cast<vsir::Denormals>(chain.info.denormals - D3DSPV_DENORMALS_ANY);
    if ((chain.info.flags & D3DSPV_COMPILE_TEXEL_BUFFER_UAVS) && !chain.bindings) {
        for (vsir::Resource& resource : module.resources) {
            if (resource.is_uav() && resource.is_untyped_buffer())
                resource.backing = vsir::Backing::texels;
        }
    }
}

void fit_to_pipeline(vsir::Module& module, const d3dspv_signatures* signatures, const Chain& chain,
                     passes::Options& options) {
    if (needs_signatures(chain)) {
        require_argument(signatures, "linking and stream output need signatures, which libraries and VSIR lack");
        options.linkage = link(module.properties.stage, *signatures, chain);
    }
    d3dbc::add_fixed_function(module, options.parameters, signatures ? *signatures : d3dspv_signatures{});
}

template <typename Enum, size_t Size>
std::vector<Enum> members_of(const std::bitset<Size>& set) {
    std::vector<Enum> members;
    const size_t count = set.count();
    members.reserve(count);
    for (uint32_t index = 0; members.size() < count; ++index) {
        if (set[index])
            members.push_back(static_cast<Enum>(index));
    }
    return members;
}

/// Few callers want another name than "main", so the writer is spared knowing of it.
spirv::Section with_entry_name(const spirv::Section& module, std::string_view name) {
    constexpr size_t header_words = 5;
    constexpr size_t name_start = 3;
    constexpr size_t name_end = name_start + (sizeof "main" + 3) / 4;
    const std::span words(module.data(), module.size());
    size_t start = header_words;
    while (static_cast<spv::Op>(words[start] & spv::OpCodeMask) != spv::Op::OpEntryPoint)
        start += words[start] >> spv::WordCountShift;
    const auto old = words.subspan(start, words[start] >> spv::WordCountShift);
    const auto rest = words.subspan(start + old.size());

    spirv::Section result;
    std::copy_n(words.begin(), start, result.extend(start));
    result.emit_text(spv::Op::OpEntryPoint, old.subspan(1, name_start - 1), name, old.subspan(name_end));
    std::copy(rest.begin(), rest.end(), result.extend(rest.size()));
    return result;
}

} // namespace

std::unique_ptr<d3dspv_module> compile(vsir::Module module, const d3dspv_signatures* signatures, const Chain& chain,
                                       std::string& warnings) {
    passes::Options options = options_of(chain);
    apply_overrides(chain, module);
    if (d3dbc::carries_fog(module, options.parameters)) {
        require_argument(signatures, "fog needs signatures, which libraries and VSIR lack");
        const FogSignatures with_fog(module.properties.stage, *signatures, chain);
        fit_to_pipeline(module, &with_fog.own(), with_fog.chain(), options);
    } else {
        fit_to_pipeline(module, signatures, chain, options);
    }
    passes::run_pipeline(module, options, warnings);

    auto result = std::make_unique<d3dspv_module>();
    result->properties = properties_of(module);
    if (chain.info.output_type != D3DSPV_OUTPUT_SPIRV) {
        result->text = chain.info.output_type == D3DSPV_OUTPUT_VSIR ? vsir::print(module) : vsir::print_graph(module);
        end_phase(chain.trace, "write");
        return result;
    }

    spirv::Output output = spirv::write(module, options.target);
    const char* name = chain.info.module_entry_point;
    result->words = name ? with_entry_name(output.words, name) : std::move(output.words);
    result->bindings = std::move(output.bindings);
    result->features = members_of<d3dspv_feature>(output.features);
    result->unkept_rules = members_of<d3dspv_rule>(output.unkept_rules);
    result->extensions = extensions_for(result->features, options.target.version);
    end_phase(chain.trace, "write");
    return result;
}

} // namespace d3dspv::api
