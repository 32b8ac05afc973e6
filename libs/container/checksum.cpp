// The container's checksum is MD5 (RFC 1321) with a different final block.
#include "container/checksum.h"

#include <algorithm>
#include <utility>

namespace d3dspv::container {
namespace {

constexpr size_t block_size = 64;

constexpr std::array<uint32_t, 64> sines = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};

template <size_t step>
void mix_step(Checksum& state, const uint8_t* block) {
    constexpr size_t round = step / 16;
    constexpr std::array rotations = {7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
    constexpr std::array word_order = {step, 5 * step + 1, 3 * step + 5, 7 * step};

    uint32_t& a = state[(64 - step) % 4];
    const uint32_t b = state[(65 - step) % 4];
    const uint32_t c = state[(66 - step) % 4];
    const uint32_t d = state[(67 - step) % 4];
    // Only b depends on the previous step, so these expressions use b last, which shortens the dependency chain.
    a += sines[step] + load_unaligned<uint32_t>(block + word_order[round] % 16 * 4);
    if constexpr (round == 0)
        a += d ^ (b & (c ^ d));
    else if constexpr (round == 1)
        a = a + (c & ~d) + (b & d);
    else if constexpr (round == 2)
        a += b ^ (c ^ d);
    else
        a += c ^ (b | ~d);
    a = std::rotl(a, rotations[round * 4 + step % 4]) + b;
}

[[gnu::flatten]] void mix_block(Checksum& sum, const uint8_t* block) {
    Checksum state = sum;
    [&]<size_t... steps>(std::index_sequence<steps...>) {
        (mix_step<steps>(state, block), ...);
    }
    (std::make_index_sequence<64>{});
    for (size_t i = 0; i < sum.size(); ++i)
        sum[i] += state[i];
}

} // namespace

Checksum compute_checksum(Bytes container) {
    Bytes rest = container.subspan(checksummed_offset);
    const auto bit_count = static_cast<uint32_t>(rest.size() * 8);
    Checksum sum = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    for (; rest.size() >= block_size; rest = rest.subspan(block_size))
        mix_block(sum, rest.data());

    // The length goes at both ends of the last block. The remaining bytes go between, or in their own block if they do
    // not fit.
    const bool shares_block = rest.size() < block_size - 8;
    std::array<uint8_t, block_size> block{};
    *std::copy(rest.begin(), rest.end(), block.begin() + (shares_block ? 4 : 0)) = 0x80;
    if (!shares_block) {
        mix_block(sum, block.data());
        block = {};
    }
    const uint32_t closing_word = bit_count >> 2 | 1;
    std::memcpy(block.data(), &bit_count, 4);
    std::memcpy(block.data() + block_size - 4, &closing_word, 4);
    mix_block(sum, block.data());
    return sum;
}

void sign(std::span<uint8_t> container) {
    const Checksum checksum = compute_checksum(container);
    std::memcpy(&container[checksummed_offset - sizeof checksum], checksum.data(), sizeof checksum);
}

} // namespace d3dspv::container
