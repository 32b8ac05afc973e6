// Writes the tokens that decoder.h reads. Where several encodings mean the same, it chooses the one that FXC uses.
#pragma once

#include "tpf/instruction.h"

#include <optional>
#include <vector>

namespace d3dspv::tpf {

using Words = std::vector<uint32_t>;

struct NewIndex {
    uint32_t offset = 0;
    /// An encoded operand whose value is added to the offset. It is empty for a literal index.
    Words relative;
};

struct NewOperand {
    RegisterType type = RegisterType::temp;
    /// The number of components: 0, 1 or 4.
    uint32_t component_count = 0;
    Selection selection = Selection::mask;
    /// The mask, the swizzle or the single component, depending on `selection`.
    uint32_t components = 0;
    /// The register's indices, of which there are at most three.
    std::vector<NewIndex> indices;
    Words immediate;
    bool negated = false;
    bool absolute = false;
    bool non_uniform = false;
    uint32_t min_precision = 0;
};

struct NewInstruction {
    Opcode opcode = Opcode::nop;
    /// The opcode-specific bits, already shifted to their place in the opcode token.
    uint32_t controls = 0;
    std::optional<std::array<int32_t, 3>> texel_offsets;
    std::optional<ResourceDimension> dimension;
    uint32_t stride = 0;
    /// The resource's return types, in four bits for each component.
    std::optional<uint32_t> return_types;
    /// The encoded operands, and the literal words that follow them.
    Words operands;
    Words literals;
};

void append_operand(Words& words, const NewOperand& operand);

/// Builds the contents of a SHDR or SHEX part.
class Encoder {
public:
    Encoder(ProgramType type, uint32_t major_version, uint32_t minor_version);

    /// Fails if the instruction is too long for its length field.
    void add(const NewInstruction& instruction);
    const Words& words() const { return words_; }

private:
    Words words_;
};

} // namespace d3dspv::tpf
