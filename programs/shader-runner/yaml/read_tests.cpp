#include "shader-runner/yaml/readers.h"

namespace d3dspv::runner {
namespace {

Test read_test(const Node& node, const std::filesystem::path& file, size_t& total_bytes) {
    Map document(node);
    Test test{.file = file};
    document.get("Name", test.name);
    document.get("Run", test.is_run);
    document.find("Cases");
    read_shaders(document, test);
    read_options(document, test);
    read_buffers(document, test, total_bytes);
    read_scenes(document, test);
    read_views(document, test);
    read_work(document, test);
    read_rays(document, test);
    read_results(document, test);
    document.finish();
    return test;
}

} // namespace

std::vector<Test> read_tests(const std::filesystem::path& file) {
    std::vector<Test> tests;
    size_t total_bytes = 0;
    const auto add = [&](const Node& node) {
        Test test = read_test(node, file, total_bytes);
        for (const Test& earlier : tests) {
            if (earlier.name == test.name)
                node.fail("each test in a file needs a Name of its own");
        }
        tests.push_back(std::move(test));
    };
    for (const Node& document : Node::load(file)) {
        const std::vector<Node> cases = Map(document).list("Cases");
        if (cases.empty())
            add(document);
        for (const Node& item : cases) {
            if (const std::optional<Node> nested = Map(item).find("Cases"))
                nested->fail("a case cannot have cases");
            add(item.over(document));
        }
    }
    return tests;
}

} // namespace d3dspv::runner
