#include "spirv/function_writer.h"

namespace d3dspv::spirv {

using spv::Op;
using spv::StorageClass;
using vsir::Type;

Id FunctionWriter::temp_variable(const Instruction& instruction) {
    const vsir::TempId temp{instruction.immediate};
    if (!temps_[temp])
        temps_[temp] = out_.variable(StorageClass::Function, out_.type(module_.temps[temp].type));
    return temps_[temp];
}

FunctionWriter::ArrayVariable FunctionWriter::declare_array(const vsir::Array& array) {
    const Id element = out_.type(array.element);
    const Id type = out_.array_type(element, array.length);
    Id initial = 0;
    if (!array.initial.empty()) {
        std::vector<uint32_t> words = {type, 0};
        for (uint32_t i = 0; i < array.length; ++i)
            words.push_back(i < array.initial.size() ? id_of(array.initial[i]) : out_.zero(array.element));
        initial = words[1] = out_.new_id();
        out_.globals.emit_list(Op::OpConstantComposite, words);
    }
    const StorageClass storage = array.storage == vsir::Storage::shared ? StorageClass::Workgroup
                                 : initial                              ? StorageClass::Private
                                                                        : StorageClass::Function;
    const Id variable = out_.variable(storage, type, initial);
    return {variable, out_.pointer_type(storage, element)};
}

Id FunctionWriter::array_pointer(const Instruction& instruction) {
    const vsir::ArrayId id{instruction.subject()};
    if (!arrays_[id].variable)
        arrays_[id] = declare_array(module_.arrays[id]);
    return out_.compute(Op::OpAccessChain, arrays_[id].pointer_type, arrays_[id].variable, operand_id(instruction, 0));
}

Id FunctionWriter::write_variable_access(const Instruction& instruction) {
    const bool is_temp = info(instruction.op).subject == vsir::Immediate::temp;
    const Id pointer = is_temp ? temp_variable(instruction) : array_pointer(instruction);
    if (instruction.op == vsir::Op::atomic_array) {
        if (instruction.type.bits() == 64)
            out_.require(D3DSPV_FEATURE_SHARED_INT64_ATOMICS);
        return write_atomic(instruction, instruction.type, pointer, spv::Scope::Workgroup, 1);
    }
    if (!instruction.type.is_none())
        return out_.compute(Op::OpLoad, result_type(instruction), pointer);
    out_.code.emit(Op::OpStore, pointer, operand_id(instruction, instruction.operand_count - 1U));
    return 0;
}

Id FunctionWriter::component_pointer(StorageClass storage, Type type, Id variable, uint32_t component) {
    const Id pointer_type = out_.pointer_type(storage, out_.type(type));
    return out_.compute(Op::OpAccessChain, pointer_type, variable, out_.uint(component));
}

Id FunctionWriter::write_varying_access(const Instruction& instruction) {
    const vsir::VaryingId id{instruction.subject()};
    const Type declared = module_.varyings[id].type;
    const Id variable = stage_.varying(id);
    if (instruction.op == vsir::Op::load_input)
        return bitcast(instruction.type, declared, out_.compute(Op::OpLoad, out_.type(declared), variable));
    if (instruction.op == vsir::Op::store_output) {
        const Type given = module_.type_of(operand(instruction, 0));
        const Type stored = declared.with_count(given.count());
        const Id value = bitcast(stored, given, operand_id(instruction, 0));
        out_.code.emit(Op::OpStore,
                       stored == declared
                           ? variable
                           : component_pointer(StorageClass::Output, stored, variable, instruction.detail()),
                       value);
        return 0;
    }

    out_.require(D3DSPV_FEATURE_SAMPLE_RATE_SHADING);
    out_.add_capability(spv::Capability::InterpolationFunction);
    const Id type = result_type(instruction);
    if (instruction.op == vsir::Op::load_at_centroid)
        return out_.compute(Op::OpExtInst, type, Assembler::glsl_instructions, GLSLstd450InterpolateAtCentroid,
                            variable);
    const GLSLstd450 function =
        instruction.op == vsir::Op::load_at_sample ? GLSLstd450InterpolateAtSample : GLSLstd450InterpolateAtOffset;
    return out_.compute(Op::OpExtInst, type, Assembler::glsl_instructions, function, variable,
                        operand_id(instruction, 0));
}

Id FunctionWriter::write_system_access(const Instruction& instruction) {
    const auto value = static_cast<vsir::SystemValue>(instruction.subject());
    const bool loads = instruction.op == vsir::Op::load_system;
    const Type moved = loads ? instruction.type : module_.type_of(operand(instruction, 0));
    Id pointer = stage_.system_value(value, loads ? vsir::Direction::input : vsir::Direction::output);
    if (StageVariables::is_array(value) || moved != type_of(value))
        pointer =
            component_pointer(loads ? StorageClass::Input : StorageClass::Output, moved, pointer, instruction.detail());
    if (loads)
        return out_.compute(Op::OpLoad, result_type(instruction), pointer);
    out_.code.emit(Op::OpStore, pointer, operand_id(instruction, 0));
    return 0;
}

} // namespace d3dspv::spirv
