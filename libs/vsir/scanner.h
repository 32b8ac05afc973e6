#pragma once

#include "base/error.h"
#include "vsir/names.h"

namespace d3dspv::vsir {

/// Splits VSIR text into lines of tokens: words, and single marks of punctuation. A semicolon starts a comment.
class Scanner {
public:
    explicit Scanner(std::string_view text);

    /// Moves to the next line that has a token. It is an error if the current line has tokens left.
    bool next_line();
    uint32_t line_number() const { return line_number_; }

    /// Returns the next token, which is empty at the end of the line.
    std::string_view peek() const { return token_; }
    std::string_view take();
    bool accept(std::string_view token);
    void expect(std::string_view token);
    [[noreturn]] void expected(std::string_view what) const;

    /// Reads a decimal number, or a hexadecimal one after "0x".
    uint64_t take_number(uint64_t most);
    static std::optional<uint64_t> to_number(std::string_view word);
    Type take_type();

    template <typename Enum>
    std::optional<Enum> accept_name() {
        const auto index = find_word(names<Enum>, peek());
        if (!index)
            return std::nullopt;
        take();
        return static_cast<Enum>(*index);
    }

    template <typename Enum>
    Enum take_name() {
        if (const auto value = accept_name<Enum>())
            return *value;
        expected(formatted("one of: {}", names<Enum>));
    }

private:
    std::string_view rest_;
    std::string_view line_;
    std::string_view token_;
    uint32_t line_number_ = 0;
};

} // namespace d3dspv::vsir
