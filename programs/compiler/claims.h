#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

namespace d3dspv::compiler {

/// Keeps an output from replacing an input or an earlier output, however the two are spelt. Threads may share it.
class Claims {
public:
    /// Only a plain file that exists can be claimed. `owner` is such as "the input a.cso".
    void add(const std::filesystem::path& file, std::string owner);

    /// Refuses `input` if its output is claimed.
    void check(const std::filesystem::path& input, const std::filesystem::path& output) const;

private:
    struct Claim {
        std::filesystem::path file;
        std::string owner;
    };

    mutable std::mutex mutex_;
    std::multimap<std::string, Claim> claims_;
};

} // namespace d3dspv::compiler
