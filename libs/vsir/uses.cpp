#include "vsir/uses.h"

namespace d3dspv::vsir {
namespace {

void note_use(Op op, ResourceUses& uses) {
    switch (op) {
    case Op::increment_counter:
    case Op::decrement_counter: uses.has_counter = true; return;
    case Op::buffer_is_mapped: uses.has_status = true; break;
    case Op::atomic_buffer:
    case Op::atomic_texel: uses.has_atomics = uses.is_read = uses.is_written = true; break;
    case Op::buffer_size:
    case Op::query_lod:
    case Op::dimensions:
    case Op::image_size:
    case Op::level_count:
    case Op::sample_count: break;
    case Op::trace_ray:
    case Op::trace_hit:
    case Op::record_hit:
    case Op::begin_query: uses.is_read = true; break;
    default: (writes_memory(op) ? uses.is_written : uses.is_read) = true;
    }
    uses.is_used = true;
}

} // namespace

IdVector<ResourceId, ResourceUses> find_uses(const Module& module) {
    IdVector<ResourceId, ResourceUses> uses(module.resources.size());
    for (const ValueId value : module.non_arithmetic) {
        const Instruction& instruction = module.values[value];
        if (instruction.op == Op::is_mapped) {
            const Instruction& load = module.values[module.operand(value, 0)];
            if (accesses_resource(load.op))
                uses[ResourceId{load.subject()}].has_status = true;
        }
        if (!accesses_resource(instruction.op))
            continue;
        ResourceUses& subject = uses[ResourceId{instruction.subject()}];
        note_use(instruction.op, subject);
        if (info(instruction.op).detail == Immediate::resource) {
            ResourceUses& sampler = uses[ResourceId{instruction.detail()}];
            sampler.is_used = true;
            if (instruction.op != Op::query_lod && module.operand(value, SampleOperand::reference) != ValueId::none)
                subject.is_compared = sampler.is_compared = true;
        }
    }
    return uses;
}

} // namespace d3dspv::vsir
