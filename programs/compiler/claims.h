#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

namespace d3dspv::compiler {

/// Stops an output from overwriting an input or an earlier output, by whatever path. Threads may share it.
class Claims {
public:
    /// Protects a file, if it exists and is a regular file. `owner` is text such as "the input a.cso".
    void add(const std::filesystem::path& file, std::string owner);

    /// Refuses `input` if its output would overwrite a protected file.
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
