#include "claims.h"

#include "files.h"
#include "refusal.h"

#include <fmt/core.h>

namespace d3dspv::compiler {
namespace {

/// Returns a key that is equal for all paths to one regular file, and empty for anything else.
std::string claim_key(const std::filesystem::path& file) {
    std::error_code not_a_file;
    if (file == standard_stream || !std::filesystem::is_regular_file(file, not_a_file))
        return "";
    return folded(std::filesystem::canonical(file, not_a_file));
}

} // namespace

void Claims::add(const std::filesystem::path& file, std::string owner) {
    if (std::string key = claim_key(file); !key.empty()) {
        const std::scoped_lock lock(mutex_);
        claims_.emplace(std::move(key), Claim{file, std::move(owner)});
    }
}

void Claims::check(const std::filesystem::path& input, const std::filesystem::path& output) const {
    const std::string key = claim_key(output);
    const std::scoped_lock lock(mutex_);
    for (auto [claim, end] = claims_.equal_range(key); claim != end; ++claim) {
        // Only the file system knows whether case matters.
        if (std::error_code is_gone; std::filesystem::equivalent(claim->second.file, output, is_gone))
            throw Refusal(input, fmt::format("writing {} would replace {}; give it another output with -o",
                                             shown(output), claim->second.owner));
    }
}

} // namespace d3dspv::compiler
