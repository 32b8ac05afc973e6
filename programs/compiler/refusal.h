#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace d3dspv::compiler {

/// The reason why an input gets no output. The text is whole lines, ready for standard error.
class Refusal : public std::runtime_error {
public:
    explicit Refusal(const std::string& lines) : std::runtime_error(lines) {}
    Refusal(const std::filesystem::path& file, const std::string& cause);
};

/// Returns a file's name for a message.
std::string shown(const std::filesystem::path& file);

} // namespace d3dspv::compiler
