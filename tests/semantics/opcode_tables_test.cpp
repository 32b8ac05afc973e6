// Every opcode of both formats is translated, or has a stated reason why not.
#include "base/error.h"
#include "container/writer.h"
#include "tpf/opcodes.h"
#include "tpf/reader.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <vector>

namespace d3dspv::test {
namespace {

/// The reader's message for a compute shader that starts with the opcode, with r0 for each of its operands.
std::string message_for(uint32_t opcode) {
    constexpr uint32_t compute_5_0 = 0x50050;
    constexpr uint32_t r0 = 0x1000f2;
    const auto token = [](tpf::Opcode code, size_t length) {
        return number(code) | static_cast<uint32_t>(length) << 24;
    };
    std::vector<uint32_t> operands;
    for (const char kind :
         std::string(tpf::opcode_table[opcode].destinations) + std::string(tpf::opcode_table[opcode].sources)) {
        if (kind != '#')
            operands.push_back(r0);
        operands.push_back(0);
    }
    std::vector<uint32_t> words = {compute_5_0,
                                   0,
                                   token(tpf::Opcode::dcl_temps, 2),
                                   1,
                                   token(tpf::Opcode::dcl_thread_group, 4),
                                   1,
                                   1,
                                   1,
                                   token(static_cast<tpf::Opcode>(opcode), 1 + operands.size())};
    words.insert(words.end(), operands.begin(), operands.end());
    words[1] = static_cast<uint32_t>(words.size());

    const std::vector<uint8_t> bytes = container::write_container(std::vector<container::NewPart>{{"SHEX", words}});
    try {
        const container::Container container(bytes, container::ChecksumPolicy::verify);
        tpf::read(container, *container.find({"SHEX"}));
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

TEST(OpcodeTables, EveryDxbcOpcodeReachesItsTranslation) {
    // Its operands may be wrong for it, but only the translation can say so.
    const auto is_passed_over =
        testing::AnyOf(testing::HasSubstr("is not allowed in the shader's body"), testing::HasSubstr("is unknown"));
    uint32_t count = 0;
    for (uint32_t opcode = 0; opcode < tpf::opcode_count; ++opcode) {
        if (tpf::opcode_table[opcode].mnemonic.empty()) {
            EXPECT_THAT(message_for(opcode), is_passed_over) << "reserved number " << opcode;
            continue;
        }
        ++count;
        EXPECT_THAT(message_for(opcode), testing::Not(testing::HasSubstr("is not allowed in the shader's body")))
            << tpf::opcode_table[opcode].mnemonic;
    }
    EXPECT_EQ(count, 231U) << "235 numbers, of which four are reserved";
}

TEST(OpcodeTables, EveryDxilNumberHasAHandlerOrAReason) {
    constexpr uint32_t shader_model_6_9_count = 312;
    std::multimap<uint32_t, std::string> rows;
#define DXIL_OP(number, name, handler, parameter) rows.emplace(number, #handler);
#define DXIL_REFUSED(number, name, reason) rows.emplace(number, reason);
#define DXIL_ABSENT(first, last, feature)                                                                              \
    for (uint32_t opcode = (first); opcode <= (last); ++opcode)                                                        \
        rows.emplace(opcode, feature);
#include "dxil/intrinsics.inc"
    for (uint32_t opcode = 0; opcode < shader_model_6_9_count; ++opcode) {
        ASSERT_EQ(rows.count(opcode), 1U) << "operation " << opcode;
        EXPECT_NE(rows.find(opcode)->second, "") << "operation " << opcode;
    }
}

} // namespace
} // namespace d3dspv::test
