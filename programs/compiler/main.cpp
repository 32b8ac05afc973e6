// d3dspv-compiler. doc/compiler.md describes it.
#include "batch.h"
#include "command_line.h"
#include "refusal.h"
#include "system.h"

namespace d3dspv::compiler {

int run(int count, const char* const* arguments) try {
    const std::variant<Options, ExitStatus> request = parse_command_line(count, arguments);
    if (const ExitStatus* status = std::get_if<ExitStatus>(&request))
        return static_cast<int>(*status);
    return static_cast<int>(translate_all(std::get<Options>(request)) ? ExitStatus::done : ExitStatus::refused);
} catch (const Refusal& refusal) {
    std::fputs(refusal.what(), stderr);
    return static_cast<int>(ExitStatus::refused);
} catch (const std::exception& error) {
    std::fprintf(stderr, "d3dspv-compiler: %s\n", error.what());
    return static_cast<int>(ExitStatus::refused);
}

} // namespace d3dspv::compiler
