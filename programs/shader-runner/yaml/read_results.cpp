#include "shader-runner/yaml/readers.h"

#include <algorithm>

namespace d3dspv::runner {
namespace {

constexpr Named<Result::Rule> rules[] = {{"BufferExact", Result::exact},
                                         {"BufferFloatULP", Result::within_ulps},
                                         {"BufferFloatEpsilon", Result::within_epsilon}};
/// The value says whether an expected denormal may come out as zero.
constexpr Named<bool> denormal_modes[] = {{"Any", true}, {"FTZ", false}, {"Preserve", false}};

/// The values of an array's elements are listed one after another.
void read_expected_values(const Node& list, const HostBuffer& actual, Result& result) {
    const std::vector<Node> items = list.items();
    const size_t length = actual.elements[0].size();
    if (items.size() != length * actual.elements.size()) {
        list.fail("the list has " + std::to_string(items.size()) + " values, but '" + actual.name + "' has " +
                  std::to_string(length * actual.elements.size()));
    }
    result.expected = {"Expected", std::vector(actual.elements.size(), Values{&actual.format()}), actual.channels,
                       actual.stride, actual.shape};
    for (size_t i = 0; i < items.size(); ++i) {
        const bool is_ignored = items[i].text() == "_";
        if (is_ignored)
            result.ignored.insert(i);
        result.expected.elements[i / length].push_back(is_ignored ? 0 : items[i].value(actual.format()));
    }
}

Result read_result(const Node& node, const Test& test) {
    Map map(node);
    Result result{.actual = find_buffer(map["Actual"], test)};
    const HostBuffer& actual = test.buffers[result.actual];
    result.name = actual.name;
    map.get("Result", result.name);
    if (const Node expected = map["Expected"]; expected.is_list())
        read_expected_values(expected, actual, result);
    else
        result.expected_buffer = find_buffer(expected, test);

    map.choose("Rule", result.rule, rules);
    if (result.rule != Result::exact && actual.format().kind != ValueFormat::real)
        node.fail("this rule is for buffers of floats");
    if (result.rule == Result::within_ulps)
        map["ULPT"].get(result.ulps);
    if (result.rule == Result::within_epsilon)
        map["Epsilon"].get(result.epsilon);
    map.get("ZeroTolerance", result.zero_tolerance);
    map.choose("DenormMode", result.allows_flushing, denormal_modes);
    map.finish();
    return result;
}

} // namespace

void read_results(Map& document, Test& test) {
    for (const Node& node : document.list("Results")) {
        if (!test.is_run)
            node.fail("a test that is not run has no results");
        test.results.push_back(read_result(node, test));
    }
    const std::optional<Node> faults = document.find("Faults");
    if (faults && (!test.is_run || std::ranges::count(test.targets, 0U, &Target::checks) != 0))
        faults->fail("a test has faults only if it is run, and each Target has Instrument");
    if (faults)
        faults->get(test.faults);
}

} // namespace d3dspv::runner
