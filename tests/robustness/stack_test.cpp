// A game's worker threads may have little stack. A test that needs more dies on the guard page.
#include "robustness/nesting.h"
#include "support/project_shaders.h"

#include <gtest/gtest.h>
#include <pthread.h>

namespace d3dspv::test {
namespace {

Translation translate_on_small_stack(const Source& source, const Options& options) {
    std::optional<Translation> translation;
    auto work = [&] { translation = translate_source(source, options); };
    const auto start = [](void* argument) -> void* {
        (*static_cast<decltype(work)*>(argument))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    EXPECT_EQ(pthread_attr_setstacksize(&attributes, 128 << 10), 0);
    if (pthread_create(&thread, &attributes, start, &work) == 0)
        pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return translation.value();
}

TEST(SmallStack, ServesEveryShader) {
    for (const Source& source : project_shaders()) {
        for (const std::string& entry : entry_names(source)) {
            const Options options{.entry_point = entry.empty() ? nullptr : entry.c_str()};
            EXPECT_EQ(translate_on_small_stack(source, options).result, translate_source(source, options).result)
                << source.name;
        }
    }
}

TEST(SmallStack, ServesTheDeepestNesting) {
    for (const Nesting& nesting : nestings()) {
        for (const auto type : {D3DSPV_OUTPUT_SPIRV, D3DSPV_OUTPUT_D3D_ASM, D3DSPV_OUTPUT_CFG_DOT}) {
            const Translation translation =
                translate_on_small_stack(nesting.shader(nesting.most), {.output_type = type});
            EXPECT_EQ(translation.result, D3DSPV_OK) << nesting.what << ": " << translation.messages;
        }
    }
}

TEST(SmallStack, ServesALongChainThatRegroupingLeavesUnused) {
    std::string code = "shader pixel interlocked structured major=6\nvarying v0 input f32x4\nvarying v1 output f32\n"
                       "entry:\n%n0 = f32x4 load_input [v0]\n%x = f32 extract [0] %n0\n";
    for (int i = 0; i < 10000; ++i)
        code += "%n" + std::to_string(i + 1) + " = f32x4 fneg %n" + std::to_string(i) + "\n";
    code += "%pair = f32x2 shuffle [0 1] %n0, %n10000\n%square = f32 dot %pair, %pair\n%sum = f32 fadd %square, %x\n"
            "store_output [v1 0] %sum\nreturn\n";
    const Translation translation = translate_on_small_stack({code, D3DSPV_SOURCE_TYPE_VSIR}, {});
    EXPECT_EQ(translation.result, D3DSPV_OK) << translation.messages;
}

} // namespace
} // namespace d3dspv::test
