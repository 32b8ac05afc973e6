// A long binding map is sorted and searched instead of scanned, and must give the same answers.
#include "support/translate.h"

#include <gmock/gmock.h>

#include <set>

namespace d3dspv::test {
namespace {

class LongMap : public testing::Test {
protected:
    using Places = std::multiset<std::pair<uint32_t, uint32_t>>;
    static constexpr uint32_t count = 100;

    /// The shader samples each texture twice. They are t0, t2 and so on, and its sampler is s0.
    Translation translate_with_map() const {
        std::string declarations = "ps_5_1\ndcl_sampler S0[0:0], mode_default, space=0\n";
        std::string code = "dcl_input_ps linear v0\ndcl_output o0\ndcl_temps 1\nmov r0, v0\n";
        for (uint32_t i = 0; i < count; ++i) {
            const std::string name = "T" + std::to_string(i) + "[" + std::to_string(2 * i);
            declarations += "dcl_resource_texture2d (float,float,float,float) " + name + ":" + std::to_string(2 * i) +
                            "], space=0\n";
            for (int round = 0; round < 2; ++round)
                code += "sample r0, r0, " + name + "], S0[0]\n";
        }
        const d3dspv_binding_info info{.type = D3DSPV_STRUCTURE_TYPE_BINDING_INFO,
                                       .mappings = mappings.data(),
                                       .mapping_count = static_cast<uint32_t>(mappings.size()),
                                       .combined_samplers = combined.data(),
                                       .combined_sampler_count = static_cast<uint32_t>(combined.size())};
        return try_translate({declarations + code + "mov o0, r0\nret\n", D3DSPV_SOURCE_TYPE_D3D_ASM}, {.next = &info});
    }

    /// Returns the set and binding of each variable of the module.
    Places places() const {
        const Translation translation = translate_with_map();
        EXPECT_EQ(translation.result, D3DSPV_OK) << translation.messages;
        Places found;
        for (const d3dspv_binding& binding : translation.module.bindings())
            found.emplace(binding.set, binding.binding);
        return found;
    }

    /// Maps texture i to binding i of set 1. Mappings to set 9 for another view, stage, space or class surround it.
    void map_texture(uint32_t i) {
        const d3dspv_mapping decoy{.register_class = D3DSPV_REGISTER_SRV, .first_register = 2 * i, .set = 9};
        mappings.emplace_back(decoy).views = D3DSPV_VIEW_TYPED_BUFFER;
        mappings.emplace_back(decoy).stages = 1U << D3DSPV_STAGE_VERTEX;
        mappings.back().views = D3DSPV_VIEW_TEXTURE;
        mappings.emplace_back(decoy).space = 1;
        mappings.emplace_back(decoy).register_class = D3DSPV_REGISTER_UAV;
        // All but the first start one register early.
        mappings.push_back({.register_class = D3DSPV_REGISTER_SRV,
                            .first_register = i == 0 ? 0 : 2 * i - 1,
                            .register_count = i == 0 ? 1U : 2U,
                            .stages = 1U << D3DSPV_STAGE_PIXEL,
                            .views = D3DSPV_VIEW_TEXTURE,
                            .set = 1,
                            .binding = i,
                            .descriptor_count = 2});
    }

    std::vector<d3dspv_mapping> mappings = {{.register_class = D3DSPV_REGISTER_SAMPLER}};
    std::vector<d3dspv_combined_sampler> combined;
};

TEST_F(LongMap, FindsTheMappingForEachViewAndStage) {
    Places expected = {{0, 0}};
    for (uint32_t i = count; i-- > 0;) {
        map_texture(i);
        expected.emplace(1, i);
    }
    EXPECT_EQ(places(), expected);
}

TEST_F(LongMap, NamesARegisterThatLiesBetweenMappings) {
    for (uint32_t i = 0; i < count; ++i) {
        if (i != 70)
            map_texture(i);
    }
    EXPECT_THAT(translate_with_map().messages, testing::HasSubstr("t140 of space 0 has no binding"));
}

TEST_F(LongMap, GivesEachCombinedSamplerOneVariable) {
    Places expected = {{0, 0}, {1, 7}};
    map_texture(7);
    for (uint32_t i = count; i-- > 0;) {
        combined.push_back({.texture_register = 2 * i, .sampler_register = 1, .set = 9});
        combined.push_back({.texture_register = 2 * i, .sampler_register = D3DSPV_NO_SAMPLER, .set = 9});
        combined.push_back({.texture_register = 2 * i, .stages = 1U << D3DSPV_STAGE_VERTEX, .set = 9});
        if (i == 7)
            continue;
        combined.push_back({.texture_register = 2 * i, .stages = 1U << D3DSPV_STAGE_PIXEL, .set = 2, .binding = i});
        expected.emplace(2, i);
    }
    EXPECT_EQ(places(), expected);
}

} // namespace
} // namespace d3dspv::test
