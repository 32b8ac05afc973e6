#include "d3dasm/numbers.h"

#include "base/bytes.h"
#include "base/float_mode.h"

#include <array>
#include <charconv>
#include <cmath>
#include <type_traits>

namespace d3dspv::d3dasm {
namespace {

constexpr int32_t largest_decimal = 10000;
constexpr uint32_t sign_bit = 0x80000000;

/// How Microsoft's C runtime spells infinities and NaNs. The last stands for many NaNs, so it is read but never
/// printed.
struct Special {
    std::string_view text;
    uint32_t float_bits;
    uint64_t double_bits;

    template <typename Bits>
    Bits bits() const {
        return static_cast<Bits>(sizeof(Bits) == 4 ? float_bits : double_bits);
    }
};

constexpr std::array<Special, 5> specials = {{{"1.#INF00", 0x7f800000, 0x7ff0000000000000},
                                              {"-1.#INF00", 0xff800000, 0xfff0000000000000},
                                              {"1.#QNAN0", 0x7fc00000, 0x7ff8000000000000},
                                              {"-1.#IND00", 0xffc00000, 0xfff8000000000000},
                                              {"-1.#QNAN0", 0xffffffff, 0xffffffffffffffff}}};

template <typename Bits>
using Real = std::conditional_t<sizeof(Bits) == 4, float, double>;

template <typename Number, typename... Format>
std::optional<Number> read_whole(std::string_view text, Format... format) {
    Number value{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value, format...);
    return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

bool is_hex(std::string_view text) {
    return text.starts_with("0x") || text.starts_with("0X");
}

/// `suffixes` are the letters that may end a decimal number.
template <typename Bits>
std::optional<Bits> read_real(std::string_view text, std::string_view suffixes) {
    if (is_hex(text))
        return read_whole<Bits>(text.substr(2), 16);
    if (!text.empty() && suffixes.find(text.back()) != std::string_view::npos && !text.ends_with("inf") &&
        !text.ends_with("#INF"))
        text.remove_suffix(1);
    for (const Special& special : specials) {
        // Listings of shader models 1 to 3 omit the trailing zeros.
        if (text == special.text || text == special.text.substr(0, special.text.find('0')))
            return special.bits<Bits>();
    }
    const DefaultFloatMode mode;
    const auto value = read_whole<Real<Bits>>(text);
    return value ? std::optional(std::bit_cast<Bits>(*value)) : std::nullopt;
}

template <typename Number, typename... Precision>
std::string fixed_text(Number value, Precision... precision) {
    // This is large enough for the smallest and the largest double.
    std::array<char, 384> buffer{};
    char* const start = buffer.data();
    return {start, std::to_chars(start, start + buffer.size(), value, std::chars_format::fixed, precision...).ptr};
}

template <typename Bits>
std::string real_text(Bits bits, std::string_view suffix) {
    for (const Special& special : std::span(specials).first(specials.size() - 1)) {
        if (bits == special.bits<Bits>())
            return formatted("{}{}", special.text, suffix);
    }
    const DefaultFloatMode mode;
    const auto value = std::bit_cast<Real<Bits>>(bits);
    if (std::isnan(value))
        return formatted("{:#x}", bits);
    const std::string text = fixed_text(value, 6);
    return formatted("{}{}", read_real<Bits>(text, "") == bits ? text : fixed_text(value), suffix);
}

} // namespace

std::string hex_text(uint32_t bits) {
    return formatted("{:#010x}", bits);
}

std::string integer_text(uint32_t bits) {
    const auto value = static_cast<int32_t>(bits);
    return value >= -largest_decimal && value <= largest_decimal ? formatted("{}", value) : hex_text(bits);
}

std::string float_text(uint32_t bits) {
    return real_text(bits, "");
}

std::string double_text(uint64_t bits) {
    return real_text(bits, "l");
}

std::string untyped_text(uint32_t bits) {
    return is_normal_float(bits) || bits == sign_bit ? float_text(bits) : integer_text(bits);
}

std::optional<uint32_t> read_integer(std::string_view text) {
    const bool is_negative = text.starts_with('-');
    text.remove_prefix(is_negative ? 1 : 0);
    const auto magnitude = is_hex(text) ? read_whole<uint32_t>(text.substr(2), 16) : read_whole<uint32_t>(text);
    if (!magnitude || !is_negative)
        return magnitude;
    return *magnitude <= sign_bit ? std::optional(0 - *magnitude) : std::nullopt;
}

std::optional<uint32_t> read_float(std::string_view text) {
    return read_real<uint32_t>(text, "fF");
}

std::optional<uint64_t> read_double(std::string_view text) {
    return read_real<uint64_t>(text, "lL");
}

std::optional<uint32_t> read_untyped(std::string_view text) {
    // An integer that is too large is a mistake, and must not be read as a float.
    const bool is_integer = text.find_first_not_of("-0123456789") == std::string_view::npos ||
                            is_hex(text.substr(text.starts_with('-') ? 1 : 0));
    return is_integer ? read_integer(text) : read_float(text);
}

} // namespace d3dspv::d3dasm
