// Integers of every width. The definitions follow sections 22.11 and 22.12 of the Direct3D 11.3 functional spec.
#include "behaviour/definitions.h"
#include "behaviour/operations.h"

#include <algorithm>
#include <limits>

namespace d3dspv::test {
namespace {

using u16 = uint16_t;
using i16 = int16_t;
using u32 = uint32_t;
using i32 = int32_t;
using u64 = uint64_t;
using i64 = int64_t;

constexpr u32 no_bit = 0xffffffff;

const Words edges{0,          1,          2,          7,          31,         32,         33,
                  0x10000000, 0x12345678, 0x7fffffff, 0x80000000, 0xf0000000, 0xfffffff9, 0xffffffff};

template <typename Unsigned>
u32 lowest_bit(Unsigned value) {
    return value ? std::countr_zero(value) : no_bit;
}

template <typename Unsigned>
u32 highest_bit(Unsigned value) {
    return static_cast<u32>(std::bit_width(value)) - 1;
}

/// The bits that differ from the sign.
template <typename Signed>
auto magnitude_bits(Signed value) {
    return static_cast<std::make_unsigned_t<Signed>>(value < 0 ? ~value : value);
}

template <typename Unsigned>
Unsigned reversed(Unsigned value) {
    Unsigned result = 0;
    for (int i = 0; i < std::numeric_limits<Unsigned>::digits; ++i)
        result = static_cast<Unsigned>(result << 1 | (value >> i & 1));
    return result;
}

/// Division by zero and overflow are undefined.
template <typename Integer>
bool can_divide(Integer a, Integer b) {
    return b != 0 && !(std::is_signed_v<Integer> && a == std::numeric_limits<Integer>::min() && b == Integer(-1));
}

template <typename Integer>
Expected quotient(Integer a, Integer b) {
    return can_divide(a, b) ? Expected(static_cast<Integer>(a / b)) : std::nullopt;
}

template <typename Integer>
Expected remainder(Integer a, Integer b) {
    return can_divide(a, b) ? Expected(static_cast<Integer>(a % b)) : std::nullopt;
}

/// Undefined if the sum overflows.
Expected masked_sum_of_differences(u32 reference, u32 source, u32 accumulator) {
    u64 sum = accumulator;
    for (; reference; reference >>= 8, source >>= 8) {
        if (reference & 0xff)
            sum += std::abs(static_cast<int>(reference & 0xff) - static_cast<int>(source & 0xff));
    }
    return only_if(sum <= 0xffffffff, static_cast<u32>(sum));
}

using Integers = BothFormats;
RUN_IN_BOTH_FORMATS(Integers);

TEST_P(Integers, ArithmeticLogicAndComparisons) {
    const std::vector<Operation> operations{
        {"add", [](u32 a, u32 b) { return a + b; }},
        {"subtract", [](u32 a, u32 b) { return a - b; }},
        {"multiply", [](u32 a, u32 b) { return a * b; }},
        {"signed mad", [](u32 a, u32 b, u32 c) { return a * b + c; }},
        {"unsigned mad", [](u32 a, u32 b, u32 c) { return c * b + a; }},
        {"negate", [](u32 a) { return 0 - a; }},
        {"divide", quotient<u32>},
        {"remainder", remainder<u32>},
        {"and", [](u32 a, u32 b) { return a & b; }},
        {"or", [](u32 a, u32 b) { return a | b; }},
        {"xor", [](u32 a, u32 b) { return a ^ b; }},
        {"not", [](u32 a) { return ~a; }},
        {"shift left", [](u32 a, u32 b) { return a << (b & 31); }},
        {"shift right", [](u32 a, u32 b) { return a >> (b & 31); }},
        {"signed shift right", [](i32 a, u32 b) { return a >> (b & 31); }},
        {"select", [](u32 a, u32 b, u32 c) { return a ? b : c; }},
        {"signed min", [](i32 a, i32 b) { return std::min(a, b); }},
        {"signed max", [](i32 a, i32 b) { return std::max(a, b); }},
        {"unsigned min", [](u32 a, u32 b) { return std::min(a, b); }},
        {"unsigned max", [](u32 a, u32 b) { return std::max(a, b); }},
        {"signed <", [](i32 a, i32 b) { return a < b; }},
        {"signed >=", [](i32 a, i32 b) { return a >= b; }},
        {"unsigned <", [](u32 a, u32 b) { return a < b; }},
        {"unsigned >=", [](u32 a, u32 b) { return a >= b; }},
        {"==", [](u32 a, u32 b) { return a == b; }},
        {"!=", [](u32 a, u32 b) { return a != b; }},
        {"countbits", [](u32 a) { return std::popcount(a); }},
        {"reversebits", reversed<u32>},
        {"firstbitlow", lowest_bit<u32>},
        {"firstbithigh", highest_bit<u32>},
        {"signed firstbithigh", [](i32 a) { return highest_bit(magnitude_bits(a)); }},
        {"msad", masked_sum_of_differences},
    };
    check_operations(load("integer"), edges, 3, operations);
}

TEST(DxbcIntegers, TwoResultsAndConstantOperands) {
    const std::vector<Operation> operations{
        {"udiv quotient", [](u32 a, u32 b) { return b ? a / b : ~0U; }},
        {"udiv remainder", [](u32 a, u32 b) { return b ? a % b : ~0U; }},
        {"imul high", [](i32 a, i32 b) { return static_cast<u32>(i64{a} * b >> 32); }},
        {"imul low", [](u32 a, u32 b) { return a * b; }},
        {"umul high", [](u32 a, u32 b) { return static_cast<u32>(u64{a} * b >> 32); }},
        {"umul low", [](u32 a, u32 b) { return a * b; }},
        {"uaddc sum", [](u32 a, u32 b) { return a + b; }},
        {"uaddc carry", [](u32 a, u32 b) { return u32{a + b < a}; }},
        {"usubb difference", [](u32 a, u32 b) { return a - b; }},
        {"usubb borrow", [](u32 a, u32 b) { return u32{a < b}; }},
        {"swapc first", [](u32 a, u32 b, u32 c) { return c ? b : a; }},
        {"swapc second", [](u32 a, u32 b, u32 c) { return c ? a : b; }},
        {"udiv by a constant 0", [] { return ~0U; }},
        {"udiv remainder by a constant 7", [](u32 a) { return a % 7; }},
        {"ishl by a constant 33", [](u32 a) { return a << 1; }},
        {"ushr by a constant 32", [](u32 a) { return a; }},
        {"firstbit_hi", [](u32 a) { return a ? std::countl_zero(a) : no_bit; }},
        {"firstbit_shi", [](i32 a) { return magnitude_bits(a) ? std::countl_zero(magnitude_bits(a)) : no_bit; }},
        {"if_nz", [](u32 a) { return a ? 1 : 2; }},
        {"a mask used as a number", [](i32 a, i32 b, u32 c) { return c - u32{a < b}; }},
        {"ushr of constants", [] { return 0x40000000; }},
        {"ishr of constants", [] { return 0xc0000000; }},
        {"imul of constants, high", [] { return -1; }},
        {"udiv of constants by 0", [] { return ~0U; }},
    };
    check_operations(load("integer_pairs", Format::dxbc), edges, 3, operations);
}

TEST(DxbcIntegers, BitFields) {
    const std::vector<Operation> operations{
        {"ubfe x", extract<u32>},
        {"ubfe y", [](u32 a, u32 b, u32, u32 d) { return extract(b, a, d); }},
        {"ibfe z", extract<i32>},
        {"ibfe w", [](u32 a, u32 b, u32, i32 d) { return extract(b, a, d); }},
        {"bfi x", insert},
        {"bfi y", [](u32 a, u32 b, u32 c, u32 d) { return insert(b, a, d, c); }},
        {"ubfe past bit 31", [](u32 a) { return a >> 28; }},
        {"ubfe of 32 bits", [] { return 0; }},
        {"ibfe past bit 31", [](i32 a) { return a >> 28; }},
        {"ibfe of a byte", [](i32 a) { return extract(8, 20, a); }},
        {"bfi past bit 31", [](u32 a, u32 b) { return insert(8, 28, a, b); }},
        {"bfi at offset 36", [](u32 a, u32 b) { return insert(4, 4, a, b); }},
    };
    check_operations(load("bit_fields", Format::dxbc), {0, 1, 8, 24, 28, 31, 32, 0x9abcdef4, 0xffffffff}, 4,
                     operations);
}

TEST(DxilIntegers, SignedDivisionAndBooleans) {
    const std::vector<Operation> operations{
        {"divide", quotient<i32>},
        {"remainder", remainder<i32>},
        {"divide by a constant", [](i32 a) { return a / -3; }},
        {"remainder by a constant", [](i32 a) { return a % 3; }},
        {"abs", [](i32 a) { return a < 0 ? 0 - static_cast<u32>(a) : static_cast<u32>(a); }},
        {"signed >", [](i32 a, i32 b) { return a > b; }},
        {"unsigned <=", [](u32 a, u32 b) { return a <= b; }},
        {"bool to integer", [](u32 a, u32 b) { return u32{a > b}; }},
        {"bool to float", [](i32 a, i32 b) { return a <= b ? 1.0F : 0.0F; }},
        {"bool and", [](u32 a, u32 b, u32 c) { return a < b && b < c; }},
        {"bool or", [](u32 a, u32 b, u32 c) { return a == b || b == c; }},
        {"bool xor", [](u32 a, u32 b, u32 c) { return (a < c) != (b < c); }},
        {"AddUint64 low", [](u32 a, u32, u32 c) { return a + c; }},
        {"AddUint64 high", [](u32 a, u32 b, u32 c) { return b + a + u32{a + c < a}; }},
        {"msad4 of shifted bytes",
         [](u32 a, u32 b, u32 c) { return masked_sum_of_differences(a, b >> 8 | c << 24, 1); }},
    };
    check_operations(load("integer_signed", Format::dxil), edges, 3, operations);
}

TEST(DxilIntegers, SixteenBits) {
    const std::vector<Operation> operations{
        {"add", [](u16 a, u16 b) { return static_cast<u16>(a + b); }},
        {"multiply", [](u16 a, u16 b) { return static_cast<u16>(u32{a} * b); }},
        {"signed subtract, widened", [](i16 a, i16 b) { return i32{static_cast<i16>(a - b)}; }},
        {"divide", quotient<u16>},
        {"signed remainder", remainder<i16>},
        {"shift left", [](u16 a, u16 b) { return static_cast<u16>(a << (b & 15)); }},
        {"signed shift right", [](i16 a, u16 b) { return static_cast<i16>(a >> (b & 15)); }},
        {"signed min", [](i16 a, i16 b) { return std::min(a, b); }},
        {"unsigned max", [](u16 a, u16 b) { return std::max(a, b); }},
        {"signed <", [](i16 a, i16 b) { return a < b; }},
        {"add a negative constant", [](u16 a) { return static_cast<u16>(a - 3); }},
        {"countbits", [](u16 a) { return std::popcount(a); }},
        {"reversebits", reversed<u16>},
        {"firstbitlow", lowest_bit<u16>},
        {"firstbithigh", highest_bit<u16>},
        {"signed to float", [](i16 a) { return static_cast<float>(a); }},
        {"unsigned to float", [](u16 a) { return static_cast<float>(a); }},
    };
    check_operations(load("integer_16", Format::dxil), {0, 1, 3, 15, 17, 0x7fff, 0x8000, 0xfff9, 0xffff, 0x12345678}, 2,
                     operations);
}

TEST(DxilIntegers, SixtyFourBits) {
    const std::vector<Operation> operations{
        {"add", [](u64 a, u64 b) { return a + b; }},
        {"subtract", [](u64 a, u64 b) { return a - b; }},
        {"multiply", [](u64 a, u64 b) { return a * b; }},
        {"divide", quotient<u64>},
        {"signed divide", quotient<i64>},
        {"signed remainder", remainder<i64>},
        {"shift left", [](u64 a, u64 b) { return a << (b & 63); }},
        {"shift right", [](u64 a, u64 b) { return a >> (b & 63); }},
        {"signed shift right", [](i64 a, u64 b) { return a >> (b & 63); }},
        {"signed min", [](i64 a, i64 b) { return std::min(a, b); }},
        {"unsigned max", [](u64 a, u64 b) { return std::max(a, b); }},
        {"signed <", [](i64 a, i64 b) { return a < b; }},
        {"xor with a constant", [](u64 a) { return a ^ 0x8000000100000002; }},
        {"sign extension", [](i32 a) { return i64{a}; }},
        {"countbits", [](u64 a) { return std::popcount(a); }},
        {"reversebits", reversed<u64>},
        {"firstbitlow", lowest_bit<u64>},
        {"firstbithigh", highest_bit<u64>},
        {"signed firstbithigh", [](i64 a) { return highest_bit(magnitude_bits(a)); }},
        {"signed to float", [](i64 a) { return within_ulps(static_cast<double>(a), 1); }},
    };
    const std::vector<u64> values{
        0, 1, 33, 65, 0xffffffff, 0x100000000, 0x123456789abcdef0, ~u64{0} >> 1, u64{1} << 63, ~u64{6}, ~u64{0}};
    check_wide_operations(load("integer_64", Format::dxil), values, 2, operations);
}

} // namespace
} // namespace d3dspv::test
