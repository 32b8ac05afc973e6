#include "shader-runner/compare.h"

#include "common/escape.h"
#include "shader-runner/print.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace d3dspv::runner {
namespace {

/// Whether an expected denormal may come out as zero. Halves must keep their denormals.
bool may_be_flushed(const Result& result, double value, uint32_t bytes) {
    const int kind = bytes == 4 ? std::fpclassify(static_cast<float>(value)) : std::fpclassify(value);
    return result.allows_flushing && bytes > 2 && kind == FP_SUBNORMAL;
}

bool agree(const Result& result, uint64_t expected_bits, uint64_t actual_bits, uint32_t bytes) {
    if (result.rule == Result::exact)
        return expected_bits == actual_bits;
    const double expected = to_real(expected_bits, bytes);
    const double actual = to_real(actual_bits, bytes);
    if (std::isnan(expected) || std::isnan(actual))
        return std::isnan(expected) && std::isnan(actual);
    if (std::max(std::abs(expected), std::abs(actual)) <= result.zero_tolerance || expected == actual)
        return true;
    if (actual == 0 && std::signbit(actual) == std::signbit(expected) && may_be_flushed(result, expected, bytes))
        return true;
    if (result.rule == Result::within_epsilon)
        return std::abs(expected - actual) < result.epsilon;
    return std::max(expected_bits, actual_bits) - std::min(expected_bits, actual_bits) <= result.ulps;
}

/// Describes the first few values that differ, one on each line.
std::string differences(const Result& result, const HostBuffer& expected, const HostBuffer& actual) {
    if (expected.elements.size() != actual.elements.size() || expected.size() != actual.size()) {
        return fmt::format("The sizes differ: expected {} x {} bytes, got {} x {}\n", expected.elements.size(),
                           expected.size(), actual.elements.size(), actual.size());
    }
    constexpr size_t max_shown = 8;
    const ValueFormat& format = actual.format();
    size_t count = 0;
    std::string lines;
    for (size_t element = 0; element < actual.elements.size(); ++element) {
        const Values wanted{&format, expected.elements[element].bytes};
        const Values& got = actual.elements[element];
        for (size_t i = 0; i < got.size(); ++i) {
            const size_t index = element * got.size() + i;
            if (agree(result, wanted[i], got[i], format.bytes) || result.ignored.contains(index) || ++count > max_shown)
                continue;
            lines += fmt::format("  value {} should be {} ({:#x}) but is {} ({:#x})\n", index,
                                 format_value(wanted[i], format), wanted[i], format_value(got[i], format), got[i]);
        }
    }
    return count == 0 ? "" : fmt::format("Values that differ: {}\n{}", count, lines);
}

std::string describe_rule(const Result& result) {
    switch (result.rule) {
    case Result::within_ulps: return fmt::format("BufferFloatULP\nULP: {}", result.ulps);
    case Result::within_epsilon: return fmt::format("BufferFloatEpsilon\nEpsilon: {:g}", result.epsilon);
    default: return "BufferExact";
    }
}

} // namespace

std::string mismatch(const Result& result, const HostBuffer& expected, const HostBuffer& actual) {
    const std::string lines = differences(result, expected, actual);
    if (lines.empty())
        return {};
    return fmt::format("Test failed: {}\nComparison Rule: {}\n{}Expected:\n{}Got:\n{}"
                       "Full Hex representation of Expected Buffer Values:\n{}"
                       "Full Hex representation of Actual Buffer Values:\n{}",
                       escaped(result.name), describe_rule(result), lines, to_yaml(expected), to_yaml(actual),
                       to_hex(expected), to_hex(actual));
}

} // namespace d3dspv::runner
