#include "base/error.h"
#include "spirv/function_writer.h"

namespace d3dspv::spirv {
namespace {

using spv::Op;
using vsir::Barrier;

Op reduction_op(uint32_t reduction) {
    static constexpr std::array ops = {
        Op::OpGroupNonUniformIAdd,      Op::OpGroupNonUniformFAdd,       Op::OpGroupNonUniformIMul,
        Op::OpGroupNonUniformFMul,      Op::OpGroupNonUniformSMin,       Op::OpGroupNonUniformUMin,
        Op::OpGroupNonUniformFMin,      Op::OpGroupNonUniformSMax,       Op::OpGroupNonUniformUMax,
        Op::OpGroupNonUniformFMax,      Op::OpGroupNonUniformBitwiseAnd, Op::OpGroupNonUniformBitwiseOr,
        Op::OpGroupNonUniformBitwiseXor};
    return ops[reduction];
}

Feature subgroup_stage_feature(vsir::Stage stage) {
    switch (stage) {
    case vsir::Stage::vertex: return D3DSPV_FEATURE_SUBGROUP_STAGE_VERTEX;
    case vsir::Stage::hull: return D3DSPV_FEATURE_SUBGROUP_STAGE_TESSELLATION_CONTROL;
    case vsir::Stage::domain: return D3DSPV_FEATURE_SUBGROUP_STAGE_TESSELLATION_EVALUATION;
    case vsir::Stage::geometry: return D3DSPV_FEATURE_SUBGROUP_STAGE_GEOMETRY;
    case vsir::Stage::pixel: return D3DSPV_FEATURE_SUBGROUP_STAGE_FRAGMENT;
    case vsir::Stage::compute: return D3DSPV_FEATURE_SUBGROUP_STAGE_COMPUTE;
    case vsir::Stage::amplification: return D3DSPV_FEATURE_SUBGROUP_STAGE_TASK;
    case vsir::Stage::mesh: return D3DSPV_FEATURE_SUBGROUP_STAGE_MESH;
    default: return D3DSPV_FEATURE_SUBGROUP_STAGE_RAY_TRACING;
    }
}

void require_subgroup_stage(Assembler& assembler, vsir::Stage stage, bool is_quad_operation) {
    // Every device supports the compute stage, so a list without it says nothing about stages.
    if (!assembler.target().allows(D3DSPV_FEATURE_SUBGROUP_STAGE_COMPUTE))
        return;
    assembler.require(D3DSPV_FEATURE_SUBGROUP_STAGE_COMPUTE);
    assembler.require(subgroup_stage_feature(stage));
    if (is_quad_operation && stage != vsir::Stage::pixel && stage != vsir::Stage::compute)
        assembler.require(D3DSPV_FEATURE_QUAD_OPERATIONS_IN_ALL_STAGES);
}

struct WaveInstruction {
    Op op;
    Feature feature;
    std::optional<spv::GroupOperation> grouping;
};

WaveInstruction wave_instruction_of(const vsir::Instruction& instruction) {
    using enum spv::GroupOperation;
    switch (instruction.op) {
    case vsir::Op::subgroup_is_first: return {Op::OpGroupNonUniformElect, D3DSPV_FEATURE_SUBGROUP_BASIC};
    case vsir::Op::subgroup_any: return {Op::OpGroupNonUniformAny, D3DSPV_FEATURE_SUBGROUP_VOTE};
    case vsir::Op::subgroup_all: return {Op::OpGroupNonUniformAll, D3DSPV_FEATURE_SUBGROUP_VOTE};
    case vsir::Op::subgroup_all_equal: return {Op::OpGroupNonUniformAllEqual, D3DSPV_FEATURE_SUBGROUP_VOTE};
    case vsir::Op::subgroup_ballot: return {Op::OpGroupNonUniformBallot, D3DSPV_FEATURE_SUBGROUP_BALLOT};
    case vsir::Op::subgroup_read_first: return {Op::OpGroupNonUniformBroadcastFirst, D3DSPV_FEATURE_SUBGROUP_BALLOT};
    // This is a shuffle because a broadcast would need a uniform lane index.
    case vsir::Op::wave_read_lane: return {Op::OpGroupNonUniformShuffle, D3DSPV_FEATURE_SUBGROUP_SHUFFLE};
    case vsir::Op::subgroup_reduce:
        return {reduction_op(instruction.immediate), D3DSPV_FEATURE_SUBGROUP_ARITHMETIC, Reduce};
    case vsir::Op::subgroup_prefix:
        return {reduction_op(instruction.immediate), D3DSPV_FEATURE_SUBGROUP_ARITHMETIC, ExclusiveScan};
    case vsir::Op::subgroup_match: return {Op::OpGroupNonUniformPartitionNV, D3DSPV_FEATURE_SUBGROUP_PARTITIONED};
    case vsir::Op::subgroup_multi_prefix:
        return {reduction_op(instruction.immediate), D3DSPV_FEATURE_SUBGROUP_PARTITIONED, PartitionedExclusiveScanNV};
    case vsir::Op::ballot_count: return {Op::OpGroupNonUniformBallotBitCount, D3DSPV_FEATURE_SUBGROUP_BALLOT, Reduce};
    case vsir::Op::ballot_prefix:
        return {Op::OpGroupNonUniformBallotBitCount, D3DSPV_FEATURE_SUBGROUP_BALLOT, ExclusiveScan};
    case vsir::Op::ballot_first: return {Op::OpGroupNonUniformBallotFindLSB, D3DSPV_FEATURE_SUBGROUP_BALLOT};
    case vsir::Op::ballot_last: return {Op::OpGroupNonUniformBallotFindMSB, D3DSPV_FEATURE_SUBGROUP_BALLOT};
    case vsir::Op::quad_read_lane: return {Op::OpGroupNonUniformQuadBroadcast, D3DSPV_FEATURE_SUBGROUP_QUAD};
    case vsir::Op::quad_swap: return {Op::OpGroupNonUniformQuadSwap, D3DSPV_FEATURE_SUBGROUP_QUAD};
    default: fail(Fault::internal, "{} has no SPIR-V form", info(instruction.op).name);
    }
}

} // namespace

Id FunctionWriter::write_wave_operation(const Instruction& instruction) {
    const auto [op, feature, grouping] = wave_instruction_of(instruction);
    out_.require(D3DSPV_FEATURE_SUBGROUP_BASIC);
    out_.require(feature);
    require_subgroup_stage(out_, module_.properties.stage, feature == D3DSPV_FEATURE_SUBGROUP_QUAD);

    std::array<uint32_t, 6> words = {result_type(instruction), out_.new_id(), out_.enumerant(spv::Scope::Subgroup)};
    // A partition is the only one of these that has no scope.
    uint32_t count = op == Op::OpGroupNonUniformPartitionNV ? 2 : 3;
    if (grouping)
        words[count++] = number(*grouping);
    for (uint32_t i = 0; i < instruction.operand_count; ++i) {
        words[count++] = operand_id(instruction, i);
        if (const vsir::Type type = module_.type_of(operand(instruction, i));
            type.bits() == 16 || type.scalar() == vsir::Scalar::u64)
            out_.require(D3DSPV_FEATURE_SUBGROUP_EXTENDED_TYPES);
    }
    if (instruction.op == vsir::Op::quad_swap)
        words[count++] = out_.uint(instruction.immediate);
    out_.code.emit_list(op, std::span(words).first(count));
    return words[1];
}

Id FunctionWriter::write_barrier(const Instruction& instruction) {
    const uint32_t flags = instruction.immediate;
    using enum spv::MemorySemanticsMask;
    if (flags & Barrier::wait_for_patch) {
        const Id patch = out_.enumerant(spv::Scope::Workgroup);
        const Id invocation = out_.enumerant(spv::Scope::Invocation);
        out_.code.emit(Op::OpControlBarrier, patch, invocation, out_.enumerant(MaskNone));
        return 0;
    }
    const bool has_group = module_.properties.has_group();
    uint32_t semantics = 0;
    if (has_group && (flags & Barrier::shared_memory))
        semantics |= number(WorkgroupMemory);
    if (flags & (Barrier::uavs_in_group | Barrier::uavs_in_device))
        semantics |= number(UniformMemory) | number(ImageMemory);
    if (semantics)
        semantics |= number(AcquireRelease);
    if (semantics && out_.uses_vulkan_memory_model())
        semantics |= number(MakeAvailable) | number(MakeVisible);

    const Id scope =
        out_.memory_scope(has_group && !(flags & Barrier::uavs_in_device) ? spv::Scope::Workgroup : spv::Scope::Device);
    if (flags & Barrier::wait_for_wave) {
        out_.require(D3DSPV_FEATURE_SUBGROUP_BASIC);
        require_subgroup_stage(out_, module_.properties.stage, false);
    }
    const Id semantics_id = out_.uint(semantics);
    if (has_group && (flags & Barrier::wait_for_group))
        out_.code.emit(Op::OpControlBarrier, out_.enumerant(spv::Scope::Workgroup), scope, semantics_id);
    else if (flags & Barrier::wait_for_wave)
        out_.code.emit(Op::OpControlBarrier, out_.enumerant(spv::Scope::Subgroup), scope, semantics_id);
    else if (semantics)
        out_.code.emit(Op::OpMemoryBarrier, scope, semantics_id);
    return 0;
}

Id FunctionWriter::write_interlock(const Instruction& instruction) {
    if (instruction.op == vsir::Op::end_interlock) {
        out_.code.emit(Op::OpEndInvocationInterlockEXT);
        return 0;
    }
    const bool is_per_sample = module_.properties.runs_per_sample;
    out_.require(is_per_sample ? D3DSPV_FEATURE_SAMPLE_INTERLOCK : D3DSPV_FEATURE_PIXEL_INTERLOCK);
    out_.add_mode(is_per_sample ? spv::ExecutionMode::SampleInterlockOrderedEXT
                                : spv::ExecutionMode::PixelInterlockOrderedEXT);
    out_.code.emit(Op::OpBeginInvocationInterlockEXT);
    return 0;
}

Id FunctionWriter::write_clock(const Instruction& instruction) {
    out_.require(D3DSPV_FEATURE_DEVICE_CLOCK);
    const Id type = result_type(instruction);
    return out_.compute(Op::OpReadClockKHR, type, out_.enumerant(spv::Scope::Device));
}

Id FunctionWriter::write_discard(const Instruction&) {
    out_.require(D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION);
    out_.code.emit(Op::OpDemoteToHelperInvocation);
    return 0;
}

Id FunctionWriter::write_is_helper(const Instruction&) {
    if (module_.properties.stage != vsir::Stage::pixel)
        return out_.zero(vsir::boolean);
    const Id type = out_.type(vsir::boolean);
    // Vulkan does not require the HelperInvocation built-in to reflect a demotion.
    if (usage_.demotes) {
        // The demotion may be in an unreachable block, which is not written, so the feature is required here too.
        out_.require(D3DSPV_FEATURE_DEMOTE_TO_HELPER_INVOCATION);
        return out_.compute(Op::OpIsHelperInvocationEXT, type);
    }
    return out_.compute(Op::OpLoad, type, stage_.helper_invocation());
}

} // namespace d3dspv::spirv
