// Describes the syntax of each opcode and register. The printer and the parser both use these descriptions.
#pragma once

#include "d3dasm/names.h"
#include "tpf/instruction.h"

#include <optional>

namespace d3dspv::d3dasm {

/// A field of the opcode token that is written as a name.
struct Choice {
    const Names* names = nullptr;
    uint8_t first_bit = 0;
    uint8_t bit_count = 0;
    /// The value that applies if no name is written. If this is empty, a name is required.
    std::optional<uint32_t> implied;

    uint32_t mask() const { return static_cast<uint32_t>(low_bits(bit_count)) << first_bit; }
};

enum class ItemKind : uint8_t {
    /// The item is only its text.
    text,
    /// The item is the register that is declared.
    subject,
    /// These two come from the opcode token.
    choice,
    field,
    global_flags,
    /// The rest come from the words after the operands.
    integer,
    real,
    system_value,
    return_types,
    function_bodies,
    interface,
};

/// One argument of a declaration.
struct Item {
    /// The text before the item. Its spaces are optional when it is parsed.
    std::string_view text;
    ItemKind kind = ItemKind::text;
    /// The bits of a choice or a field. A field has no names.
    Choice choice;
    bool only_with_ranges = false;
};

struct Syntax {
    std::span<const Choice> suffixes;
    /// This suffix is written after the parentheses of "_indexable".
    std::optional<Choice> result_suffix;
    /// This is empty unless the opcode is a declaration.
    std::span<const Item> items;
    /// The register type that a declaration must declare, if only one type is allowed.
    std::optional<tpf::RegisterType> subject;

    bool is_declaration() const { return !items.empty(); }
};

Syntax syntax_of(tpf::Opcode opcode);

/// The part of the opcode token whose meaning depends on the opcode.
inline constexpr uint32_t control_bits = 0x00fff800;
inline constexpr Choice precise_field{nullptr, 19, 4};
inline constexpr Choice sample_count_field{nullptr, 16, 7};
/// Whether the mnemonic ends in a sample count.
bool declares_multisampled(tpf::Opcode opcode, uint32_t controls);

/// The comment that ends the listing of code without a final ret, which would otherwise seem to be cut off.
inline constexpr std::string_view no_return_comment = "the code ends without ret";
/// FXC does not list the meaningless bits and words of an instruction. They are kept in a comment, after these labels.
inline constexpr std::string_view unused_bits_label = "unused bits:";
inline constexpr std::string_view unused_words_label = "unused words:";

inline constexpr std::string_view component_letters = "xyzw";
/// This is written for a mask that selects nothing.
inline constexpr std::string_view empty_mask = "_";
/// The upper end of a range of registers that is written "*".
inline constexpr uint32_t unbounded = 0xffffffff;

enum class Role { destination, source, subject };

/// Whether it is a t, u, s or cb register: shader model 5.1 declares these in ranges, which adds an index.
bool is_bound(tpf::RegisterType type);

struct RegisterSyntax {
    /// The numbers of indices, not counting the one that a range adds.
    uint8_t min_indices;
    uint8_t max_indices;
    /// The number of components if none are written, in code and in a declaration.
    uint8_t components;
    uint8_t declared_components;
};

RegisterSyntax syntax_of(tpf::RegisterType type);

} // namespace d3dspv::d3dasm
