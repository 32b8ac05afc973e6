// The program that doc/integration.md walks through.
#include "support/files.h"
#include "support/programs.h"
#include "support/vulkan/run.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

TEST(BindlessExample, DrawsItsTilesWithTheValidationLayerSilent) {
    require(D3DSPV_FEATURE_RUNTIME_DESCRIPTOR_ARRAY);
    require(D3DSPV_FEATURE_NULL_DESCRIPTOR);
    require_first_device();
    const ScratchFolder folder;
    const std::filesystem::path picture = folder.path() / "tiles.ppm";
    // The example leaves Vulkan's objects to the end of the process.
    std::vector<std::string> words = {"env", "ASAN_OPTIONS=detect_leaks=0", library_path_setting()};
    if (has_validation_layer())
        words.insert(words.end(), {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation", "VK_LOADER_DEBUG=layer"});
    words.insert(words.end(), {built_path(D3DSPV_EXAMPLE), "bindless.root.dxil", "bindless.vertex.dxil",
                               "bindless.pixel.dxil", picture});
    const Exit exit = run_program({words, source_path("doc/examples")});
    ASSERT_EQ(exit.status, 0) << exit.errors;
    if (has_validation_layer()) {
        EXPECT_THAT(exit.errors, testing::ContainsRegex("Insert(ed)? device layer .?VK_LAYER_KHRONOS_validation"));
    }
    EXPECT_EQ(exit.output, "");

    // White, red, green and blue, with 0.6 of their blue; each in two opposite quarters of its tile.
    const char* const colours[] = {"\xff\xff\x99", "\xff\0\0", "\0\xff\0", "\0\0\x99"};
    std::string expected = "P6\n64 64\n255\n";
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x)
            expected.append((x / 16 + y / 16) % 2 ? "\0\0\0" : colours[y / 32 * 2 + x / 32], 3);
    }
    EXPECT_TRUE(read_file(picture) == expected);
}

} // namespace
} // namespace d3dspv::test
