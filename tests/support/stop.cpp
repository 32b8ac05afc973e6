#include "support/stop.h"

#include "support/settings.h"

#include <gtest/gtest.h>

namespace d3dspv::test {
namespace {

/// GoogleTest takes this exception to mean that the result is already recorded.
[[noreturn]] void leave_test(const std::string& reason) {
    throw testing::AssertionException({testing::TestPartResult::kFatalFailure, __FILE__, __LINE__, reason.c_str()});
}

void record_skip(const std::string& reason) {
    GTEST_SKIP() << reason;
}

} // namespace

void fail_test(const std::string& reason) {
    ADD_FAILURE() << reason;
    leave_test(reason);
}

void skip_test(const std::string& reason) {
    if (pinned_prefix())
        fail_test("the pinned tools must serve every test, but " + reason);
    record_skip(reason);
    leave_test(reason);
}

} // namespace d3dspv::test
