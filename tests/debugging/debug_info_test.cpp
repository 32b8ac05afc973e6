// The names, the hash and the lines that a module has on request.
#include "api/objects.h"
#include "support/spirv.h"

#include <map>
#include <sstream>

namespace d3dspv::test {
namespace {

using testing::AllOf, testing::ContainsRegex, testing::HasSubstr, testing::IsEmpty, testing::Not;
using Parts = std::map<std::string, std::string>;

const Options with_names{.flags = D3DSPV_COMPILE_DEBUG_INFO};

Source assembly(const char* text) {
    return {text, D3DSPV_SOURCE_TYPE_D3D_ASM};
}

std::string text_of(const Source& source, const Options& options = with_names) {
    return disassemble(translate(source, options).words());
}

auto names(const std::string& name) {
    return ContainsRegex("OpName %[^ ]+ \"" + name + "\"");
}

Parts parts_of(const Source& source) {
    const d3dspv_source_info info = source.info();
    const auto container = make(d3dspv_container_parse, d3dspv_container_free, &info);
    uint32_t count = 0;
    const d3dspv_part* first = d3dspv_container_get_parts(container.get(), &count);
    Parts parts;
    for (const d3dspv_part& part : std::span(first, count))
        parts[{part.tag, 4}] = {static_cast<const char*>(part.data), part.size};
    return parts;
}

Source container_of(const Parts& parts) {
    std::vector<d3dspv_part> list;
    for (const auto& [tag, data] : parts)
        list.push_back({{tag[0], tag[1], tag[2], tag[3]}, data.data(), data.size()});
    return {bytes_of(make(d3dspv_container_write, d3dspv_blob_free, list.data(), static_cast<uint32_t>(list.size())))};
}

/// Returns a shader of model 5.1 whose reflection data gives t7 of space 2 this name.
Source with_named_buffer(const std::string& name) {
    const Source code = assembly("cs_5_1\ndcl_resource_raw T0[7:7], space=2\ndcl_uav_raw U0[1:1], space=4\n"
                                 "dcl_temps 1\ndcl_thread_group 1, 1, 1\nld_raw r0.x, l(0), T0[7].xxxx\n"
                                 "store_raw U0[1].x, l(0), r0.x\nret");
    const uint32_t words[] = {0, 0, 1, 20, 0x43530501, /* The resource: */ 60, 7, 0, 0, 0, 7, 1, 0, 2, 0};
    Parts parts = parts_of({translate(code, {.output_type = D3DSPV_OUTPUT_DXBC_TPF}).text()});
    parts["RDEF"] = std::string(reinterpret_cast<const char*>(words), sizeof words) + name;
    parts["RDEF"].resize(parts["RDEF"].size() / 4 * 4 + 4);
    return container_of(parts);
}

/// Returns the OpLine that applies to the first instruction with this opcode.
std::string line_of(const std::string& text, const std::string& opcode) {
    std::istringstream line(text.substr(text.rfind("OpLine", text.find(opcode))));
    std::string word, file, number;
    line >> word >> file >> number;
    const size_t name = text.find('"', text.find(file + " = OpString")) + 1;
    const std::string path = text.substr(name, text.find('"', name) - name);
    return path.substr(path.rfind('/') + 1) + ":" + number;
}

TEST(DebugInfo, IsWrittenOnlyOnRequest) {
    const Module module = translate(read_source("doc/examples/shade.dxil"));
    EXPECT_THAT(disassemble(module.words()), Not(ContainsRegex("OpName|OpString|OpSource|OpLine")));
    EXPECT_EQ(d3dspv_module_get_shader_hash(module.get()), 0U);
}

TEST(DebugInfo, HasTheHashOfTheBytecode) {
    const Source source = read_source("doc/examples/tint.dxil");
    uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : source.bytes)
        hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
    EXPECT_EQ(d3dspv_module_get_shader_hash(translate(source, with_names).get()), hash);
    std::ostringstream digits;
    digits << std::hex << hash;
    EXPECT_THAT(text_of(source), ContainsRegex("OpString \"0*" + digits.str() + ".dxil\""));
}

TEST(DebugInfo, NamesStrippedResourcesByTheirRegisters) {
    EXPECT_THAT(text_of(read_source("doc/examples/tint.dxil")),
                AllOf(names("main"), names("t0"), names("b0"), names("s0"), names("TEXCOORD0"), names("SV_Target0")));
}

TEST(DebugInfo, TakesTheNamesOfDxilFromEitherPartThatHasThem) {
    const Source source = read_source("doc/examples/shade.dxil");
    const auto has_all = AllOf(names("shade"), names("normals"), names("brightness"));
    EXPECT_THAT(text_of(source), has_all);
    Parts parts = parts_of(source);
    parts["STAT"] = parts.extract("ILDB").mapped();
    EXPECT_THAT(text_of(container_of(parts)), AllOf(has_all, Not(HasSubstr("OpLine"))));
}

TEST(DebugInfo, TakesTheNamesOfDxbcFromItsReflection) {
    EXPECT_THAT(text_of(with_named_buffer("weights")), AllOf(names("weights"), names("u1_space4")));
}

TEST(DebugInfo, EscapesAndShortensAHostileName) {
    const std::string text = text_of(with_named_buffer("\x1b\xff" + std::string(300000, 'a')));
    EXPECT_THAT(text, AllOf(HasSubstr("x1b"), Not(HasSubstr("\x1b")), Not(HasSubstr(std::string(300, 'a')))));
}

TEST(DebugInfo, NamesTheVariablesOfShaderModel3) {
    EXPECT_THAT(text_of(assembly("vs_3_0\ndcl_normal v2\ndcl_texcoord3 o1\nadd o1, v2, c0")),
                AllOf(names("NORMAL0"), names("TEXCOORD3"), names("float_constants")));
    EXPECT_THAT(text_of(assembly("ps_2_0\ndcl t1\ndcl_2d s2\ntexld r0, t1, s2\nmov oC0, r0")),
                AllOf(names("TEXCOORD1"), names("COLOR0"), names("t2"), names("s2")));
}

TEST(DebugInfo, MapsInstructionsToTheirFilesAndLines) {
    Options options = with_names;
    options.entry_point = "first";
    const std::string text = text_of(read_source("tests/debugging/lines.dxil"), options);
    EXPECT_THAT(text, AllOf(names("first"), names("numbers")));
    // The pass "lower" replaces the division and the store.
    EXPECT_EQ(line_of(text, "OpUDiv"), "lines.hlsl:8");
    EXPECT_EQ(line_of(text, "OpStore"), "lines.hlsl:9");
    EXPECT_EQ(line_of(text, "OpFMul"), "lines.hlsli:2");
    options.entry_point = "second";
    EXPECT_EQ(line_of(text_of(read_source("tests/debugging/lines.dxil"), options), "Sqrt"), "lines.hlsl:15");
}

TEST(DebugInfo, ThatIsDamagedOrForeignGivesOnlyAWarning) {
    Parts parts = parts_of(read_source("doc/examples/shade.dxil"));
    parts["ILDB"] = parts_of(read_source("tests/debugging/lines.dxil"))["ILDB"];
    EXPECT_THAT(try_translate(container_of(parts), with_names).messages,
                HasSubstr(": warning: the lines of the HLSL are left out: the ILDB part holds other code"));
    parts = parts_of(with_named_buffer("weights"));
    parts["RDEF"].resize(24);
    const Translation translation = try_translate(container_of(parts), with_names);
    EXPECT_EQ(translation.result, D3DSPV_OK);
    EXPECT_THAT(translation.messages, HasSubstr(": warning: the names of the resources are left out"));
    EXPECT_THAT(try_translate(container_of(parts)).messages, IsEmpty());
}

TEST(DebugInfo, WithAnyBitFlippedStillGivesAValidModule) {
    const Parts whole = parts_of(read_source("doc/examples/shade.dxil"));
    constexpr size_t step = 61;
    for (size_t bit = 0; bit < 8 * whole.at("ILDB").size(); bit += step) {
        Parts parts = whole;
        char& byte = parts["ILDB"][bit / 8];
        byte = static_cast<char>(byte ^ 1 << bit % 8);
        EXPECT_EQ(try_translate(container_of(parts), with_names).result, D3DSPV_OK) << bit;
    }
}

TEST(DebugInfo, OfAParsedShaderMustHaveBeenKept) {
    for (Source source : {read_source("doc/examples/shade.dxil"), assembly("ps_2_0\nmov oC0, c0")}) {
        const d3dspv_compile_info named = with_names.info(), plain = Options().info();
        EXPECT_THAT(failure_of(D3DSPV_ERROR_INVALID_ARGUMENT, d3dspv_shader_compile, d3dspv_module_free,
                               parse_shader(source).get(), &named),
                    HasSubstr("D3DSPV_SOURCE_KEEP_DEBUG_INFO"));
        const std::string with = translate(source, with_names).text(), without = translate(source).text();
        source.flags = D3DSPV_SOURCE_KEEP_DEBUG_INFO;
        const auto shader = parse_shader(source);
        const auto compiled = [&](const d3dspv_compile_info& info) {
            d3dspv_module* module = nullptr;
            d3dspv_shader_compile(shader.get(), &info, &module, nullptr);
            return Module(module).text();
        };
        EXPECT_TRUE(compiled(named) == with);
        EXPECT_TRUE(compiled(plain) == without);
    }
}

TEST(Label, BecomesASourceAndNeedsNoOtherDebugInfo) {
    const Source source = read_source("doc/examples/tint.dxil");
    d3dspv_label_info label{D3DSPV_STRUCTURE_TYPE_LABEL_INFO, nullptr, "sky"};
    EXPECT_THAT(text_of(source, {.next = &label}),
                AllOf(HasSubstr("OpString \"sky\""), HasSubstr("OpSource"), Not(HasSubstr("OpName"))));
    const std::string too_long(1025, 'a');
    label.label = too_long.c_str();
    EXPECT_EQ(try_translate(source, {.next = &label}).result, D3DSPV_ERROR_LIMIT);
    label.label = nullptr;
    EXPECT_EQ(try_translate(source, {.next = &label}).result, D3DSPV_ERROR_INVALID_ARGUMENT);
}

TEST(Offsets, AreListedInAFormThatAssemblesAgain) {
    const Options listed{.output_type = D3DSPV_OUTPUT_D3D_ASM, .flags = D3DSPV_COMPILE_LIST_OFFSETS};
    const Source legacy = assembly("ps_2_0\nmov r0, c0\nmov oC0, r0");
    // The version is one word, and the first instruction three.
    EXPECT_EQ(translate(legacy, listed).text(), "ps_2_0\n0x00000004: mov r0, c0\n0x00000010: mov oC0, r0\n");
    for (const Source& source : {legacy, read_source("tests/support/whole_target.asm")})
        EXPECT_TRUE(translate(assembly(translate(source, listed).text().c_str())).text() == translate(source).text());
    EXPECT_THAT(translate(read_source("doc/examples/shade.dxil"), listed).text(),
                ContainsRegex("\n0x[0-9a-f]{8}: [^\n]*; Rsqrt  ; shade.hlsl:7:"));
}

} // namespace
} // namespace d3dspv::test
