#include "support/settings.h"

#include <cstdlib>

namespace d3dspv::test {
namespace {

std::optional<std::string> unless_empty(const char* text) {
    return text && *text ? std::optional<std::string>(text) : std::nullopt;
}

} // namespace

std::optional<std::string> named_device() {
    return unless_empty(std::getenv("D3DSPV_TEST_DEVICE"));
}

std::optional<std::filesystem::path> bundle_folder() {
    return unless_empty(std::getenv("D3DSPV_TEST_BUNDLE"));
}

std::optional<std::filesystem::path> pinned_prefix() {
    return named_device() ? std::nullopt : unless_empty(D3DSPV_TEST_PREFIX);
}

} // namespace d3dspv::test
