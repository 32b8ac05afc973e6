#include "console.h"

#include "system.h"

#include <fmt/core.h>

#include <cstdlib>
#include <mutex>
#include <string>

namespace d3dspv::compiler {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

std::mutex console_mutex;
/// The progress bar that is on the terminal's last line, or empty if there is none.
std::string progress_bar;

/// Colours each line up to the end of the file's name.
std::string highlighted(std::string_view lines, const char* colour) {
    std::string text;
    while (!lines.empty()) {
        const std::string_view line = lines.substr(0, std::min(lines.find('\n'), lines.size() - 1) + 1);
        const size_t name_end = line.find(": ") + 1;
        text += fmt::format("\x1b[1;{}m{}\x1b[0m{}", colour, line.substr(0, name_end), line.substr(name_end));
        lines.remove_prefix(line.size());
    }
    return text;
}

void redraw(const std::string& lines, std::string bar) {
    std::fputs(((progress_bar.empty() ? "" : erase_line) + lines + bar).c_str(), stderr);
    progress_bar = std::move(bar);
}

} // namespace

bool wants_colour(std::FILE* stream) {
    const char* no_colour = std::getenv("NO_COLOR");
    return (!no_colour || *no_colour == '\0') && takes_escapes(stream);
}

void report(Severity severity, std::string_view lines) {
    if (lines.empty())
        return;
    constexpr const char *red = "31", *yellow = "33";
    const std::scoped_lock lock(console_mutex);
    redraw(severity != Severity::note && wants_colour(stderr)
               ? highlighted(lines, severity == Severity::error ? red : yellow)
               : std::string(lines),
           progress_bar);
}

void show_progress(size_t done, size_t total) {
    static const bool is_shown = takes_escapes(stderr);
    if (!is_shown)
        return;
    constexpr size_t width = 30;
    std::string bar;
    if (done < total)
        bar = fmt::format("[{:<{}}] {}% of {} files", std::string(width * done / total, '#'), width, 100 * done / total,
                          total);
    const std::scoped_lock lock(console_mutex);
    if (bar != progress_bar)
        redraw("", bar);
}

} // namespace d3dspv::compiler
