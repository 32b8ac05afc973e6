// Makes a test case of each file in the folders of tests/passes, when the program starts.
#include "passes/pass_file.h"
#include "passes/pipeline.h"
#include "support/files.h"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace d3dspv::test {
namespace {

namespace fs = std::filesystem;

/// Returns everything in the folders, so that a file with a mistyped extension is not passed over.
std::set<fs::path> find_pass_files() {
    std::set<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(source_path("tests/passes"))) {
        if (entry.is_directory())
            files.insert(fs::directory_iterator(entry), fs::directory_iterator());
    }
    return files;
}

class PassFileTest : public testing::Test {
public:
    explicit PassFileTest(fs::path file) : file_(std::move(file)) {}

    void TestBody() override {
        ASSERT_EQ(file_.extension(), ".vsir");
        // `./dev bless` sets this variable.
        EXPECT_TRUE(check_pass_file(file_, std::getenv("D3DSPV_BLESS") ? Expectation::bless : Expectation::compare));
    }

private:
    fs::path file_;
};

/// GoogleTest's filters take a hyphen as "except".
std::string without_hyphens(std::string name) {
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
}

void register_pass_file(const fs::path& file) {
    testing::RegisterTest(without_hyphens(file.parent_path().filename()).c_str(), without_hyphens(file.stem()).c_str(),
                          nullptr, nullptr, file.c_str(), 1, [file] { return new PassFileTest(file); });
}

size_t register_pass_files() noexcept {
    const std::set<fs::path> files = find_pass_files();
    for (const fs::path& file : files)
        register_pass_file(file);
    return files.size();
}

[[maybe_unused]] const size_t pass_file_count = register_pass_files();

TEST(PassFolders, AreExactlyThePassesOfThePipeline) {
    std::set<std::string> folders;
    for (const fs::path& file : find_pass_files())
        folders.insert(file.parent_path().filename());
    std::set<std::string> names;
    for (uint32_t index = 0; const char* name = passes::pass_name(index); ++index)
        names.insert(name);
    // This pass does nothing. It only names the module that a reader gives.
    names.erase("read");
    for (const std::string& name : names)
        EXPECT_TRUE(folders.contains(name)) << "the pass " << name << " has no test file in tests/passes/" << name;
    for (const std::string& folder : folders)
        EXPECT_TRUE(names.contains(folder)) << "the folder tests/passes/" << folder << " is not named after a pass";
}

} // namespace
} // namespace d3dspv::test
