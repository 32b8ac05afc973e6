#pragma once

#include "shader-runner/test.h"
#include "shader-runner/vulkan/driver.h"

#include <functional>

namespace d3dspv::runner {

/// One run of a test. A test runs once for each form of its shaders (such as DXBC or DXIL) on each of its targets.
struct Variant {
    size_t form, target;
    /// The test's name and what distinguishes this run, joined by slashes. It may be empty.
    std::string name;
};

std::vector<Variant> variants_of(const Test& test);

struct Tools {
    /// The DXC program and its first arguments. This is empty if there is no DXC.
    std::vector<std::string> dxc;
    std::function<std::string(std::span<const uint32_t> words)> disassemble;
    /// If this is set, it is called with each module before the driver gets it.
    std::function<void(const Module& module, const Options& options, const std::string& name)> inspect;
};

struct Outcome {
    /// The buffers after the run. This is empty if the shaders were only translated.
    std::vector<HostBuffer> buffers;
    /// A report for each check that failed.
    std::vector<std::string> failures;
    size_t check_count = 0;
    /// The library's warnings, unless the test expects them.
    std::string warnings;
    /// A line for each fault that an instrumented shader has reported.
    std::vector<std::string> faults;
};

/// Throws Failure or Unavailable if the test cannot be run to its end.
Outcome execute(Driver& driver, const Test& test, const Variant& variant, const Tools& tools);

} // namespace d3dspv::runner
