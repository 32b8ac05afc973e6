#include "spirv/function_writer.h"

namespace d3dspv::spirv {

using spv::Op;
using vsir::Direction;
using vsir::Type;

/// Returns a pointer into an input or output. `vertex` and `component` are ids, or 0 if there is no such index.
Id FunctionWriter::stage_pointer(Direction direction, Type type, Id variable, Id vertex, Id component) {
    if (!vertex && !component)
        return variable;
    const Id pointer_type = out_.pointer_type(
        direction == Direction::input ? spv::StorageClass::Input : spv::StorageClass::Output, out_.type(type));
    if (vertex && component)
        return out_.compute(Op::OpAccessChain, pointer_type, variable, vertex, component);
    return out_.compute(Op::OpAccessChain, pointer_type, variable, vertex ? vertex : component);
}

/// Returns the id of an access's vertex index, or 0. A hull shader writes its own control point, and a pixel shader
/// reads a flat input from the first vertex.
Id FunctionWriter::vertex_of(const Instruction& instruction, bool has_vertices) {
    if (!has_vertices)
        return 0;
    if (!instruction.type.is_none() || module_.properties.stage == vsir::Stage::mesh)
        return instruction.operand_count ? operand_id(instruction, 0) : out_.uint(0);
    const Id invocation = stage_.system_value(vsir::SystemValue::invocation_id, Direction::input);
    return out_.compute(Op::OpLoad, out_.type(vsir::u32), invocation);
}

Id FunctionWriter::write_varying_access(const Instruction& instruction) {
    const vsir::VaryingId id{instruction.subject()};
    const vsir::Varying& declared = module_.varyings[id];
    const Id variable = stage_.varying(id);
    const Id vertex = vertex_of(instruction, stage_.has_vertices(declared));
    if (!instruction.type.is_none()) {
        const Id pointer = stage_pointer(declared.direction, declared.type, variable, vertex, 0);
        return bitcast(instruction.type, declared.type, out_.compute(Op::OpLoad, out_.type(declared.type), pointer));
    }
    const Type given = module_.type_of(last_operand(instruction));
    const Type stored = declared.type.with_count(given.count());
    const Id value = bitcast(stored, given, id_of(last_operand(instruction)));
    const Id component = stored == declared.type ? 0 : out_.uint(instruction.detail());
    out_.code.emit(Op::OpStore, stage_pointer(Direction::output, stored, variable, vertex, component), value);
    return 0;
}

Id FunctionWriter::write_interpolation(const Instruction& instruction) {
    const Id variable = stage_.varying(vsir::VaryingId{instruction.subject()});
    out_.require(D3DSPV_FEATURE_SAMPLE_RATE_SHADING);
    out_.add_capability(spv::Capability::InterpolationFunction);
    out_.uses_glsl_instructions = true;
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
    const bool loads = !instruction.type.is_none();
    const Direction direction =
        loads && instruction.op != vsir::Op::load_system_output ? Direction::input : Direction::output;
    const Type moved = loads ? instruction.type : module_.type_of(last_operand(instruction));
    const Id variable = stage_.system_value(value, direction);
    const Id vertex = vertex_of(instruction, stage_.has_vertices(value, direction));
    const Id component =
        StageVariables::is_array(value) || moved != type_of(value) ? out_.uint(instruction.detail()) : 0;
    const Id pointer = stage_pointer(direction, moved, variable, vertex, component);
    if (loads)
        return out_.compute(Op::OpLoad, result_type(instruction), pointer);
    out_.code.emit(Op::OpStore, pointer, id_of(last_operand(instruction)));
    return 0;
}

Id FunctionWriter::write_stream_operation(const Instruction& instruction) {
    const bool emits = instruction.op == vsir::Op::emit_vertex;
    if (usage_.has_streams)
        out_.code.emit(emits ? Op::OpEmitStreamVertex : Op::OpEndStreamPrimitive, out_.uint(instruction.immediate));
    else
        out_.code.emit(emits ? Op::OpEmitVertex : Op::OpEndPrimitive);
    return 0;
}

} // namespace d3dspv::spirv
