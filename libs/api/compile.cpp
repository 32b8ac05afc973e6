#include "api/compile.h"

#include "api/boundary.h"
#include "api/convert_options.h"
#include "api/debug_info.h"
#include "api/extensions.h"
#include "api/fog_signatures.h"
#include "api/linkage.h"
#include "api/reflection.h"
#include "api/semantic_places.h"
#include "passes/pipeline.h"
#include "vsir/text.h"

#include <algorithm>

namespace d3dspv::api {
namespace {

void add_signature_options(passes::Options& options, const vsir::Module& module, const d3dspv_signatures* signatures,
                           const Chain& chain) {
    if (needs_signatures(chain)) {
        require_argument(signatures, "linking and stream output need signatures, which libraries and VSIR lack");
        options.linkage = link(module.properties.stage, *signatures, chain);
    }
    if (signatures && needs_semantics(chain))
        options.fixed_function = find_semantic_places(module, *signatures, chain);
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

} // namespace

std::unique_ptr<d3dspv_module> compile(vsir::Module module, const d3dspv_signatures* signatures, const Chain& chain,
                                       std::string& warnings) {
    passes::Options options = convert_options(chain);
    if (chain.needs_debug_info()) {
        require_argument(module.debug != nullptr,
                         "debug information and instrumentation need a shader that was parsed with "
                         "D3DSPV_SOURCE_KEEP_DEBUG_INFO");
        name_varyings(module);
    } else {
        module.debug = nullptr;
    }
    if (carries_fog(module, chain)) {
        require_argument(signatures, "fog needs signatures, which libraries and VSIR lack");
        const FogSignatures with_fog(module.properties.stage, *signatures, chain);
        add_signature_options(options, module, &with_fog.own(), with_fog.chain());
    } else {
        add_signature_options(options, module, signatures, chain);
    }
    passes::run_pipeline(module, options, warnings);

    auto result = std::make_unique<d3dspv_module>();
    result->properties = properties_of(module);
    result->shader_hash = module.debug ? module.debug->hash : 0;
    if (!(chain.info.flags & D3DSPV_COMPILE_DEBUG_INFO))
        module.debug = nullptr;
    if (chain.info.output_type != D3DSPV_OUTPUT_SPIRV) {
        result->text = chain.info.output_type == D3DSPV_OUTPUT_VSIR ? vsir::print(module) : vsir::print_graph(module);
        chain.tracer().end_phase("write");
        return result;
    }

    const char* name = chain.info.module_entry_point;
    spirv::Output output =
        spirv::write(module, options.target, name ? name : "main", chain.label ? chain.label->label : "");
    result->words = std::move(output.words);
    result->bindings = std::move(output.bindings);
    result->features = members_of<d3dspv_feature>(output.features);
    result->unkept_rules = members_of<d3dspv_rule>(module.unkept_rules);
    result->extensions = extensions_for(result->features, options.target.version);
    chain.tracer().end_phase("write");
    return result;
}

} // namespace d3dspv::api
