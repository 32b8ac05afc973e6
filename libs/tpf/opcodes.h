#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace d3dspv::tpf {

enum class Opcode : uint16_t {
#define TPF_OPCODE(number, identifier, ...) identifier = (number),
#include "tpf/opcodes.inc"
#undef TPF_OPCODE
};

inline constexpr uint32_t highest_opcode = std::max({
#define TPF_OPCODE(number, ...) (number),
#include "tpf/opcodes.inc"
#undef TPF_OPCODE
});
inline constexpr uint32_t opcode_count = highest_opcode + 1;

/// The part of a program, or of a hull shader's phase, in which an instruction is allowed. A `boundary` instruction
/// starts a subroutine or a phase; the Walker consumes it, so it is never translated.
enum class Section : uint8_t { declarations, body, anywhere, boundary };

/// A row of opcodes.inc. Reserved numbers have an empty mnemonic.
struct OpcodeInfo {
    std::string_view mnemonic;
    std::string_view destinations;
    std::string_view sources;
    Section section = Section::boundary;
};

inline constexpr std::array<OpcodeInfo, opcode_count> opcode_table = [] {
    std::array<OpcodeInfo, opcode_count> table{};
#define TPF_OPCODE(number, identifier, mnemonic, destinations, sources, section, ...)                                  \
    table[number] = {mnemonic, destinations, sources, Section::section};
#include "tpf/opcodes.inc"
#undef TPF_OPCODE
    return table;
}();

constexpr const OpcodeInfo& info(Opcode opcode) {
    return opcode_table[static_cast<size_t>(opcode)];
}

constexpr bool is_allowed_in(Section section, Opcode opcode) {
    return info(opcode).section == section || info(opcode).section == Section::anywhere;
}

/// An else both closes a block and opens one.
constexpr bool opens_block(Opcode opcode) {
    return opcode == Opcode::if_ || opcode == Opcode::else_ || opcode == Opcode::loop || opcode == Opcode::switch_;
}

constexpr bool closes_block(Opcode opcode) {
    return opcode == Opcode::else_ || opcode == Opcode::endif || opcode == Opcode::endloop ||
           opcode == Opcode::endswitch;
}

} // namespace d3dspv::tpf
