// The output depends on the input and the options alone.
#include "robustness/heap.h"
#include "robustness/inputs.h"
#include "support/programs.h"
#include "support/project_shaders.h"

#include <gtest/gtest.h>

#include <cfenv>
#include <clocale>
#include <locale>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace d3dspv::test {
namespace {

/// Numbers that are inexact, denormal, too large to multiply, or no numbers, where the library computes with them.
const std::vector<Source>& sources() {
    static const std::vector<Source> all = [] {
        std::vector<Source> list = one_of_each_format();
        list.push_back(assembly(R"(ps_5_0
            dcl_output o0.xyzw
            dcl_output o1.xyzw
            dcl_output o2.xyzw
            dcl_temps 1
            mad o0.xyzw, l(0.1, 0.7, 1e-40, 3e38), l(0x7f800001, 1, -0.3, 16777217.0), l(1.#INF00, 1234567.1, 0, 0)
            sincos r0.xyzw, null, l(0x7f800001, 1e-40, 0.1, 1e30)
            ftoi o1.xyzw, r0.xyzw
            dadd r0.xyzw, d(0.1l, 1e-310l), d(0.7l, 1e300l)
            dtof o2.xy, r0.xyzw
            ret)"));
        list.push_back(assembly(R"(ps_1_4
            def c0, 0.1, 1e-40, 0x7f800001, -3.7
            def c1, -1e-40, 3e38, 0.7, 1
            texld r0, t0
            mul r1, r0, c0
            mad_x2 r0, r1, c1, c0)"));
        for (const Source& source : list)
            translate(source);
        for (const Source& source : project_shaders()) {
            if (source.name.starts_with("tests/semantics/") || source.name.starts_with("tests/d3dbc/"))
                list.push_back(source);
        }
        return list;
    }();
    return all;
}

/// Every output and message for a source, and what its VSIR gives when it is read back.
std::string outputs_of(const Source& source) {
    std::string all;
    for (const auto type : {D3DSPV_OUTPUT_SPIRV, D3DSPV_OUTPUT_D3D_ASM, D3DSPV_OUTPUT_VSIR}) {
        const Translation translation = translate_source(source, {.output_type = type});
        const std::string output = translation.result == D3DSPV_OK ? translation.module.text() : "";
        all += translation.messages + output;
        if (type == D3DSPV_OUTPUT_VSIR && source.name == "shader" && !output.empty())
            all += runner::translate_source({output, D3DSPV_SOURCE_TYPE_VSIR}, {.output_type = type}).module.text();
    }
    return all;
}

class SameOutput : public testing::Test {
protected:
    static void SetUpTestSuite() {
        for (const Source& source : sources())
            expected.push_back(outputs_of(source));
    }

    static void expect_same(size_t index) {
        EXPECT_TRUE(outputs_of(sources()[index]) == expected[index]) << index << ": " << sources()[index].name;
    }

    static void expect_all_same() {
        for (size_t i = 0; i < sources().size(); ++i)
            expect_same(i);
    }

    static inline std::vector<std::string> expected;
};

TEST_F(SameOutput, InATurkishLocale) {
    // It has a decimal comma, and its I is not the capital of i.
    const ScratchFolder folder;
    const Exit made = run_program({{"localedef", "-i", "tr_TR", "-f", "ISO-8859-9", folder.path() / "tr_TR"}});
    ASSERT_EQ(made.status, 0) << made.errors;
    setenv("LOCPATH", folder.path().c_str(), 1);
    ASSERT_NE(std::setlocale(LC_ALL, "tr_TR"), nullptr);
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");

    struct Comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        std::string do_grouping() const override { return "\1"; }
    };
    std::locale::global({std::locale(), new Comma});
    expect_all_same();
    std::locale::global(std::locale::classic());
    unsetenv("LOCPATH");
}

TEST_F(SameOutput, InAnyRoundingMode) {
    for (const int mode : {FE_UPWARD, FE_DOWNWARD}) {
        ASSERT_EQ(std::fesetround(mode), 0);
        expect_all_same();
        EXPECT_EQ(std::fegetround(), mode);
    }
    std::fesetround(FE_TONEAREST);
}

#ifdef __SSE__
TEST_F(SameOutput, WithDenormalsFlushedAndTrapsOn) {
    constexpr unsigned flushes = 0x8040;
    const unsigned usual = _mm_getcsr();
    const unsigned strict = (usual | flushes) & ~(_MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW);
    _mm_setcsr(strict);
    expect_all_same();
    EXPECT_EQ(_mm_getcsr() & ~_MM_EXCEPT_MASK, strict & ~_MM_EXCEPT_MASK);
    _mm_setcsr(usual);
}
#endif

TEST_F(SameOutput, WhateverCameBeforeAndWhateverTheHeapHolds) {
    Heap heap{.filling = 0xa5};
    heap.watch([] {
        for (size_t i = sources().size(); i-- > 0;) {
            Source cut = sources()[i];
            cut.bytes.resize(cut.bytes.size() * 3 / 4);
            translate_source(cut, {});
            expect_same(i);
        }
    });
}

TEST(Alignment, OfTheInputDoesNotMatter) {
    for (const Source& source : one_of_each_format()) {
        const std::string expected = translate(source).text();
        for (size_t offset = 1; offset < 8; ++offset) {
            // The input ends with its allocation, so that a sanitizer sees any read past it.
            std::vector<char> shifted(offset + source.bytes.size());
            source.bytes.copy(&shifted[offset], source.bytes.size());
            d3dspv_source_info info = source.info();
            info.data = &shifted[offset];
            d3dspv_module* module = nullptr;
            ASSERT_EQ(d3dspv_translate(&info, nullptr, &module, nullptr), D3DSPV_OK);
            EXPECT_TRUE(Module(module).text() == expected) << source.name << " at " << offset;
        }
    }
}

} // namespace
} // namespace d3dspv::test
