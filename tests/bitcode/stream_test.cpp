#include "bitcode/stream.h"
#include "support/refusal.h"

#include <gmock/gmock.h>

namespace d3dspv::test {
namespace {

using bitcode::Stream;
using testing::HasSubstr;
using Numbers = std::vector<uint64_t>;

/// Writes a bit at a time, straight from the format's description. Blocks have abbreviation ids of 4 bits.
class Bits {
public:
    Bits() { fixed(0xdec04342, 32); }

    Bits& fixed(uint64_t value, uint32_t width) {
        for (uint32_t i = 0; i < width; ++i, ++count_) {
            bytes_.resize(count_ / 8 + 1);
            bytes_.back() = static_cast<uint8_t>(bytes_.back() | (value >> i & 1) << count_ % 8);
        }
        return *this;
    }
    Bits& variable(uint64_t value, uint32_t width) {
        for (; value >> (width - 1); value >>= width - 1)
            fixed(value, width - 1).fixed(1, 1);
        return fixed(value, width);
    }
    Bits& align() { return fixed(0, (32 - count_ % 32) % 32); }
    Bits& id(uint32_t value) { return fixed(value, starts_.empty() ? 2 : 4); }

    Bits& enter(uint32_t block) {
        id(1).variable(block, 8).variable(4, 4).align().fixed(0, 32);
        starts_.push_back(bytes_.size());
        return *this;
    }
    Bits& leave() {
        id(0).align();
        bytes_[starts_.back() - 4] = static_cast<uint8_t>((bytes_.size() - starts_.back()) / 4);
        starts_.pop_back();
        return *this;
    }
    Bits& record(uint32_t code, const Numbers& operands) {
        id(3).variable(code, 6).variable(operands.size(), 6);
        for (const uint64_t operand : operands)
            variable(operand, 6);
        return *this;
    }

    Bits& define(uint32_t field_count) { return id(2).variable(field_count, 5); }
    Bits& literal_field(uint64_t value) { return fixed(1, 1).variable(value, 8); }
    Bits& field(uint32_t encoding) { return fixed(0, 1).fixed(encoding, 3); }
    Bits& field(uint32_t encoding, uint32_t width) { return field(encoding).variable(width, 5); }

    /// The code and operands of each record of the first block that is not the block-info block.
    std::vector<Numbers> records(uint64_t unread_codes = 0) const {
        Stream stream(bytes_);
        EXPECT_EQ(stream.next(), Stream::Entry::block);
        std::vector<Numbers> result;
        stream.for_each_record(
            [&](const bitcode::Record& record) {
                result.push_back({record.code});
                result.back().insert(result.back().end(), record.operands.begin(), record.operands.end());
            },
            unread_codes);
        return result;
    }

private:
    std::vector<uint8_t> bytes_;
    uint32_t count_ = 0;
    std::vector<size_t> starts_;
};

enum : uint32_t { fixed_field = 1, variable_field, array_field, char6_field, blob_field };

TEST(Stream, ReadsNumbersOfEveryLength) {
    Numbers numbers = {0};
    for (uint32_t bits = 1; bits <= 64; ++bits)
        numbers.push_back(low_bits(bits));
    Numbers expected = numbers;
    expected.insert(expected.begin(), 7);
    EXPECT_EQ(Bits().enter(8).record(7, numbers).leave().records(), std::vector<Numbers>{expected});
}

TEST(Stream, ReadsEachKindOfAbbreviatedField) {
    Bits bits;
    bits.enter(8)
        .define(6)
        .literal_field(5)
        .field(fixed_field, 3)
        .field(fixed_field, 0)
        .field(variable_field, 4)
        .field(array_field)
        .field(char6_field);
    bits.id(4).fixed(6, 3).variable(1000, 4).variable(3, 6).fixed(0, 6).fixed(26, 6).fixed(63, 6);
    bits.define(2).field(fixed_field, 4).field(blob_field);
    bits.id(5).fixed(9, 4).variable(2, 6).align().fixed(0xbeef, 16).align().record(1, {}).leave();
    EXPECT_EQ(bits.records(), (std::vector<Numbers>{{5, 6, 0, 1000, 'a', 'A', '_'}, {9, 0xef, 0xbe}, {1}}));
    EXPECT_EQ(bits.records(1U << 5), (std::vector<Numbers>{{5, 6, 0, 1000}, {9, 0xef, 0xbe}, {1}}));
}

/// The reader has a shortcut for one or two numbers and one or two fixed fields, so this goes a step past each limit.
TEST(Stream, ReadsAbbreviationsWithTheShapesOfArithmetic) {
    for (uint32_t shape = 0; shape < 16; ++shape) {
        const uint32_t number_count = shape % 4;
        const uint32_t fixed_count = shape / 4;
        Bits bits;
        bits.enter(8).define(1 + number_count + fixed_count).literal_field(2);
        for (uint32_t i = 0; i < number_count; ++i)
            bits.field(variable_field, 6);
        for (uint32_t i = 0; i < fixed_count; ++i)
            bits.field(fixed_field, 16 - i);
        std::vector<Numbers> expected;
        for (uint32_t width = 2; width <= 64; ++width) {
            Numbers& record = expected.emplace_back(Numbers{2});
            bits.id(4);
            for (uint32_t i = 0; i < number_count; ++i)
                bits.variable(record.emplace_back(low_bits(width) - i), 6);
            for (uint32_t i = 0; i < fixed_count; ++i)
                bits.fixed(record.emplace_back(low_bits(16 - i) - width), 16 - i);
        }
        EXPECT_EQ(bits.leave().records(), expected) << number_count << " numbers, " << fixed_count << " fixed fields";
    }
}

TEST(Stream, NumbersSharedAbbreviationsFirstAndSkipsInnerBlocks) {
    Bits bits;
    bits.enter(0).record(1, {9}).define(1).literal_field(99).record(1, {8}).define(1).literal_field(40).leave();
    bits.enter(8).define(1).literal_field(41).id(5).enter(9).id(4).leave().id(4).leave();
    EXPECT_EQ(bits.records(), (std::vector<Numbers>{{41}, {40}}));
}

TEST(Stream, RefusesDamage) {
    const auto objection = [](const Bits& bits) { return refusal([&] { bits.records(); }); };
    EXPECT_THAT(objection(Bits().enter(8).id(4).leave()), HasSubstr("abbreviation 4 is not defined"));
    EXPECT_THAT(objection(Bits().enter(8).id(3).variable(1, 6).variable(1ULL << 40, 6).leave()),
                HasSubstr("does not fit"));
    EXPECT_THAT(objection(Bits().enter(8).id(3).variable(1, 6).variable(60, 6)), HasSubstr("cut off"));
    EXPECT_THAT(objection(Bits().enter(8).id(3).fixed(~0ULL, 64).fixed(~0ULL, 64).leave()),
                HasSubstr("more than 64 bits"));
    EXPECT_THAT(objection(Bits().enter(8).define(2).literal_field(1).field(array_field).leave()),
                HasSubstr("out of place"));
    EXPECT_THAT(objection(Bits().enter(8).define(1).field(fixed_field, 33).leave()), HasSubstr("a field of 33 bits"));
    EXPECT_THAT(refusal([] {
                    Stream(std::array<uint8_t, 4>{'D', 'X', 'B', 'C'});
                }),
                HasSubstr("does not start with LLVM's magic number"));
}

} // namespace
} // namespace d3dspv::test
