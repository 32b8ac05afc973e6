// Runs the test files of passes, tests/passes/PASS/NAME.vsir. doc/testing.md describes their format.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>

namespace d3dspv::test {

enum class Expectation { compare, bless };

/// Runs the pass that the file's folder names, and compares the result with the file's expected text. Blessing writes
/// the result into the file instead. A mistake in the file, or a pass that breaks the module, fails in either case.
testing::AssertionResult check_pass_file(const std::filesystem::path& file, Expectation expectation);

} // namespace d3dspv::test
