#include "passes/lowering.h"
#include "passes/passes.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

ValueId lower_instruction(const Site& site) {
    switch (site.instruction.op) {
    case Op::udiv:
    case Op::urem: return lower_unsigned_division(site);
    case Op::sdiv:
    case Op::srem: return lower_signed_division(site);
    case Op::shl:
    case Op::ushr:
    case Op::sshr: return lower_shift(site);
    case Op::ubfe:
    case Op::sbfe:
    case Op::bfi: return lower_bit_field(site);
    case Op::masked_distance: return lower_masked_distance(site);
    case Op::bit_reverse: return lower_bit_reverse(site);
    case Op::bit_count: return lower_bit_count(site);
    case Op::find_low_bit: return lower_find_low_bit(site);
    case Op::find_high_bit:
    case Op::find_high_signed: return lower_find_high_bit(site);
    case Op::sin:
    case Op::cos: return site.value;
    case Op::fract: return lower_fract(site);
    case Op::ftou:
    case Op::ftos: return lower_float_to_integer(site);
    case Op::f32_to_half: return lower_f32_to_half(site);
    case Op::half_to_f32: return lower_half_to_f32(site);
    case Op::load_array:
    case Op::store_array:
    case Op::atomic_array: return lower_array_access(site);
    case Op::load_buffer: return lower_buffer_load(site);
    case Op::store_buffer: return lower_buffer_store(site);
    case Op::atomic_buffer: return lower_buffer_atomic(site);
    case Op::buffer_size: return lower_buffer_size(site);
    case Op::sample:
    case Op::gather: return lower_texel_offset(site);
    case Op::dimensions: return lower_dimensions(site);
    case Op::sample_position: return lower_sample_position(site);
    case Op::load_system: return lower_system_value(site);
    case Op::wave_is_first:
    case Op::wave_any:
    case Op::wave_all:
    case Op::wave_all_equal:
    case Op::wave_ballot:
    case Op::wave_read_first:
    case Op::wave_reduce:
    case Op::wave_prefix: return lower_wave_operation(site);
    case Op::quad_read_lane: return lower_quad_read(site);
    default: fail(Fault::internal, "{} has no lowering", info(site.instruction.op).name);
    }
}

/// Lowerings gather their results in a vector, which is not needed when its users take it apart again.
void skip_vector(Module& module, ValueId extract) {
    const ValueId vector = module.resolve(module.operand(extract, 0));
    if (module.values[vector].op == Op::construct)
        turn_into_copy(module, extract, module.operand(vector, module.values[extract].immediate));
}

void lower_block(Builder& builder, BlockId block) {
    Module& module = builder.module();
    builder.insert_after(block, ValueId::none);
    for (const ValueId value : module.instructions(block)) {
        const Instruction& instruction = module.values[value];
        if (instruction.op == Op::extract) {
            skip_vector(module, value);
        } else if (has_trait(instruction.op, traits::lowered) && !(instruction.flags & Flags::in_range)) {
            const ValueId replacement = lower_instruction({builder, module, value, instruction});
            if (replacement == ValueId::none) {
                module.remove(block, builder.position(), value);
                continue;
            }
            if (replacement == value)
                module.values[value].flags |= Flags::in_range;
            else
                turn_into_copy(module, value, replacement);
        }
        builder.continue_after(block, value);
    }
}

} // namespace

void turn_into_copy(Module& module, ValueId value, ValueId source) {
    Instruction& instruction = module.values[value];
    instruction = {Op::copy, instruction.type, 0, 1, size32(module.operand_pool), 0, instruction.next};
    module.operand_pool.push_back(source);
}

void lower(Module& module) {
    Builder builder(module);
    for (const BlockId block : module.layout)
        lower_block(builder, block);
    module.is_lowered = true;
}

} // namespace d3dspv::passes
