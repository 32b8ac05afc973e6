// The instructions that are expected here are those of DXC's own listings, apart from what ours leave out.
#include "support/files.h"
#include "support/translate.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Source shader(const std::string& name) {
    return {read_file(source_path("tests/d3dasm/shaders/" + name + ".dxil"))};
}

void expect_in_listing(const std::string& name, const std::vector<std::string>& pieces) {
    const std::string listing = translate(shader(name), {.output_type = D3DSPV_OUTPUT_D3D_ASM}).text();
    for (const std::string& piece : pieces)
        EXPECT_THAT(listing, HasSubstr(piece));
}

TEST(DxilListing, HasResourcesTypesVariablesAndMetadata) {
    expect_in_listing("flow",
                      {
                          "; cs_6_0\n",
                          "texture2d     0       t3          0 unbounded\n",
                          "structured_buffer     0       u2          1         1\n",
                          "\n%dx.types.Handle = type { i8* }\n",
                          "\n%\"class.RWStructuredBuffer<unsigned int>\" = type { i32 }\n",
                          "\n@\"\\x01?counters@@3PAIA\" = addrspace(3) global [4 x i32]\n",
                          "\n@weights = constant [3 x float] [float 0.250000, float 0.33333334, float 2.000000]\n",
                          "\ndeclare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)\n",
                          "\n!dx.shaderModel = !{!9}\n",
                          "\n!9 = !{!\"cs\", i32 6, i32 0}\n",
                      });
}

TEST(DxilListing, NumbersBlocksAndLaterValues) {
    expect_in_listing("flow", {R"(
6:
  %7 = phi i32 [ %11, %6 ], [ 0, %5 ]
  %8 = phi i32 [ %12, %6 ], [ 0, %5 ]
  %9 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 %8, i32 0)  ; BufferLoad
  %10 = extractvalue %dx.types.ResRet.i32 %9, 0
  %11 = add i32 %10, %7
  %12 = add nuw i32 %8, 1
  %13 = icmp eq i32 %12, %2
  br i1 %13, label %14, label %6, !llvm.loop !)",
                               R"(
  switch i32 %16, label %23 [
    i32 1, label %17
    i32 7, label %20
  ], !dx.controlflow.hints !)"});
}

TEST(DxilListing, FollowsTheTypesOfPointers) {
    expect_in_listing(
        "flow", {
                    "%3 = alloca [2 x float]\n",
                    "%19 = atomicrmw umax i32 addrspace(3)* %18, i32 1\n",
                    "%21 = cmpxchg i32 addrspace(3)* getelementptr inbounds ([4 x i32], [4 x i32] addrspace(3)* @",
                    "%22 = extractvalue { i32, i1 } %21, 0\n",
                    "%27 = getelementptr inbounds [2 x float], [2 x float]* %3, i32 0, i32 0\n",
                    "store float %31, float* %27",
                    "%36 = load float, float* %35",
                    "%38 = fcmp fast olt float %37, 1.000000\n",
                    "%40 = select i1 %38, i32 %26, i32 %39\n",
                });
}

TEST(DxilListing, CoversAHullShader) {
    expect_in_listing("hull", {
                                  "; Patch Constant signature:\n",
                                  "; SV_TessFactor            1      w        1  LINEDET   float      w\n",
                                  "(i32 106, i32 0, i32 1, i8 0, float 2.000000)  ; StorePatchConstant\n  ret "
                                  "void\n}\n\ndefine void @main() {\n",
                              });
}

TEST(DxilListing, CoversALibrary) {
    expect_in_listing("library", {R"((<2 x float> %0, double %1) {
  %3 = extractelement <2 x float> %0, i32 1
  %4 = fadd fast double %1, 0.500000l
  %5 = fptrunc double %4 to float
  %6 = insertelement <2 x float> undef, float %3, i64 0
  %7 = insertelement <2 x float> %6, float %5, i64 1
  ret <2 x float> %7
})"});
}

TEST(DxilListing, OfDamagedBitcodeIsRefusedOrPlainText) {
    Source source = shader("flow");
    source.flags = D3DSPV_SOURCE_IGNORE_CHECKSUM;
    const auto is_plain = [](char letter) { return letter == '\n' || (letter >= ' ' && letter <= '~'); };
    uint32_t refused = 0;
    for (size_t byte = source.bytes.find("BC\xc0\xde"); byte < source.bytes.size(); ++byte) {
        Source damaged = source;
        damaged.bytes[byte] = static_cast<char>(damaged.bytes[byte] ^ 1 << byte % 8);
        const Translation translation = try_translate(damaged, {.output_type = D3DSPV_OUTPUT_D3D_ASM});
        if (translation.result == D3DSPV_OK) {
            const std::string listing = translation.module.text();
            ASSERT_TRUE(std::all_of(listing.begin(), listing.end(), is_plain)) << listing;
        } else {
            ASSERT_THAT(translation.messages, StartsWith("shader: part DXIL at byte "));
            ++refused;
        }
    }
    EXPECT_GT(refused, 100U);
}

} // namespace
} // namespace d3dspv::test
