// Writes what SPV_NV_shader_invocation_reorder does differently from the common extension that followed it.
#include "base/error.h"
#include "spirv/function_writer.h"
#include "vsir/constants.h"

namespace d3dspv::spirv {

using spv::Op;

namespace {

/// Each pair has the same operands. These are the instructions that NVAPI's intrinsics need.
constexpr std::pair<Op, Op> nv_hit_opcodes[] = {
    {hit_op::type, Op::OpTypeHitObjectNV},
    {hit_op::record_empty, Op::OpHitObjectRecordEmptyNV},
    {hit_op::trace, Op::OpHitObjectTraceRayNV},
    {hit_op::execute, Op::OpHitObjectExecuteShaderNV},
    {hit_op::reorder, Op::OpReorderThreadWithHitObjectNV},
    {hit_op::attributes, Op::OpHitObjectGetAttributesNV},
    {hit_op::hit_kind, Op::OpHitObjectGetHitKindNV},
    {hit_op::primitive_index, Op::OpHitObjectGetPrimitiveIndexNV},
    {hit_op::geometry_index, Op::OpHitObjectGetGeometryIndexNV},
    {hit_op::instance_id, Op::OpHitObjectGetInstanceIdNV},
    {hit_op::custom_index, Op::OpHitObjectGetInstanceCustomIndexNV},
    {hit_op::world_origin, Op::OpHitObjectGetWorldRayOriginNV},
    {hit_op::world_direction, Op::OpHitObjectGetWorldRayDirectionNV},
    {hit_op::t_min, Op::OpHitObjectGetRayTMinNV},
    {hit_op::t_max, Op::OpHitObjectGetRayTMaxNV},
    {hit_op::table_index, Op::OpHitObjectGetShaderBindingTableRecordIndexNV},
    {hit_op::record_address, Op::OpHitObjectGetShaderRecordBufferHandleNV},
    {hit_op::is_empty, Op::OpHitObjectIsEmptyNV},
    {hit_op::is_hit, Op::OpHitObjectIsHitNV},
    {hit_op::is_miss, Op::OpHitObjectIsMissNV},
    {op_hit_cluster_id, op_hit_cluster_id},
};

[[noreturn]] void refuse_common_hit_object() {
    unsupported("an operation on a hit object that VK_NV_ray_tracing_invocation_reorder lacks, in a shader that needs "
                "that extension,");
}

} // namespace

/// Returns the opcode of the module's extension for one of the common extension.
Op FunctionWriter::hit_opcode(Op common) const {
    if (!module_.properties.has_nv_hit_objects)
        return common;
    for (const auto& [known, own] : nv_hit_opcodes) {
        if (known == common)
            return own;
    }
    refuse_common_hit_object();
}

/// NVIDIA's instruction takes no ray flags.
void FunctionWriter::write_nv_miss(const Instruction& instruction, Id object) {
    if (!is_all(module_, operand(instruction, operand_of(vsir::Op::record_miss, "flags")), 0))
        refuse_common_hit_object();
    emit_with(Op::OpHitObjectRecordMissNV, instruction, {object}, operand_of(vsir::Op::record_miss, "miss"), 5);
}

Id FunctionWriter::write_recorded_hit(const Instruction& instruction) {
    constexpr uint32_t object = operand_of(vsir::Op::record_hit, "object");
    if (!module_.properties.has_nv_hit_objects)
        malformed("record_hit needs the property nv_hit_objects");
    std::vector<uint32_t> words = {hit_object(instruction, object), descriptors_.load(descriptor(instruction), label_)};
    for (uint32_t i = object + 1; i < instruction.operand_count; ++i) {
        if (const Id id = optional_id(instruction, i))
            words.push_back(id);
    }
    words.push_back(array_variable(vsir::ArrayId{instruction.detail()}).variable);
    const bool has_stride = operand(instruction, operand_of(vsir::Op::record_hit, "stride")) != ValueId::none;
    out_.code.emit_list(has_stride ? Op::OpHitObjectRecordHitNV : Op::OpHitObjectRecordHitWithIndexNV, words);
    return 0;
}

} // namespace d3dspv::spirv
