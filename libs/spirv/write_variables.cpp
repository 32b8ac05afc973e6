#include "base/limits.h"
#include "spirv/function_writer.h"
#include "vsir/constants.h"

namespace d3dspv::spirv {

using spv::Op;
using spv::StorageClass;

namespace {

StorageClass storage_class_of(const vsir::Array& array, const vsir::Properties& properties) {
    switch (array.storage) {
    case vsir::Storage::shared: return StorageClass::Workgroup;
    case vsir::Storage::task_payload: return StorageClass::TaskPayloadWorkgroupEXT;
    case vsir::Storage::payload: return StorageClass::RayPayloadKHR;
    case vsir::Storage::incoming_payload: return StorageClass::IncomingRayPayloadKHR;
    case vsir::Storage::callable_data: return StorageClass::CallableDataKHR;
    case vsir::Storage::incoming_callable_data: return StorageClass::IncomingCallableDataKHR;
    case vsir::Storage::hit_attributes: return StorageClass::HitAttributeKHR;
    case vsir::Storage::hit_object_attributes:
        return properties.has_nv_hit_objects ? StorageClass::HitObjectAttributeNV : storage_hit_object_attribute;
    default: return array.initial.empty() ? StorageClass::Function : StorageClass::Private;
    }
}

} // namespace

Id FunctionWriter::temp_variable(const Instruction& instruction) {
    const vsir::TempId temp{instruction.immediate};
    if (!temps_[temp])
        temps_[temp] = out_.variable(StorageClass::Function, out_.type(module_.temps[temp].type));
    return temps_[temp];
}

FunctionWriter::ArrayVariable FunctionWriter::declare_array(const vsir::Array& array) {
    const Id element = out_.type(array.element);
    // A triangle's attributes must be declared as a vector.
    const bool is_pair =
        array.storage >= vsir::Storage::hit_attributes && array.element == vsir::f32 && array.length == 2;
    const uint32_t length = array.length + array.padding;
    const Id type = is_pair ? out_.type(vsir::f32x2) : out_.array_type(element, length);
    Id initial = 0;
    if (array.initial.size() == 1 && is_all(module_, array.initial[0], 0)) {
        initial = out_.zero_of(type);
    } else if (!array.initial.empty()) {
        limits::initial_values.check(initial_count_ += array.length);
        std::vector<uint32_t> words = {type, 0};
        for (uint32_t i = 0; i < length; ++i)
            words.push_back(i < array.initial.size() ? id_of(array.initial[i]) : out_.zero(array.element));
        initial = words[1] = out_.new_id();
        out_.globals.emit_list(Op::OpConstantComposite, words);
    }
    const StorageClass storage = storage_class_of(array, module_.properties);
    if (!initial && array.starts_as_zero)
        initial = out_.zero_of(type);
    const Id variable = out_.variable(storage, type, initial);
    return {variable, out_.pointer_type(storage, element)};
}

const FunctionWriter::ArrayVariable& FunctionWriter::array_variable(vsir::ArrayId id) {
    if (!arrays_[id].variable)
        arrays_[id] = declare_array(module_.arrays[id]);
    return arrays_[id];
}

/// Accesses to one element share a pointer within a block. If the index is a constant, all blocks share it.
Id FunctionWriter::array_pointer(const Instruction& instruction) {
    const ArrayVariable& array = array_variable(vsir::ArrayId{instruction.subject()});
    const Id index = operand_id(instruction, 0);
    const bool is_fixed = module_.values[operand(instruction, 0)].is_constant();
    const Id label = is_fixed ? blocks_[BlockId::entry].label : label_;
    ElementPointer& recent = recent_pointers_[(index + 37 * instruction.subject()) % recent_pointer_count];
    if (recent.label != label || recent.variable != array.variable || recent.index != index) {
        recent = {label, array.variable, index, out_.new_id()};
        (is_fixed ? out_.prologue : out_.code)
            .emit(Op::OpAccessChain, array.pointer_type, recent.pointer, array.variable, index);
    }
    return recent.pointer;
}

Id FunctionWriter::write_variable_access(const Instruction& instruction) {
    const bool is_temp = info(instruction.op).subject == vsir::Immediate::temp;
    const Id pointer = is_temp ? temp_variable(instruction) : array_pointer(instruction);
    if (instruction.op == vsir::Op::atomic_array) {
        if (instruction.type.bits() == 64)
            out_.require(D3DSPV_FEATURE_SHARED_INT64_ATOMICS);
        return write_atomic(instruction, instruction.type, pointer, spv::Scope::Workgroup, 1);
    }
    if (usage_.has_matrices && !is_temp &&
        module_.arrays[vsir::ArrayId{instruction.subject()}].storage == vsir::Storage::shared) [[unlikely]]
        return instruction.type.is_none()
                   ? write_modelled_access(instruction, Op::OpStore, pointer, {id_of(last_operand(instruction))})
                   : write_modelled_access(instruction, Op::OpLoad, pointer, {});
    if (!instruction.type.is_none())
        return out_.compute(Op::OpLoad, result_type(instruction), pointer);
    out_.code.emit(Op::OpStore, pointer, id_of(last_operand(instruction)));
    return 0;
}

} // namespace d3dspv::spirv
