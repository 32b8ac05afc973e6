#include "dxilasm/blocks.h"

#include "base/limits.h"
#include "d3dasm/escapes.h"
#include "dxil/part_header.h"

namespace d3dspv::dxilasm {
namespace {

using bitcode::Stream;

/// Blocks nest two deep: a module holds functions, and a function holds blocks such as its constants.
constexpr uint32_t max_depth = 2;

Block read_block(Stream& stream, uint32_t start, uint32_t depth, uint64_t& operand_count) {
    Block block{dxil::BlockCode{stream.block_id()}};
    stream.enter_block();
    for (Stream::Entry entry = stream.next(); entry != Stream::Entry::end_of_block; entry = stream.next()) {
        // Each entry counts as eight extra operands, to account for the memory that it takes.
        limits::operands.check(operand_count += 8 + (entry == Stream::Entry::record ? stream.record().size() : 0));
        if (entry == Stream::Entry::record) {
            const bitcode::Record& record = stream.record();
            block.records.push_back({record.code,
                                     {record.operands.begin(), record.operands.end()},
                                     start + static_cast<uint32_t>(stream.offset())});
        } else if (depth < max_depth) {
            block.blocks.push_back(read_block(stream, start, depth + 1, operand_count));
        } else {
            stream.skip_block();
        }
    }
    return block;
}

} // namespace

std::string Record::text(size_t first) const {
    std::string letters;
    for (size_t i = first; i < operands.size(); ++i)
        letters += static_cast<char>(operands[i]);
    return d3dasm::escaped_string(letters);
}

bool is_instruction(const Record& record) {
    using enum dxil::InstructionCode;
    const dxil::InstructionCode code{record.code};
    return code != declare_blocks && code != debug_location && code != debug_location_again;
}

Block read_module(const container::Part& part) {
    const Bytes bitcode = dxil::PartHeader(part.data).bitcode;
    Stream stream(bitcode);
    if (stream.next() != Stream::Entry::block || dxil::BlockCode{stream.block_id()} != dxil::BlockCode::module)
        malformed("the bitcode does not start with a module");
    uint64_t operand_count = 0;
    return read_block(stream, part.offset + static_cast<uint32_t>(bitcode.data() - part.data.data()), 0, operand_count);
}

} // namespace d3dspv::dxilasm
