// A name cannot end a line or drive a terminal, in any text that the library writes.
#include "fuzz/parts.h"
#include "robustness/inputs.h"
#include "support/project_shaders.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// As long as the semantic that it replaces.
const std::string hostile = "\x1b[2J\n\"\a\x9b";

testing::Matcher<std::string> is_harmless() {
    return AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("J\n")), Not(HasSubstr("\a")), Not(HasSubstr("\x9b")));
}

/// Replaces each string of the metadata, but for the names of its lists.
Source with_hostile_strings(const std::string& file) {
    constexpr uint64_t metadata_block = 15, string_code = 1;
    std::vector<fuzz::Part> parts = fuzz::read_parts(read_source(file).bytes);
    std::vector<fuzz::Record> records = fuzz::read_records(parts.back().data);
    uint64_t block = 0;
    for (fuzz::Record& record : records) {
        if (record[0] >= fuzz::block_start)
            block = record.back();
        if (block == metadata_block && record[0] == string_code) {
            for (const unsigned char letter : hostile)
                record.push_back(letter);
        }
    }
    parts.back().data = fuzz::write_records(parts.back().data, records);
    return {fuzz::write_parts(parts)};
}

TEST(HostileName, OfASemanticIsEscapedInAListingAndAbsentFromTheRest) {
    const Source plain = assembled(read_source("tests/support/whole_target.asm")).value();
    Source source = plain;
    source.bytes = fuzz::with_checksum(source.bytes.replace(source.bytes.find("TEXCOORD"), hostile.size(), hostile));
    const std::string listing = translate(source, {.output_type = D3DSPV_OUTPUT_D3D_ASM}).text();
    EXPECT_THAT(listing, AllOf(is_harmless(), HasSubstr("\\x1b\\x5b2J")));
    EXPECT_TRUE(assembled(assembly(listing)).value().bytes == source.bytes);
    for (const auto type : {D3DSPV_OUTPUT_SPIRV, D3DSPV_OUTPUT_VSIR, D3DSPV_OUTPUT_CFG_DOT})
        EXPECT_TRUE(translate(source, {.output_type = type}).text() == translate(plain, {.output_type = type}).text());
}

TEST(HostileName, OfAnEntryPointOrResourceIsEscapedInAListingAndInMessages) {
    const Source library = with_hostile_strings("tests/api/shaders/rays.dxil");
    EXPECT_THAT(translate(library, {.output_type = D3DSPV_OUTPUT_D3D_ASM}).text(),
                AllOf(is_harmless(), HasSubstr("[2J")));
    EXPECT_THAT(translate_source(library, {.entry_point = hostile.c_str()}).messages,
                AllOf(is_harmless(), HasSubstr("[2J")));
    const std::string entry = entry_names(library).at(0);
    ASSERT_THAT(entry, HasSubstr(hostile));
    EXPECT_THAT(translate(library, {.output_type = D3DSPV_OUTPUT_CFG_DOT, .entry_point = entry.c_str()}).text(),
                Not(HasSubstr("[2J")));
}

TEST(HostileName, InAssemblyIsEscapedInTheMessage) {
    for (const char* profile : {"ps_3_0\n", "ps_5_0\n"})
        EXPECT_THAT(translate_source(assembly(profile + ("\a" + hostile)), {}).messages,
                    AllOf(is_harmless(), HasSubstr("x07")));
}

TEST(HostileName, OfTheSourceKeepsItsLettersAndLosesItsControls) {
    const Source source{.name = "Gr\xc3\xbc\xc3\x9f\x1b[2J\n\xc2\x9b.dxil"};
    EXPECT_THAT(translate_source(source, {}).messages,
                testing::StartsWith("Gr\xc3\xbc\xc3\x9f\\x1b[2J\\x0a\\xc2\\x9b.dxil: "));
}

} // namespace
} // namespace d3dspv::test
