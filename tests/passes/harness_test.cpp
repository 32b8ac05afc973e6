// Checks that the harness of the test files can fail, and that blessing changes only the expected text.
#include "passes/pass_file.h"
#include "support/files.h"
#include "support/programs.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using testing::HasSubstr;

class Harness : public testing::Test {
protected:
    void write(const std::string& text, const std::string& pass = "apply-overrides") {
        std::filesystem::create_directory(folder_.path() / pass);
        file_ = folder_.path() / pass / "case.vsir";
        write_file(file_, text);
    }

    testing::AssertionResult check(Expectation expectation = Expectation::compare) const {
        return check_pass_file(file_, expectation);
    }

    std::string text() const { return read_file(file_); }

    /// Returns the message for a mistake that blessing must not hide.
    std::string mistake_in(const std::string& input, const std::string& pass = "apply-overrides") {
        write(input, pass);
        const testing::AssertionResult result = check(Expectation::bless);
        EXPECT_FALSE(result) << input;
        EXPECT_EQ(text(), input);
        return result.message();
    }

private:
    ScratchFolder folder_;
    std::filesystem::path file_;
};

constexpr const char* flushing_input = "; A test.\n;! compile denormals=flushed\nshader vertex\nstart:\n return\n";
constexpr const char* flushing_result =
    ";! expect\nshader vertex read unstructured denormals=flushed\nb0:\n    return\n";

TEST_F(Harness, FailsOnAWrongExpectationUntilItIsBlessed) {
    const std::string right = std::string(flushing_input) + flushing_result;
    for (const std::string& wrong :
         {std::string(flushing_input), std::string(flushing_input) + ";! expect\nunchanged\n", right + "    return\n",
          right.substr(0, right.size() - 2)}) {
        write(wrong);
        EXPECT_FALSE(check()) << wrong;
        EXPECT_THAT(check().message(), HasSubstr("denormals=flushed"));
        EXPECT_EQ(text(), wrong);
        EXPECT_TRUE(check(Expectation::bless));
        EXPECT_EQ(text(), right);
        EXPECT_TRUE(check());
    }
}

TEST_F(Harness, FailsWhenAnExpectedRefusalDoesNotHappen) {
    write("; A test.\nshader vertex\na:\n return\n;! expect\nrefused as unsupported: it\n", "vendor-intrinsics");
    EXPECT_THAT(check().message(), HasSubstr("but the pass gives:\nunchanged"));
}

TEST_F(Harness, NamesAMistakeInTheOptions) {
    const auto mistake = [&](const std::string& option) {
        return mistake_in("; A test.\n;! " + option + "\nshader vertex\na:\n return\n");
    };
    EXPECT_THAT(mistake("targets version=1.0"), HasSubstr("line 2: expected an option, but found \"targets\""));
    EXPECT_THAT(mistake("target release=1.0"), HasSubstr("a field of this option, but found \"release\""));
    EXPECT_THAT(mistake("target version=2.0"), HasSubstr("one of: 1.0 1.1"));
    EXPECT_THAT(mistake("features shaderFloat7"), HasSubstr("the name of a feature"));
    EXPECT_THAT(mistake("parameter ClipPlane8"), HasSubstr("the name of a parameter"));
    EXPECT_THAT(mistake("parameter FogColour value=(1, 2, 3, 4, 5)"), HasSubstr("at most 4 numbers"));
    EXPECT_THAT(mistake("mapping offsets=(set=1"), HasSubstr("a field of this option"));
    EXPECT_THAT(mistake("capture output=0.xz"), HasSubstr("a register and its components"));
}

TEST_F(Harness, NamesAMistakeInTheModuleOrItsFolder) {
    const std::string empty = "shader vertex\na:\n return\n";
    EXPECT_THAT(mistake_in(empty), HasSubstr("must start with a comment"));
    EXPECT_THAT(mistake_in("; A test.\n" + empty, "polish"), HasSubstr("\"polish\" is not named after a pass"));
    EXPECT_THAT(mistake_in("; A test.\n" + empty, "lower"), HasSubstr("at the level bound"));
    EXPECT_THAT(mistake_in("; A test.\nshader vertex\na:\n %x = u32 iadd 1\n return\n"), HasSubstr("too few operands"));
}

} // namespace
} // namespace d3dspv::test
