#include "shader-runner/yaml/names.h"
#include "shader-runner/yaml/readers.h"

namespace d3dspv::runner {
namespace {

constexpr Named<VkFilter> filters[] = {{"Nearest", VK_FILTER_NEAREST}, {"Linear", VK_FILTER_LINEAR}};
constexpr Named<VkSamplerMipmapMode> mip_filters[] = {{"Nearest", VK_SAMPLER_MIPMAP_MODE_NEAREST},
                                                      {"Linear", VK_SAMPLER_MIPMAP_MODE_LINEAR}};
constexpr Named<VkSamplerAddressMode> address_modes[] = {
    {"Clamp", VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE},
    {"Repeat", VK_SAMPLER_ADDRESS_MODE_REPEAT},
    {"Mirror", VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT},
    {"Border", VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER},
    {"MirrorOnce", VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE},
};
constexpr Named<bool> sampler_kinds[] = {{"Sampler", false}, {"SamplerComparison", true}};

void read_sampler(const Node& node, Samplers& samplers) {
    Map map(node);
    Sampler sampler{.filter = VK_FILTER_LINEAR, .min_filter = VK_FILTER_LINEAR};
    map.choose("MagFilter", sampler.filter, filters);
    map.choose("MinFilter", sampler.min_filter, filters);
    map.choose("MipFilter", sampler.mip_filter, mip_filters);
    map.choose("Address", sampler.address_mode, address_modes);
    map.get("MinLOD", sampler.min_lod);
    map.get("MaxLOD", sampler.max_lod);
    map.get("MipLODBias", sampler.lod_bias);
    bool compares = false;
    VkCompareOp comparison = VK_COMPARE_OP_NEVER;
    map.choose("Kind", compares, sampler_kinds);
    map.choose("ComparisonOp", comparison, comparison_names);
    if (compares)
        sampler.comparison = comparison;
    else if (comparison != VK_COMPARE_OP_NEVER)
        node.fail("ComparisonOp needs 'Kind: SamplerComparison'");
    if (!samplers.emplace(map["Name"].text(), sampler).second)
        node.fail("two samplers have this name");
    map.finish();
}

} // namespace

Samplers read_samplers(Map& document) {
    Samplers samplers;
    for (const Node& node : document.list("Samplers"))
        read_sampler(node, samplers);
    return samplers;
}

} // namespace d3dspv::runner
