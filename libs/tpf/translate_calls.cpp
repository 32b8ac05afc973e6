// Subroutines are inlined. An fcall becomes a switch over the tables that its interface may have.
#include "tpf/translator.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

constexpr uint32_t rows_per_slot = 2;
constexpr uint32_t table_row = 1;

// The numbers of binding slots in Direct3D 11.
constexpr uint32_t buffer_slots = 14;
constexpr uint32_t texture_slots = 128;
constexpr uint32_t sampler_slots = 16;

} // namespace

void Translator::begin_call() {
    if (instruction_.opcode == Opcode::fcall) {
        const Operand& callee = operand(0);
        const ValueId slot = builder_.add(index_value(callee.indices[1]), callee.indices[0].offset);
        const ValueId table = builder_.extract(interface_row(slot, table_row), 0);
        flow_.begin_switch(table, next_write_set());
        inlined_.push_back(Inlined::interface_call);
        return;
    }
    const bool is_conditional = instruction_.opcode == Opcode::callc;
    const ValueId condition = is_conditional ? tested_condition() : ValueId::none;
    const std::span<const Slot> written = next_write_set();
    if (is_conditional)
        flow_.begin_if(condition, instruction_.tests_nonzero(), written);
    flow_.begin_call(written);
    inlined_.push_back(is_conditional ? Inlined::conditional_call : Inlined::call);
}

void Translator::begin_interface_body() {
    flow_.begin_case(walker_.table(), false);
    flow_.begin_call(next_write_set());
    inlined_.push_back(Inlined::interface_body);
}

void Translator::end_body() {
    if (inlined_.empty())
        malformed("a subroutine ends inside an if, a loop or a switch");
    const Inlined kind = inlined_.back();
    inlined_.pop_back();
    if (kind == Inlined::interface_call) {
        flow_.end_switch();
        return;
    }
    flow_.end_call();
    if (kind == Inlined::conditional_call)
        flow_.end_if();
    else if (kind == Inlined::interface_body)
        flow_.leave(ValueId::none, true);
}

ValueId Translator::interface_row(ValueId slot, uint32_t row) {
    const ResourceId table =
        module_.share_resource({.register_class = RegisterClass::cbv,
                                .kind = ResourceKind::constant_buffer,
                                .space = D3DSPV_SPACE_INTERFACES,
                                .size = Subroutines::interface_slots * rows_per_slot * Resource::row_size});
    const ValueId index = builder_.add(builder_.multiply(slot, rows_per_slot), row);
    return builder_.reuse_or_emit(Op::load_constant, u32x4, {ValueId::none, index}, number(table));
}

/// A class instance may name any binding slot, declared or not. So all slots of the register class are declared once
/// more as an array, which the instance indexes.
Handle Translator::instance_handle(const Operand& name, RegisterClass register_class) {
    Resource slots{.register_class = register_class, .space = D3DSPV_SPACE_INTERFACES};
    if (register_class == RegisterClass::cbv) {
        slots.kind = ResourceKind::constant_buffer;
        slots.first_register = 1;
        slots.count = buffer_slots;
        slots.size = Resource::max_constant_rows * Resource::row_size;
    } else if (register_class == RegisterClass::sampler) {
        slots.kind = ResourceKind::sampler;
        slots.count = sampler_slots;
    } else if (register_class == RegisterClass::srv) {
        slots.count = texture_slots;
        const ResourceDimension dimension = instruction_.dimension();
        if (dimension == ResourceDimension::structured_buffer) {
            slots.kind = ResourceKind::structured_buffer;
            slots.stride = instruction_.stride();
        } else if (dimension != ResourceDimension::raw_buffer) {
            slots.kind = kind_of(number(dimension));
            slots.texel = texel_of(bit_field(instruction_.return_types(), 0, 4));
        }
    } else {
        malformed("a UAV cannot have a dynamically indexed slot");
    }
    const ValueId slot = index_value(name.indices[0]);
    return {module_.share_resource(slots), builder_.binary(Op::umin, slot, builder_.uint(slots.count - 1))};
}

} // namespace d3dspv::tpf
