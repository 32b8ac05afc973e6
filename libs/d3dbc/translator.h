#pragma once

#include "d3dbc/constants.h"
#include "d3dbc/inputs.h"
#include "d3dbc/samplers.h"
#include "vsir/write_sets.h"

namespace d3dspv::d3dbc {

/// Translates instructions to VSIR. The translate_*.cpp files each hold one group of its methods. Sources are named by
/// their position in the current instruction, and a result has a component for each bit of the write mask.
class Translator {
public:
    Translator(const Program& program, const State& state, std::string& warnings);

    /// Reads the declarations and finds the outputs, which run() also starts with.
    void declare();
    void run();
    vsir::Module take_module() { return std::move(context_.module); }
    Reflection reflection();

private:
    struct Write {
        Components components;
        const Operand* destination;
        uint32_t mask;
    };

    struct Loop {
        Opcode end;
        ValueId iteration;
        /// The value of aL. A rep has none of its own, and takes that of the loop around it.
        ValueId counter;
    };

    const Operand& source(uint32_t position) const { return instruction_->sources[position]; }

    // translate_program.cpp
    template <typename Action>
    void for_each_instruction(Action action);
    void note_declaration();
    void note_output(RegisterType type, uint32_t number, uint32_t mask);
    void note_outputs();
    void translate_instruction();
    bool translate_without_result();
    void store_held();

    // translate_flow.cpp
    bool translate_flow();
    void skip_unreachable();
    std::span<const vsir::Slot> next_write_set();
    void scan_writes();
    void note_writes(const Instruction& instruction);
    ValueId tested_condition();
    void begin_loop();
    void end_loop();

    // translate_operands.cpp
    Components slot_components(vsir::Slot first, const Operand& operand, uint32_t mask);
    ValueId index_of(const Operand& operand);
    Components fetch_register(const Operand& operand, uint32_t mask);
    Components fetch_indexed_input(const Operand& operand, uint32_t mask);
    ValueId read(const Operand& operand, uint32_t mask);
    ValueId read(uint32_t position) { return read(source(position), mask_); }
    ValueId read_scalar(uint32_t position) { return read(source(position), 0b1000); }
    Components fetch(const Operand& operand, uint32_t mask);
    ValueId read_condition(const Operand& operand, uint32_t mask);
    Components masked_components(ValueId value) const;
    Components with_result_modifiers(const Components& components);
    Components as_address(const Components& components);
    void prepare_write(Write& write);
    Components chosen(ValueId condition, const Components& components, vsir::Slot first, uint32_t mask);
    void store(const Write& write);

    // translate_arithmetic.cpp
    void limit_mask(uint32_t count);
    Components compute();
    ValueId compute_value();
    ValueId compute_binary(Op op);
    ValueId compute_dot(const Operand& second, uint32_t count);
    ValueId compute_choice(Comparison comparison, double threshold);
    ValueId compute_sign();
    ValueId compute_normal();
    ValueId compute_cross_product();
    Components compute_matrix(uint32_t columns, uint32_t rows);
    Component lighting_component(uint32_t component);
    Component distance_component(uint32_t component);
    Component exponential_component(uint32_t component);

    // translate_textures.cpp
    Components compute_lookup();
    void translate_kill();
    uint32_t stage() const;
    Components coordinates_of(uint32_t stage_index, uint32_t mask);
    ValueId projection_divisor();
    ValueId bumped(ValueId coordinates, const Operand& offset);
    Components sample_bumped();
    Components matrix_product(uint32_t rows);
    Components reflected(const Components& normal);
    void translate_matrix_row();
    void translate_depth();
    Components compute_stage();

    const Program& program_;
    Context context_;
    vsir::Builder& builder_ = context_.builder;
    D3d9Arithmetic& math_ = context_.math;
    Constants constants_{context_};
    Samplers samplers_{context_};
    Inputs inputs_{context_};
    Elements outputs_{context_.profile};
    vsir::WriteSets write_sets_;

    std::vector<Instruction> inlined_;
    /// The program's instructions, or the same with calls inlined.
    std::span<const Instruction> code_;
    const Instruction* instruction_ = nullptr;
    /// The destination's write mask, without the components that the instruction does not produce.
    uint32_t mask_ = 0;
    /// The result of the first instruction of a co-issued pair, held until the second has read its sources.
    std::optional<Write> held_;
    std::vector<Loop> loops_;
    /// The results of texm3x2pad or texm3x3pad so far.
    Components matrix_rows_;
};

} // namespace d3dspv::d3dbc
