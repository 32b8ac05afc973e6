// The spellings that the printer and the parser share.
#pragma once

#include "d3dasm/names.h"
#include "d3dbc/instruction.h"

namespace d3dspv::d3dbcasm {

/// Suffixes of a mnemonic, without their underscore. A shift's value is its 8 bits.
extern const d3dasm::Names comparisons, shifts, result_flags, texture_types;

/// The text that a source modifier puts before and after the name of a register.
struct ModifierSyntax {
    std::string_view prefix;
    std::string_view suffix;
};

/// This table is indexed by d3dbc::Modifier.
inline constexpr std::array<ModifierSyntax, 14> modifiers = {{{"", ""},
                                                              {"-", ""},
                                                              {"", "_bias"},
                                                              {"-", "_bias"},
                                                              {"", "_bx2"},
                                                              {"-", "_bx2"},
                                                              {"1 - ", ""},
                                                              {"", "_x2"},
                                                              {"-", "_x2"},
                                                              {"", "_dz"},
                                                              {"", "_dw"},
                                                              {"", "_abs"},
                                                              {"-", "_abs"},
                                                              {"!", ""}}};

/// Starts a comment that lists, for each word of an instruction, the bits that differ from the usual encoding.
inline constexpr std::string_view unused_bits_mark = "// unused bits: ";

} // namespace d3dspv::d3dbcasm
