#include "refusal.h"

#include "common/escape.h"
#include "files.h"

#include <fmt/core.h>

namespace d3dspv::compiler {

Refusal::Refusal(const std::filesystem::path& file, const std::string& cause)
    : Refusal(fmt::format("{}: {}\n", shown(file), cause)) {}

std::string shown(const std::filesystem::path& file) {
    return escaped(to_text(file));
}

} // namespace d3dspv::compiler
