#include "bench/report.h"

#include <fmt/format.h>

#include <algorithm>

namespace d3dspv::bench {

/// Peers' names need no escaping: the command line allows only letters, digits and a few marks in them.
std::string chart_of(std::span<const Summary> summaries) {
    constexpr int width = 640;
    constexpr int row_height = 24;
    constexpr int bar_start = 170;
    constexpr int longest_bar = 410;
    double largest = 1;
    for (const Summary& summary : summaries) {
        for (const Standing& each : summary.standings)
            largest = std::max(largest, each.speed_up);
    }

    std::string rows;
    int y = row_height;
    for (const Summary& summary : summaries) {
        y += row_height / 2;
        rows += fmt::format("<text x='10' y='{}' font-weight='bold'>{}</text>\n", y + 13, name_of(summary.format));
        for (const Standing& each : summary.standings) {
            const double length = longest_bar * each.speed_up / largest;
            rows += fmt::format("<text x='{}' y='{}' text-anchor='end'>{}</text>", bar_start - 8, y + 13, each.name);
            rows += fmt::format("<rect x='{}' y='{}' width='{:.1f}' height='17' fill='{}'/>", bar_start, y, length,
                                &each == summary.standings.data() ? "#d9480f" : "#748ca3");
            rows +=
                fmt::format("<text x='{:.1f}' y='{}'>{:.1f}</text>\n", bar_start + length + 6, y + 13, each.speed_up);
            y += row_height;
        }
    }
    return fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' font-family='sans-serif' "
                       "font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n"
                       "<text x='10' y='20'>Time to translate the same shaders, with d3dspv's as 1</text>\n{}</svg>\n",
                       width, y + row_height / 2, rows);
}

} // namespace d3dspv::bench
