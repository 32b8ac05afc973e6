#include "tpf/decoder.h"

#include "base/ids.h"
#include "container/writer.h"
#include "support/refusal.h"
#include "tpf/encoder.h"

#include <gmock/gmock.h>

namespace d3dspv::tpf {
namespace {

using test::refusal;
using testing::ElementsAre;

/// A ps_5_0 program whose part starts at byte 100 of its container.
class Program {
public:
    explicit Program(const Words& code) : words_(offset / 4) {
        words_.insert(words_.end(), {0x50, size32(code) + 2});
        words_.insert(words_.end(), code.begin(), code.end());
    }

    void set_length(uint32_t length) { words_[offset / 4 + 1] = length; }
    Decoder decoder() const { return Decoder({"SHEX", container::as_bytes(words_).subspan(offset), offset}); }

    Instruction first() const {
        Instruction instruction{};
        decoder().next(instruction);
        return instruction;
    }

private:
    static constexpr uint32_t offset = 100;
    Words words_;
};

std::string error_of(const Words& code, Fault fault = Fault::invalid_shader) {
    return refusal([&] { Program(code).first(); }, fault);
}

TEST(Decoder, ReadsTheVersion) {
    const Program program({});
    const Decoder decoder = program.decoder();
    EXPECT_EQ(decoder.program_type(), ProgramType::pixel);
    EXPECT_EQ(decoder.major_version(), 5U);
    EXPECT_EQ(decoder.minor_version(), 0U);
    EXPECT_TRUE(decoder.at_end());
}

TEST(Decoder, ReadsOperands) {
    // add_sat r1.xz, -|cb2[r3.y + 4].wzyx|, l(7)
    const Program program({0x0b002000, 0x00100052, 1, 0x862081b6, 0xc1, 2, 4, 0x0010001a, 3, 0x4001, 7});
    const Instruction add = program.first();
    EXPECT_TRUE(add.saturates());
    ASSERT_EQ(add.operand_count, 3);
    EXPECT_EQ(add.operands[0].mask, 0b0101);

    const Operand& buffer = add.operands[1];
    EXPECT_EQ(buffer.type(), RegisterType::constant_buffer);
    EXPECT_TRUE(buffer.negated() && buffer.absolute());
    EXPECT_EQ(buffer.swizzle, 0b00'01'10'11);
    EXPECT_FALSE(buffer.indices[0].is_relative());
    EXPECT_EQ(buffer.indices[1].offset, 4U);
    EXPECT_EQ(add.relatives.at(buffer.indices[1].relative).swizzle, 0b01'01'01'01);
    EXPECT_THAT(add.operands[2].immediate, ElementsAre(7, 7, 7, 7));
}

TEST(Decoder, PlacesTheLatestInstruction) {
    const Program program({0x0100003a, 0x0100003e});
    Decoder decoder = program.decoder();
    Instruction instruction{};
    decoder.next(instruction);
    decoder.next_destinations(instruction);
    EXPECT_EQ(decoder.place(), "byte 112 (ret)");
    EXPECT_TRUE(decoder.at_end());
}

TEST(Decoder, TakesTheLengthOfALongTableFromItsNextWord) {
    for (const uint32_t token : {0x80000091U, 0x85000091U, 0x00000091U}) {
        const Program program({token, 5, 7, 1, 9});
        const Instruction table = program.first();
        ASSERT_EQ(table.literal_count(), 3U);
        EXPECT_EQ(table.literal(0), 7U);
    }
}

TEST(Decoder, RefusesAWrongProgramLength) {
    Program program({0x0100003e});
    program.set_length(1);
    EXPECT_EQ(refusal([&] { program.decoder(); }), "byte 104: a code length of 1 words is less than its header");
    program.set_length(0x40000003);
    EXPECT_EQ(refusal([&] { program.decoder(); }),
              "the shader's code is cut off: it needs 4294967308 bytes and has 12");
}

TEST(Decoder, RefusesAWrongInstructionLength) {
    EXPECT_EQ(error_of({0x0000003e}), "an instruction length of 0 words does not fit the code");
    EXPECT_EQ(error_of({0x0200003e}), "an instruction length of 2 words does not fit the code");
    EXPECT_EQ(error_of({0x1835, 1}), "an instruction length of 1 words does not fit the code");
    EXPECT_EQ(error_of({0x1835, 0x40000002}), "an instruction length of 1073741826 words does not fit the code");
}

TEST(Decoder, StaysInsideTheInstruction) {
    const std::string message = "the instruction ends before its operands do";
    EXPECT_EQ(error_of({0x1835}), message);
    EXPECT_EQ(error_of({0x8100003e, 0x0100003e}), message);
    EXPECT_EQ(error_of({0x03000036, 0x001000f2, 0, 0x00100e46, 1}), message);
    EXPECT_EQ(error_of({0x05000036, 0x001000f2, 0, 0x4002, 1, 2, 3, 4}), message);
}

TEST(Decoder, RefusesUnknownValues) {
    EXPECT_EQ(error_of({0x0100006b}), "opcode 107 is unknown");
    EXPECT_EQ(error_of({0x010007ff}), "opcode 2047 is unknown");
    EXPECT_EQ(error_of({0x8200003e, 4}), "extended opcode 4 is unknown");
    EXPECT_EQ(error_of({0x0200001f, 0x0002b000}), "register type 43 is unknown");
    EXPECT_EQ(error_of({0x0300001f, 0x0010000e, 0}), "an operand has an unknown component selection mode");
    EXPECT_EQ(error_of({0x0300001f, 0x0150000a, 0}), "index representation 5 is unknown");
    EXPECT_EQ(error_of({0x0400001f, 0x0050000a, 0, 0}, Fault::unsupported), "a 64-bit register index is not supported");
}

TEST(Decoder, BoundsRelativeIndices) {
    constexpr uint32_t relative = 0x0090000a;
    EXPECT_EQ(Program({0x0500001f, relative, relative, 0x0010000a, 0}).first().relative_count, 2);
    EXPECT_EQ(error_of({0x0600001f, relative, relative, relative, 0x0010000a, 0}),
              "the instruction has too many relative indices");

    // Six operands with three relative indices each.
    Words sample_d = {0x19000049};
    for (int operand = 0; operand < 6; ++operand)
        sample_d.insert(sample_d.end(), {0x24b08000, 0xb001, 0xb001, 0xb001});
    EXPECT_EQ(error_of(sample_d), "the instruction has too many relative indices");
}

} // namespace
} // namespace d3dspv::tpf
