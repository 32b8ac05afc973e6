#pragma once

#include "container/signature.h"
#include "tpf/slots.h"
#include "tpf/walker.h"
#include "vsir/control_flow.h"
#include "vsir/stage_interface.h"

namespace d3dspv::tpf {

/// Translates instructions to VSIR as they are decoded. The translate_*.cpp files each hold one group of its methods.
/// Operands are named by their position in the current instruction, destinations first.
class Translator {
public:
    Translator(const container::Container& container, const container::Part& code);
    vsir::Module run();

private:
    using ValueId = vsir::ValueId;
    using Scalar = vsir::Scalar;
    using Op = vsir::Op;
    using Components = vsir::Components;
    using Slot = vsir::Slot;

    static constexpr uint32_t register_count = vsir::StageInterface::register_count;

    /// Which element of the signature a component of an input register belongs to.
    struct InputComponent {
        vsir::ElementId element = vsir::ElementId::none;
        bool is_declared = false;
        vsir::Interpolation interpolation = vsir::Interpolation::none;
    };

    using ElementMap = std::array<std::array<InputComponent, 4>, register_count>;

    struct Output {
        vsir::ElementId element;
        Slot first_slot;
    };

    /// A call, or one body of an fcall, that is being inlined.
    enum class Inlined : uint8_t { call, conditional_call, interface_call, interface_body };

    struct IndexRange {
        RegisterType type;
        uint32_t first;
        uint32_t count;

        bool contains(uint64_t index) const { return index - first < count; }
    };

    /// An array for each component, so that a partial write needs no read and an unused component no memory.
    using IndexableTemp = std::vector<vsir::ArrayId>;

    struct SharedMemory {
        vsir::ArrayId array{};
        /// Zero for raw memory.
        uint32_t stride = 0;
    };

    /// What was declared under each number of one register type.
    template <typename Item>
    using Declared = std::vector<std::optional<Item>>;

    const Operand& operand(uint32_t position) const { return instruction_.operands[position]; }
    uint32_t destination_count() const { return size32(info(instruction_.opcode).destinations); }
    uint8_t float_flags() const { return instruction_.precise_mask() || !may_refactor_ ? vsir::Flags::precise : 0; }

    template <typename Item>
    static Item& find_declared(Declared<Item>& items, const Operand& name) {
        const uint32_t index = name.indices[0].offset;
        if (index >= items.size() || !items[index])
            malformed("{}{} is not declared", register_name(name.type()), index);
        return *items[index];
    }

    // translate_program.cpp
    void advance() { step_ = walker_.next(instruction_); }
    void translate_declarations();

    // translate_flow.cpp
    void translate_code();
    void skip_unreachable();
    bool translate_flow();
    void scan_writes(bool is_phase);
    std::span<const Slot> next_write_set();
    ValueId tested_condition();
    void translate_return(ValueId condition, bool sense);
    void end_shader();

    // translate_calls.cpp
    void begin_call();
    void begin_interface_body();
    void end_body();
    ValueId interface_row(ValueId slot, uint32_t row);
    vsir::Handle instance_handle(const Operand& name, vsir::RegisterClass register_class);

    // translate_stages.cpp
    bool translate_stage_declaration();
    void translate_hull_shader();
    void translate_phase();
    bool translate_geometry();

    // translate_declarations.cpp
    bool translate_declaration();
    static vsir::ResourceKind kind_of(uint32_t dimension);
    static Scalar texel_of(uint32_t return_type);
    void declare_resource(vsir::RegisterClass register_class, vsir::ResourceKind kind);
    void declare_temps(uint64_t count);
    void declare_indexable_temp();
    void declare_shared_memory(uint32_t stride, uint64_t size);
    void declare_immediate_constants();

    // translate_signatures.cpp
    void note_input();
    void declare_special_output();
    void declare_signatures();
    void declare_inputs(const container::Signature& signature, ElementMap& map, bool is_patch);
    void declare_outputs(const container::Signature& signature, bool is_patch);

    // translate_varyings.cpp
    void declare_index_range();
    IndexRange index_range_of(const Operand& indexed) const;
    std::optional<uint32_t> known_register(ValueId index, const IndexRange& range) const;
    template <typename FetchRegister>
    Components fetch_indexed(const Operand& source, uint32_t mask, FetchRegister fetch_register);
    template <typename LoadComponent>
    Components fetch_elements(const ElementMap& map, const Operand& source, uint32_t mask,
                              LoadComponent load_component);
    Components fetch_input(const Operand& source, uint32_t mask);
    Components choose(ValueId condition, const Components& if_true, const Components& if_false);
    void store_indexed_output(const Operand& destination, const Components& components);
    void store_outputs(uint32_t stream = 0, bool is_patch = false);
    void translate_evaluation(Op op);

    // translate_operands.cpp
    Components fetch(const Operand& source, uint32_t mask, Scalar preferred);
    Components fetch_other(const Operand& source, uint32_t mask);
    Components swizzled(ValueId value, const Operand& source, uint32_t mask) const;
    ValueId index_value(const Index& index);
    Slot slot_of_temp(const Operand& temp);
    vsir::ArrayId array_of_temp(const Operand& name, uint32_t component);
    ValueId apply_modifiers(const Operand& source, ValueId value);
    ValueId read(uint32_t position, uint32_t mask, Scalar scalar);
    ValueId read_uint(uint32_t position) { return read(position, 1, Scalar::u32); }
    ValueId read_floats(uint32_t position, uint32_t count) { return read(position, (1U << count) - 1, Scalar::f32); }
    ValueId read_condition(uint32_t position, uint32_t mask);
    Components read_bits(uint32_t position, uint32_t mask);
    Scalar common_scalar(const Components& first, const Components& second) const;
    void store_slots(Slot first, uint32_t mask, const Components& components);
    void store(const Operand& destination, const Components& components);
    void write(uint32_t position, ValueId value);
    void write_swizzled(ValueId value, const Operand& selector);

    // translate_arithmetic.cpp
    bool translate_arithmetic();
    uint32_t result_mask(uint32_t destination) const;
    ValueId read_source(uint32_t source, uint32_t destination = 0);
    ValueId compute(Op op, std::initializer_list<uint32_t> sources, Scalar result = Scalar::none,
                    uint32_t destination = 0);
    ValueId compute_each(Op op, std::initializer_list<uint32_t> sources, Scalar result);
    ValueId compute_bitwise(Op op, Op logical);
    ValueId compute_select(uint32_t destination, uint32_t if_true, uint32_t if_false);
    ValueId compute_dot(uint32_t count);
    ValueId compute_reciprocal();
    ValueId compute_carry(uint32_t destination);
    ValueId compute_result();
    void translate_move();
    template <typename Compute>
    void write_both(Compute compute_for);

    // translate_textures.cpp
    bool translate_texture_access();
    vsir::Handle handle(const Operand& name);
    const vsir::Resource& texture(const vsir::Handle& handle) const;
    std::pair<vsir::Handle, vsir::Handle> sampled_handles(uint32_t position);
    ValueId immediate_offset(const vsir::Resource& resource);
    uint32_t source(uint32_t index) const { return destination_count() + index; }
    /// Whether the instruction has a second destination, for the status of a tiled resource, and it is not null.
    bool wants_status() const { return destination_count() == 2 && operand(1).type() != RegisterType::null; }
    void write_texel(ValueId texel, const Operand& selector);
    uint8_t load_flags(const vsir::Handle& handle) const {
        return handle.flags() | (instruction_.precise_mask() ? vsir::Flags::precise : 0);
    }
    void translate_sample();
    void translate_gather();
    void translate_texel_load();
    void translate_texel_store();
    void translate_lod();
    void translate_dimensions();
    ValueId sample_count(const Operand& name);

    // translate_memory.cpp
    struct Address;
    bool translate_memory_access();
    bool is_structured(const Operand& memory);
    Address locate(const Operand& memory, ValueId structure, ValueId offset);
    void translate_load(bool has_structure);
    void translate_store(bool has_structure);
    void translate_atomic(vsir::Atomic atomic);
    void translate_counter(Op op);
    void translate_buffer_size();
    vsir::Handle uav(const Operand& name);

    Subroutines subroutines_;
    Walker walker_;
    Walker::Step step_ = Walker::Step::instruction;
    const bool has_ranges_ = walker_.decoder().has_ranges();
    container::Signatures signatures_;
    Instruction instruction_;
    Opcode previous_opcode_ = Opcode::nop;
    vsir::Module module_;
    vsir::Builder builder_{module_};
    vsir::StageInterface interface_{builder_};
    vsir::RegisterFile registers_{builder_, temp_slot(0)};
    vsir::ControlFlow flow_{builder_, registers_};
    vsir::WriteSets write_sets_;

    bool may_refactor_ = false;
    ElementMap inputs_{};
    /// A domain shader's patch constants, or a hull shader's output control points.
    ElementMap other_inputs_{};
    std::vector<Output> outputs_;
    std::vector<IndexRange> index_ranges_;
    /// By vsir::RegisterClass.
    std::array<Declared<vsir::ResourceId>, 4> resources_;
    Declared<IndexableTemp> indexable_temps_;
    Declared<SharedMemory> shared_memory_;
    std::optional<vsir::ArrayId> immediate_constants_;
    std::vector<Inlined> inlined_;
    /// Of the hull shader's present phase.
    uint32_t instance_count_ = 1;
    uint32_t instance_ = 0;
};

} // namespace d3dspv::tpf
