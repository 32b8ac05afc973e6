#include "spirv/function_writer.h"

namespace d3dspv::spirv {

using spv::Op;
using vsir::Type;

namespace {

bool is_chained(const Instruction& instruction) {
    return instruction.op == vsir::Op::load_chained || instruction.op == vsir::Op::store_chained;
}

} // namespace

/// Returns the descriptor of an instruction's resource, or of its sampler if `index` is 1.
DescriptorRef FunctionWriter::descriptor(const Instruction& instruction, uint32_t index) {
    const ValueId element = operand(instruction, index);
    return {vsir::BindingId{index == 0 ? instruction.subject() : instruction.detail()}, optional_id(instruction, index),
            element != ValueId::none && !module_.values[element].is_constant(),
            (instruction.flags & (index == 0 ? vsir::Flags::non_uniform : vsir::Flags::non_uniform_sampler)) != 0};
}

Id FunctionWriter::write_resource_access(const Instruction& instruction) {
    if (const vsir::Stage stage = module_.properties.stage;
        vsir::stages::graphics.contains(stage) && writes_memory(instruction.op))
        out_.require(stage == vsir::Stage::pixel ? D3DSPV_FEATURE_FRAGMENT_STORES_AND_ATOMICS
                                                 : D3DSPV_FEATURE_VERTEX_STORES_AND_ATOMICS);
    const vsir::Binding& binding = module_.binding_of(instruction);
    if (instruction.op == vsir::Op::load_word) {
        const Id pointer = descriptors_.word_pointer(instruction.immediate, instruction.type);
        return out_.compute(Op::OpLoad, result_type(instruction), pointer);
    }
    if (family_of(instruction.op) == vsir::Family::image)
        return write_image_access(instruction, module_.view_of(binding));
    return binding.kind == vsir::BindingKind::texel_buffer ? write_texel_element(instruction, module_.view_of(binding))
                                                           : write_element_access(instruction, binding);
}

/// Returns the alignment that an access through an address or a raw access chain must state, or 0 for any other.
uint32_t FunctionWriter::stated_alignment(const Instruction& instruction) const {
    if (is_chained(instruction))
        return instruction.detail();
    if (!module_.binding_of(instruction).is_address())
        return 0;
    const Type moved = moved_type(instruction);
    if (moved.is_matrix())
        return 4;
    return moved.bytes() * (instruction.op == vsir::Op::load_constant ? moved.count() : 1);
}

/// Returns the pointer through which an instruction accesses a buffer.
Id FunctionWriter::buffer_pointer(const Instruction& instruction) {
    const Type moved = moved_type(instruction);
    const DescriptorRef ref = descriptor(instruction);
    if (!is_chained(instruction))
        return descriptors_.element_pointer(ref, moved, operand_id(instruction, 1));
    const Id structure = optional_id(instruction, 1);
    const vsir::Resource view = module_.view_of(module_.binding_of(instruction));
    const uint32_t stride = view.is_structured() ? view.stride : instruction.detail();
    return descriptors_.chained_pointer(ref, moved, stride, structure, operand_id(instruction, 2));
}

Id FunctionWriter::write_element_access(const Instruction& instruction, const vsir::Binding& binding) {
    if (instruction.op == vsir::Op::word_count || instruction.op == vsir::Op::half_count)
        return descriptors_.element_count(descriptor(instruction),
                                          instruction.op == vsir::Op::word_count ? vsir::u32 : vsir::u16);
    const Id pointer = buffer_pointer(instruction);
    if (instruction.op == vsir::Op::atomic_element) {
        if (instruction.type.bits() == 64)
            out_.require(D3DSPV_FEATURE_BUFFER_INT64_ATOMICS);
        return write_atomic(instruction, instruction.type, pointer, spv::Scope::Device, 2);
    }
    const bool stores = instruction.type.is_none();
    const Id value_or_type = stores ? id_of(last_operand(instruction)) : result_type(instruction);
    const uint32_t alignment = stated_alignment(instruction);
    if (alignment == 0) {
        if (!stores)
            return out_.compute(Op::OpLoad, value_or_type, pointer);
        out_.code.emit(Op::OpStore, pointer, value_or_type);
        return 0;
    }

    // An address has no variable to decorate, so Volatile goes on the access.
    using enum spv::MemoryAccessMask;
    const spv::MemoryAccessMask access = binding.declaration.is_volatile ? Aligned | Volatile : Aligned;
    if (!stores)
        return out_.compute(Op::OpLoad, value_or_type, pointer, access, alignment);
    out_.code.emit(Op::OpStore, pointer, value_or_type, access, alignment);
    return 0;
}

/// `type` is the type in memory. The comparand is the operand after `value_index`.
Id FunctionWriter::write_atomic(const Instruction& instruction, Type type, Id pointer, spv::Scope scope,
                                uint32_t value_index) {
    static constexpr std::array ops = {
        Op::OpAtomicIAdd, Op::OpAtomicAnd,  Op::OpAtomicOr,   Op::OpAtomicXor,      Op::OpAtomicSMin,
        Op::OpAtomicSMax, Op::OpAtomicUMin, Op::OpAtomicUMax, Op::OpAtomicExchange, Op::OpAtomicCompareExchange};
    const Op op = ops[instruction.detail()];
    const Id type_id = out_.type(type);
    const Id scope_id = out_.memory_scope(scope);
    const Id relaxed = out_.enumerant(spv::MemorySemanticsMask::MaskNone);
    const Id value = bitcast(type, instruction.type, operand_id(instruction, value_index));
    if (op != Op::OpAtomicCompareExchange)
        return bitcast(instruction.type, type, out_.compute(op, type_id, pointer, scope_id, relaxed, value));
    const Id comparand = bitcast(type, instruction.type, operand_id(instruction, value_index + 1));
    return bitcast(instruction.type, type,
                   out_.compute(op, type_id, pointer, scope_id, relaxed, relaxed, value, comparand));
}

} // namespace d3dspv::spirv
