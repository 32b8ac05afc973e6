// Writes mesh shading, ray tracing, ray queries and hit objects.
#include "base/error.h"
#include "spirv/function_writer.h"
#include "vsir/constants.h"

namespace d3dspv::spirv {
namespace {

using spv::BuiltIn;
using spv::Op;
using vsir::RayState;

/// How a RayState is read from a built-in, a ray query and a hit object. Direct3D's InstanceIndex is Vulkan's
/// InstanceId, and Direct3D's InstanceID is Vulkan's InstanceCustomIndex.
struct StateSource {
    BuiltIn built_in;
    Op query;
    /// Whether the query instruction has an operand that selects the candidate or the committed hit.
    bool takes_hit;
    Op hit_object;
};

constexpr BuiltIn no_built_in = BuiltIn::Max;

// clang-format off
constexpr std::array<StateSource, vsir::ray_state_count> state_sources = {{
    {BuiltIn::LaunchIdKHR},
    {BuiltIn::LaunchSizeKHR},
    {BuiltIn::IncomingRayFlagsKHR, Op::OpRayQueryGetRayFlagsKHR, false, hit_op::ray_flags},
    {BuiltIn::RayTminKHR, Op::OpRayQueryGetRayTMinKHR, false, hit_op::t_min},
    {BuiltIn::RayTmaxKHR, Op::OpRayQueryGetIntersectionTKHR, true, hit_op::t_max},
    {BuiltIn::WorldRayOriginKHR, Op::OpRayQueryGetWorldRayOriginKHR, false, hit_op::world_origin},
    {BuiltIn::WorldRayDirectionKHR, Op::OpRayQueryGetWorldRayDirectionKHR, false, hit_op::world_direction},
    {BuiltIn::ObjectRayOriginKHR, Op::OpRayQueryGetIntersectionObjectRayOriginKHR, true, hit_op::object_origin},
    {BuiltIn::ObjectRayDirectionKHR, Op::OpRayQueryGetIntersectionObjectRayDirectionKHR,
     true, hit_op::object_direction},
    {BuiltIn::ObjectToWorldKHR, Op::OpRayQueryGetIntersectionObjectToWorldKHR, true, hit_op::object_to_world},
    {BuiltIn::WorldToObjectKHR, Op::OpRayQueryGetIntersectionWorldToObjectKHR, true, hit_op::world_to_object},
    {BuiltIn::InstanceId, Op::OpRayQueryGetIntersectionInstanceIdKHR, true, hit_op::instance_id},
    {BuiltIn::InstanceCustomIndexKHR, Op::OpRayQueryGetIntersectionInstanceCustomIndexKHR, true, hit_op::custom_index},
    {BuiltIn::RayGeometryIndexKHR, Op::OpRayQueryGetIntersectionGeometryIndexKHR, true, hit_op::geometry_index},
    {BuiltIn::PrimitiveId, Op::OpRayQueryGetIntersectionPrimitiveIndexKHR, true, hit_op::primitive_index},
    {BuiltIn::HitKindKHR, Op::OpNop, false, hit_op::hit_kind},
    {no_built_in, Op::OpRayQueryGetIntersectionTypeKHR, true},
    {no_built_in, Op::OpRayQueryGetIntersectionBarycentricsKHR, true},
    {no_built_in, Op::OpRayQueryGetIntersectionFrontFaceKHR, true},
    {no_built_in, Op::OpRayQueryGetIntersectionCandidateAABBOpaqueKHR, false},
    {no_built_in, Op::OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, true},
    {no_built_in, Op::OpNop, false, hit_op::table_index},
    {no_built_in, Op::OpNop, false, hit_op::record_address},
    {built_in_cluster_id, op_query_cluster_id, true, op_hit_cluster_id},
    {no_built_in, Op::OpNop, false, hit_op::is_hit},
    {no_built_in, Op::OpNop, false, hit_op::is_miss},
    {no_built_in, Op::OpNop, false, hit_op::is_empty},
}};
// clang-format on

} // namespace

/// Emits an instruction without a result. Its operands are `before`, then `count` of the VSIR operands from `first`,
/// and then `after` unless that is 0.
void FunctionWriter::emit_with(Op op, const Instruction& instruction, std::initializer_list<Id> before, uint32_t first,
                               uint32_t count, Id after) {
    std::vector<uint32_t> words(before);
    for (uint32_t i = first; i < first + count; ++i)
        words.push_back(operand_id(instruction, i));
    if (after)
        words.push_back(after);
    out_.code.emit_list(op, words);
}

Id FunctionWriter::opaque_pointer(OpaqueVariables& variables, Id type, ValueId index) {
    constexpr spv::StorageClass storage = spv::StorageClass::Private;
    const uint32_t count = size32(variables.variables);
    if (known_bits(module_, index).value_or(0) >= count)
        malformed("a ray query or hit object does not exist");
    Id& variable = variables.variables[variables.is_array ? 0 : module_.values[index].immediate];
    if (!variable)
        variable = out_.variable(storage, variables.is_array ? out_.array_type(type, count) : type);
    if (!variables.is_array)
        return variable;
    const Id pointer_type = out_.pointer_type(storage, type);
    return out_.compute(Op::OpAccessChain, pointer_type, variable, id_of(index));
}

Id FunctionWriter::query(const Instruction& instruction, uint32_t index) {
    out_.require(D3DSPV_FEATURE_RAY_QUERY);
    return opaque_pointer(queries_, out_.shared_type(Op::OpTypeRayQueryKHR), operand(instruction, index));
}

Id FunctionWriter::hit_object(const Instruction& instruction, uint32_t index) {
    return opaque_pointer(hit_objects_, out_.shared_type(hit_opcode(hit_op::type)), operand(instruction, index));
}

void FunctionWriter::clear_empty_hit_object() {
    out_.require(module_.properties.has_nv_hit_objects ? D3DSPV_FEATURE_INVOCATION_REORDER_NV
                                                       : D3DSPV_FEATURE_INVOCATION_REORDER);
    if (hit_objects_.variables.empty())
        malformed("there are no hit objects");
    const Id type = out_.shared_type(hit_opcode(hit_op::type));
    Id pointer = hit_objects_.variables[0] =
        out_.variable(spv::StorageClass::Private,
                      hit_objects_.is_array ? out_.array_type(type, size32(hit_objects_.variables)) : type);
    if (hit_objects_.is_array) {
        const Id pointer_type = out_.pointer_type(spv::StorageClass::Private, type);
        pointer = out_.compute(Op::OpAccessChain, pointer_type, pointer, out_.uint(0));
    }
    out_.code.emit(hit_opcode(hit_op::record_empty), pointer);
}

void FunctionWriter::write_trace(const Instruction& instruction) {
    const std::optional<uint64_t> flags = known_bits(module_, operand(instruction, 1));
    const bool may_skip = !flags || (*flags & vsir::RayFlags::skips_primitives);
    // The culling feature applies only to pipelines. For a ray query, rayQuery enables the same capability.
    if (may_skip && instruction.op == vsir::Op::begin_query)
        out_.add_capability(spv::Capability::RayTraversalPrimitiveCullingKHR);
    else if (may_skip && (flags || out_.target().allows(D3DSPV_FEATURE_RAY_PRIMITIVE_CULLING)))
        out_.require(D3DSPV_FEATURE_RAY_PRIMITIVE_CULLING);
    if (flags ? *flags & vsir::RayFlags::two_state_micromaps : out_.target().lists(D3DSPV_FEATURE_OPACITY_MICROMAP))
        out_.require(D3DSPV_FEATURE_OPACITY_MICROMAP);

    // The operands that describe the ray lie between the descriptor and the hit object or query.
    constexpr uint32_t ray_size = operand_of(vsir::Op::trace_hit, "object") - 1;
    constexpr uint32_t query_ray_size = operand_of(vsir::Op::begin_query, "query") - 1;
    const Id scene = descriptors_.load(descriptor(instruction), label_);
    if (instruction.op == vsir::Op::begin_query) {
        emit_with(Op::OpRayQueryInitializeKHR, instruction, {query(instruction, 1 + query_ray_size), scene}, 1,
                  query_ray_size);
        return;
    }
    const Id payload = array_variable(vsir::ArrayId{instruction.detail()}).variable;
    if (instruction.op == vsir::Op::trace_ray)
        emit_with(Op::OpTraceRayKHR, instruction, {scene}, 1, ray_size, payload);
    else
        emit_with(hit_opcode(hit_op::trace), instruction, {hit_object(instruction, 1 + ray_size), scene}, 1, ray_size,
                  payload);
}

void FunctionWriter::write_mesh_dispatch(const Instruction& instruction) {
    Id payload = 0;
    for (const vsir::ArrayId id : module_.arrays.ids()) {
        if (module_.arrays[id].storage == vsir::Storage::task_payload)
            payload = array_variable(id).variable;
    }
    emit_with(Op::OpEmitMeshTasksEXT, instruction, {}, 0, 3, payload);
}

Id FunctionWriter::write_ray_state(const Instruction& instruction) {
    const auto state = static_cast<RayState>(instruction.subject());
    const StateSource& source = state_sources[number(state)];
    const bool is_matrix = state == RayState::object_to_world || state == RayState::world_to_object;
    const Id part_type = result_type(instruction);
    const Id type = is_matrix ? out_.shared_type(Op::OpTypeMatrix, part_type, 4) : part_type;
    if (state == RayState::cluster_id)
        out_.require(D3DSPV_FEATURE_CLUSTER_ACCELERATION_STRUCTURE);
    Id whole = 0;
    if (instruction.op == vsir::Op::hit_state) {
        whole = out_.compute(hit_opcode(source.hit_object), type, hit_object(instruction, 0));
    } else if (instruction.op == vsir::Op::query_state) {
        const Id asked = query(instruction, 0);
        whole = source.takes_hit ? out_.compute(source.query, type, asked,
                                                out_.uint((instruction.detail() & vsir::committed_hit) ? 1 : 0))
                                 : out_.compute(source.query, type, asked);
    } else {
        Id& variable = ray_built_ins_[number(state)];
        if (!variable) {
            variable = out_.variable(spv::StorageClass::Input, type);
            out_.decorate(variable, spv::Decoration::BuiltIn, source.built_in);
            // Reporting a hit changes the current t, so the built-in is volatile.
            if (state == RayState::t_current && module_.properties.stage == vsir::Stage::intersection)
                out_.decorate(variable, spv::Decoration::Volatile);
        }
        whole = out_.compute(Op::OpLoad, type, variable);
    }
    return is_matrix ? out_.compute(Op::OpCompositeExtract, part_type, whole, instruction.detail() % 4) : whole;
}

Id FunctionWriter::write_hit_object_operation(const Instruction& instruction) {
    const Id object = hit_object(instruction, 0);
    const auto array = [&] { return array_variable(vsir::ArrayId{instruction.subject()}).variable; };
    switch (instruction.op) {
    case vsir::Op::record_miss:
        if (module_.properties.has_nv_hit_objects)
            write_nv_miss(instruction, object);
        else
            emit_with(hit_op::record_miss, instruction, {object}, 1, 6);
        break;
    case vsir::Op::set_table_index: emit_with(hit_opcode(hit_op::set_table_index), instruction, {object}, 1, 1); break;
    case vsir::Op::reorder: emit_with(hit_opcode(hit_op::reorder), instruction, {object}, 1, 2); break;
    case vsir::Op::invoke_hit: out_.code.emit(hit_opcode(hit_op::execute), object, array()); break;
    case vsir::Op::get_attributes: out_.code.emit(hit_opcode(hit_op::attributes), object, array()); break;
    default:
        emit_with(hit_opcode(hit_op::record_from_query), instruction,
                  {object, query(instruction, 1), out_.uint(0), array()}, 2,
                  operand(instruction, 2) == ValueId::none ? 0 : 1);
    }
    return 0;
}

Id FunctionWriter::write_ray_operation(const Instruction& instruction) {
    switch (instruction.op) {
    case vsir::Op::set_mesh_counts: emit_with(Op::OpSetMeshOutputsEXT, instruction, {}, 0, 2); return 0;
    case vsir::Op::dispatch_mesh: write_mesh_dispatch(instruction); return 0;
    case vsir::Op::trace_ray:
    case vsir::Op::trace_hit:
    case vsir::Op::begin_query: write_trace(instruction); return 0;
    case vsir::Op::call_shader:
        emit_with(Op::OpExecuteCallableKHR, instruction, {}, 0, 1,
                  array_variable(vsir::ArrayId{instruction.subject()}).variable);
        return 0;
    case vsir::Op::report_hit: {
        const std::array ids = {result_type(instruction), operand_id(instruction, 0), operand_id(instruction, 1)};
        return out_.compute(Op::OpReportIntersectionKHR, ids[0], ids[1], ids[2]);
    }
    case vsir::Op::ignore_hit: out_.code.emit(Op::OpIgnoreIntersectionKHR); return 0;
    case vsir::Op::accept_hit: out_.code.emit(Op::OpTerminateRayKHR); return 0;
    case vsir::Op::proceed: {
        const Id asked = query(instruction, 0);
        return out_.compute(Op::OpRayQueryProceedKHR, result_type(instruction), asked);
    }
    case vsir::Op::abort_query: out_.code.emit(Op::OpRayQueryTerminateKHR, query(instruction, 0)); return 0;
    case vsir::Op::commit_triangle:
        out_.code.emit(Op::OpRayQueryConfirmIntersectionKHR, query(instruction, 0));
        return 0;
    case vsir::Op::commit_procedural:
        emit_with(Op::OpRayQueryGenerateIntersectionKHR, instruction, {query(instruction, 0)}, 1, 1);
        return 0;
    default: fail(Fault::internal, "{} is not a ray operation", info(instruction.op).name);
    }
}

} // namespace d3dspv::spirv
