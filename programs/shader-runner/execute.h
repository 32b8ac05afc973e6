#pragma once

#include "shader-runner/test.h"
#include "shader-runner/vulkan/driver.h"

#include <functional>

namespace d3dspv::runner {

/// A test runs once for each form of its shaders on each of its targets.
struct Variant {
    size_t form, target;
    /// The test's name and what sets this run apart, joined by slashes. It may be empty.
    std::string name;
};

std::vector<Variant> variants_of(const Test& test);

struct Tools {
    /// The program and its first arguments, or nothing.
    std::vector<std::string> dxc;
    std::function<std::string(std::span<const uint32_t> words)> disassemble;
    /// If given, it sees each module before the driver does.
    std::function<void(const Module& module, const Options& options, const std::string& name)> inspect;
};

struct Outcome {
    /// As the run left them. Empty if the shaders were only translated.
    std::vector<HostBuffer> buffers;
    /// A report for each check that failed.
    std::vector<std::string> failures;
    size_t check_count = 0;
    /// The library's, unless the test expects them.
    std::string warnings;
};

/// Throws Failure or Unavailable if the test cannot be run to its end.
Outcome execute(Driver& driver, const Test& test, const Variant& variant, const Tools& tools);

} // namespace d3dspv::runner
