// Names from a shader, and those of files, stay text.
#include "cli/compiler.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace d3dspv::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Replaces a name by another as long, at any bit, since bitcode aligns nothing. The checksum is then wrong.
std::string with_name_replaced(std::string bytes, std::string_view from, std::string_view to) {
    const auto bit = [](std::string_view text, size_t index) { return text[index / 8] >> index % 8 & 1; };
    const size_t length = 8 * from.size();
    for (size_t start = 0; start + length <= 8 * bytes.size(); ++start) {
        size_t same = 0;
        while (same < length && bit(bytes, start + same) == bit(from, same))
            ++same;
        for (size_t i = 0; same == length && i < length; ++i) {
            char& byte = bytes[(start + i) / 8];
            byte = static_cast<char>(byte ^ (bit(from, i) ^ bit(to, i)) << (start + i) % 8);
        }
    }
    return bytes;
}

TEST_F(Compiler, KeepsControlCharactersInAFilesNameOutOfMessages) {
    EXPECT_THAT(failure_of(1, {"a\nb\x1b\u009bé"}), StartsWith("a\\x0ab\\x1b\\xc2\\x9bé: "));
    EXPECT_THAT(failure_of(2, {"tint.dxil", "--\x1b[2J"}), HasSubstr("--\\x1b[2J"));
}

TEST_F(Compiler, TakesAFileWhoseNameIsNotUtf8) {
    write("caf\xe9.cso", read("tint.dxil"));
    output_of({"caf\xe9.cso", "--output-dir", "out"});
    EXPECT_EQ(read("out/caf\xe9.spv"), translated("tint.dxil"));
}

TEST_F(Compiler, AnEntryPointsNameCannotLeaveTheFolderOrDriveTheTerminal) {
    const std::string name = "/../\x1b\"\n/";
    write("rays.dxil", with_name_replaced(read_source("tests/api/shaders/rays.dxil").bytes, "generate", name));
    run({"rays.dxil", "--ignore-checksum", "--output-dir", "out"});
    EXPECT_THAT(files(), ElementsAre("flow.dxil", "out", "out/rays.________.spv", "out/rays.escape.spv",
                                     "out/rays.shade.spv", "rays.dxil", "tint.dxil"));

    const auto is_escaped = AllOf(HasSubstr(R"(/../\x1b"\x0a/)"), Not(HasSubstr("\x1b")));
    EXPECT_THAT(failure_of(1, {"rays.dxil", "--ignore-checksum"}), is_escaped);
    EXPECT_THAT(output_of({"rays.dxil", "--ignore-checksum", "--info"}), is_escaped);
    const auto facts = nlohmann::json::parse(output_of({"rays.dxil", "--ignore-checksum", "-b", "reflection"}));
    EXPECT_TRUE(std::ranges::any_of(facts["entry_points"], [&](const auto& entry) { return entry["name"] == name; }));
}

TEST_F(Compiler, ASemanticCannotBreakJsonOrDriveTheTerminal) {
    const Source assembly = read_source("tests/behaviour/shaders/tint.asm");
    write("odd.dxbc", with_name_replaced(translate(assembly, {.output_type = D3DSPV_OUTPUT_DXBC_TPF}).text(),
                                         "TEXCOORD", "\"\\\x1b[2J\n\xff"));
    const auto facts = nlohmann::json::parse(output_of({"odd.dxbc", "--ignore-checksum", "-b", "reflection"}));
    EXPECT_EQ(facts["inputs"].back()["semantic"], "\"\\\x1b[2J\n\ufffd");
    for (const char* format : {"info", "d3d-asm"})
        EXPECT_THAT(output_of({"odd.dxbc", "--ignore-checksum", "-b", format}),
                    AllOf(HasSubstr("2J\\x0a"), Not(HasSubstr("\x1b"))));
}

} // namespace
} // namespace d3dspv::test
