#include "vsir/scanner.h"

#include <algorithm>
#include <charconv>

namespace d3dspv::vsir {

Scanner::Scanner(std::string_view text) : rest_(text) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (rest_.starts_with(byte_order_mark))
        rest_.remove_prefix(byte_order_mark.size());
}

bool Scanner::next_line() {
    if (!token_.empty())
        expected("the end of the line");
    while (token_.empty() && !rest_.empty()) {
        line_ = rest_.substr(0, rest_.find_first_of("\r\n"));
        rest_.remove_prefix(line_.size());
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<size_t>(rest_.size(), 1));
        line_ = line_.substr(0, line_.find(';'));
        ++line_number_;
        take();
    }
    return !token_.empty();
}

std::string_view Scanner::take() {
    line_.remove_prefix(std::min(line_.size(), line_.find_first_not_of(" \t")));
    const std::string_view next = line_.substr(0, std::max<size_t>(1, line_.find_first_of(" \t,:=()[]")));
    line_.remove_prefix(next.size());
    return std::exchange(token_, next);
}

bool Scanner::accept(std::string_view token) {
    if (peek() != token)
        return false;
    take();
    return true;
}

void Scanner::expect(std::string_view token) {
    if (!accept(token))
        expected(formatted("\"{}\"", token));
}

void Scanner::expected(std::string_view what) const {
    constexpr size_t most_shown = 40;
    if (token_.empty())
        malformed("expected {}, but the line ends", what);
    malformed("expected {}, but found \"{}\"", what, printable(token_.substr(0, most_shown)));
}

std::optional<uint64_t> Scanner::to_number(std::string_view word) {
    const bool is_hexadecimal = word.starts_with("0x");
    word.remove_prefix(is_hexadecimal ? 2 : 0);
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value, is_hexadecimal ? 16 : 10);
    return error == std::errc{} && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

uint64_t Scanner::take_number(uint64_t most) {
    const std::optional<uint64_t> value = to_number(peek());
    if (!value || *value > most)
        expected(formatted("a number up to {}", most));
    take();
    return *value;
}

Type Scanner::take_type() {
    const size_t cross = peek().find('x');
    const auto scalar = find_word(names<Scalar>, peek().substr(0, cross));
    const uint64_t count = cross == std::string_view::npos ? 1 : to_number(peek().substr(cross + 1)).value_or(0);
    if (!scalar || *scalar == number(Scalar::none) || count < 1 ||
        count > (*scalar < number(Scalar::first_matrix) ? 4 : 1))
        expected("a type");
    take();
    return Type(static_cast<Scalar>(*scalar), static_cast<uint32_t>(count));
}

} // namespace d3dspv::vsir
