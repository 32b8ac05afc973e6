#include "refusal.h"

#include <fmt/core.h>

#include <cctype>

namespace d3dspv::compiler {

Refusal::Refusal(const std::filesystem::path& file, const std::string& cause)
    : Refusal(fmt::format("{}: {}\n", shown(file), cause)) {}

std::string shown(const std::filesystem::path& file) {
    std::string text;
    for (const char letter : file.string()) {
        const auto byte = static_cast<unsigned char>(letter);
        if (std::iscntrl(byte))
            text += fmt::format("\\x{:02x}", byte);
        else
            text += letter;
    }
    return text;
}

} // namespace d3dspv::compiler
