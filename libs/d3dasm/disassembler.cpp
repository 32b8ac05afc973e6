#include "d3dasm/disassembler.h"

#include "base/ids.h"
#include "d3dasm/custom_data.h"
#include "d3dasm/print_instruction.h"
#include "d3dasm/signature_table.h"
#include "d3dasm/syntax.h"

#include <algorithm>

namespace d3dspv::d3dasm {
namespace {

using tpf::Opcode;

/// Indentation is limited so that the size of a listing stays proportional to that of its shader.
constexpr uint32_t max_indentation = 64;

std::string profile_text(const tpf::Decoder& decoder) {
    const Name* type = names::program_types.find(number(decoder.program_type()));
    const Name* model = names::shader_models.find(decoder.major_version() << 4 | decoder.minor_version());
    if (!type)
        unsupported("shader type {:#x}", number(decoder.program_type()));
    if (!model)
        unsupported("DXBC of shader model {}.{}", decoder.major_version(), decoder.minor_version());
    return formatted("{}_{}", type->text, model->text);
}

void print_code(Listing& listing, tpf::Decoder& decoder) {
    tpf::Instruction instruction{};
    uint32_t depth = 0;
    while (!decoder.at_end()) {
        decoder.next(instruction);
        if (depth != 0 && closes_block(instruction.opcode))
            --depth;
        listing.add_offset(decoder.offset());
        listing.add(std::string(size_t{2} * std::min(depth, max_indentation), ' '));
        if (instruction.opcode == Opcode::customdata)
            print_custom_data(listing, decoder, instruction);
        else
            print_instruction(listing, instruction, decoder.has_ranges());
        listing.add("\n");
        if (opens_block(instruction.opcode))
            ++depth;
    }
    if (instruction.opcode != Opcode::ret)
        listing.comment(no_return_comment);
}

} // namespace

std::string disassemble(const container::Container& container, const container::Part& code, Colour colour,
                        Offsets offsets) {
    tpf::Decoder decoder(code);
    const std::string profile = profile_text(decoder);
    Listing listing(colour, offsets);
    print_signatures(listing, container::read_signatures(container), decoder.program_type());
    listing.add(Style::mnemonic, profile);
    listing.add("\n");
    try {
        print_code(listing, decoder);
    } catch (Error& error) {
        error.add_place(decoder.place());
        throw;
    }
    return listing.take();
}

} // namespace d3dspv::d3dasm
