// The layout of tokens, for the decoder and the encoder.
#pragma once

#include "base/bytes.h"

namespace d3dspv::d3dbc::tokens {

struct Field {
    unsigned first;
    unsigned count;

    constexpr uint32_t of(uint32_t token) const { return bit_field(token, first, count); }
    constexpr uint32_t with(uint32_t value) const { return bit_field(value, 0, count) << first; }
};

inline constexpr uint32_t comment = 0xfffe;
inline constexpr uint32_t end = 0xffff;
inline constexpr Field comment_length{16, 15};

inline constexpr Field opcode{0, 16}, comparison{16, 3}, length{24, 4}, predicated{28, 1}, coissued{30, 1};

/// This bit is set in every operand token and declaration token.
inline constexpr uint32_t marker = 0x80000000;
inline constexpr Field register_number{0, 11}, type_high{11, 2}, relative{13, 1}, type_low{28, 3};
inline constexpr Field mask{16, 4}, result_flags{20, 3}, shift{24, 4};
inline constexpr Field swizzle{16, 8}, modifier{24, 4};
inline constexpr Field usage{0, 4}, usage_index{16, 4}, texture_type{27, 4};

/// Float constants whose numbers do not fit the number field use three more register types, starting with this one.
inline constexpr uint32_t second_constant_type = 11;
inline constexpr uint32_t constants_per_type = 2048;

} // namespace d3dspv::d3dbc::tokens
