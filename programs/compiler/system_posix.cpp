#include "system.h"

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string_view>

namespace d3dspv::compiler {

std::FILE* open_stream(const std::filesystem::path& path, Access access) {
    return std::fopen(path.c_str(), access == Access::read ? "rb" : access == Access::write ? "wb" : "wbx");
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream));
}

bool takes_escapes(std::FILE* stream) {
    const char* kind = std::getenv("TERM");
    return is_terminal(stream) && (!kind || kind != std::string_view("dumb"));
}

bool has_piped_input() {
    struct stat status {};
    return fstat(STDIN_FILENO, &status) == 0 && !S_ISCHR(status.st_mode);
}

} // namespace d3dspv::compiler

int main(int count, char** arguments) {
    // Without these signals, a closed pipe or a file past the size limit is an error that can be reported and cleaned
    // up.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return d3dspv::compiler::run(count, arguments);
}
