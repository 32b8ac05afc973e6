#include "spirv/function_writer.h"

namespace d3dspv::spirv {

using spv::Op;
using vsir::Type;

/// The resource of an instruction, or with the index 1 its sampler.
DescriptorRef FunctionWriter::descriptor(const Instruction& instruction, uint32_t index) {
    const ValueId element = operand(instruction, index);
    return {vsir::ResourceId{index == 0 ? instruction.subject() : instruction.detail()},
            optional_id(instruction, index), element != ValueId::none && !module_.values[element].is_constant(),
            (instruction.flags & (index == 0 ? vsir::Flags::non_uniform : vsir::Flags::non_uniform_sampler)) != 0};
}

Id FunctionWriter::write_resource_access(const Instruction& instruction) {
    if (const vsir::Stage stage = module_.properties.stage;
        has_trait(instruction.op, vsir::traits::effect) && stage != vsir::Stage::compute)
        out_.require(stage == vsir::Stage::pixel ? D3DSPV_FEATURE_FRAGMENT_STORES_AND_ATOMICS
                                                 : D3DSPV_FEATURE_VERTEX_STORES_AND_ATOMICS);
    const auto element_pointer = [&](Type element) {
        const DescriptorRef ref = descriptor(instruction);
        return descriptors_.element_pointer(ref, element, operand_id(instruction, 1));
    };
    switch (instruction.op) {
    case vsir::Op::load_constant:
    case vsir::Op::load_element: {
        const Id pointer = element_pointer(instruction.type);
        return out_.compute(Op::OpLoad, result_type(instruction), pointer);
    }
    case vsir::Op::store_element: {
        const Id pointer = element_pointer(module_.type_of(operand(instruction, 2)));
        out_.code.emit(Op::OpStore, pointer, operand_id(instruction, 2));
        return 0;
    }
    case vsir::Op::atomic_element:
        if (instruction.type.bits() == 64)
            out_.require(D3DSPV_FEATURE_BUFFER_INT64_ATOMICS);
        return write_atomic(instruction, instruction.type, element_pointer(instruction.type), spv::Scope::Device, 2);
    case vsir::Op::word_count: return descriptors_.word_count(descriptor(instruction));
    case vsir::Op::add_to_counter: {
        Instruction add = instruction;
        add.immediate = pack_immediate(instruction.subject(), vsir::Atomic::add);
        return write_atomic(add, vsir::u32, descriptors_.counter_pointer(descriptor(instruction)), spv::Scope::Device,
                            1);
    }
    default: return write_image_access(instruction);
    }
}

/// `type` is that of the memory. The comparand follows the value.
Id FunctionWriter::write_atomic(const Instruction& instruction, Type type, Id pointer, spv::Scope scope,
                                uint32_t value_index) {
    static constexpr std::array ops = {
        Op::OpAtomicIAdd, Op::OpAtomicAnd,  Op::OpAtomicOr,   Op::OpAtomicXor,      Op::OpAtomicSMin,
        Op::OpAtomicSMax, Op::OpAtomicUMin, Op::OpAtomicUMax, Op::OpAtomicExchange, Op::OpAtomicCompareExchange};
    const Op op = ops[instruction.detail()];
    const Id type_id = out_.type(type);
    const Id scope_id = out_.enumerant(scope);
    const Id relaxed = out_.enumerant(spv::MemorySemanticsMask::MaskNone);
    const Id value = bitcast(type, instruction.type, operand_id(instruction, value_index));
    if (op != Op::OpAtomicCompareExchange)
        return bitcast(instruction.type, type, out_.compute(op, type_id, pointer, scope_id, relaxed, value));
    const Id comparand = bitcast(type, instruction.type, operand_id(instruction, value_index + 1));
    return bitcast(instruction.type, type,
                   out_.compute(op, type_id, pointer, scope_id, relaxed, relaxed, value, comparand));
}

} // namespace d3dspv::spirv
