#include "spirv/usage.h"

#include "vsir/constants.h"

#include <algorithm>

namespace d3dspv::spirv {
namespace {

using namespace vsir;

void note_element(ResourceUsage& usage, Type element) {
    usage.is_aliased = usage.is_aliased || (!usage.element.is_none() && usage.element != element);
    usage.element = element;
}

void note_access(const Module& module, ValueId value, ResourceUsage& usage) {
    const Instruction& instruction = module.values[value];
    switch (instruction.op) {
    case vsir::Op::load_constant: {
        // Games index past the declared size, and expect what is bound there.
        const uint64_t row = known_bits(module, module.operand(value, 1)).value_or(Resource::max_constant_rows);
        usage.rows =
            std::max(usage.rows, static_cast<uint32_t>(std::min<uint64_t>(row + 1, Resource::max_constant_rows)));
        break;
    }
    case vsir::Op::load_element: note_element(usage, instruction.type); [[fallthrough]];
    case vsir::Op::load_texel:
        usage.is_read = true;
        usage.is_volatile = usage.is_volatile || (instruction.flags & Flags::precise);
        break;
    case vsir::Op::store_element: note_element(usage, module.type_of(module.operand(value, 2))); [[fallthrough]];
    case vsir::Op::store_texel: usage.is_written = true; break;
    case vsir::Op::atomic_element: note_element(usage, instruction.type); [[fallthrough]];
    case vsir::Op::atomic_texel: usage.is_read = usage.is_written = usage.has_atomics = true; break;
    default: break;
    }
}

/// DXC marks the arithmetic of a precise value, but not the loads that feed it.
void note_precise_operands(const Module& module, ValueId value, Usage& usage, uint32_t depth) {
    constexpr uint32_t search_depth = 3;
    for (const ValueId operand : module.operands(value)) {
        const Instruction& source = module.values[operand];
        if (source.op == vsir::Op::load_element || source.op == vsir::Op::load_texel)
            usage.resources[ResourceId{source.subject()}].is_volatile = true;
        else if (source.op >= vsir::Op::extract && source.op <= vsir::Op::bitcast && depth < search_depth)
            note_precise_operands(module, operand, usage, depth + 1);
    }
}

void note_numbers(const Module& module, ValueId value, Usage& usage) {
    const vsir::Op op = module.values[value].op;
    const std::span<const ValueId> operands = module.operands(value);
    const bool is_computed =
        !known_bits(module, op == vsir::Op::begin_query || op == vsir::Op::trace_hit ? operands.back() : operands[0]);
    (op < vsir::Op::trace_hit ? usage.computes_queries : usage.computes_hit_objects) |= is_computed;
    usage.computes_queries |= op == vsir::Op::record_query && !known_bits(module, operands[1]);
    usage.has_hit_objects |= op >= vsir::Op::trace_hit;
}

bool may_repack(vsir::Op op) {
    using enum vsir::Op;
    return op == trace_ray || op == call_shader || op == report_hit || op == trace_hit || op == invoke_hit ||
           op == reorder;
}

} // namespace

Usage::Usage(const Module& module) : resources(module.resources.size()) {
    for (const ValueId value : module.notable) {
        const Instruction& instruction = module.values[value];
        const OpInfo& op = info(instruction.op);
        if (instruction.op >= vsir::Op::begin_query) {
            note_numbers(module, value, *this);
        } else if (op.subject == Immediate::resource) {
            note_access(module, value, resources[ResourceId{instruction.subject()}]);
            if (instruction.op == vsir::Op::load_word)
                root_words.push_back(instruction.immediate);
        } else if (instruction.op == vsir::Op::is_mapped) {
            sparse_loads.push_back(module.operand(value, 0));
        } else if (instruction.op == vsir::Op::emit_vertex || instruction.op == vsir::Op::end_primitive) {
            has_streams = has_streams || instruction.immediate != 0;
        } else if (instruction.op == vsir::Op::barrier) {
            has_uav_barrier =
                has_uav_barrier || (instruction.immediate & (Barrier::uavs_in_group | Barrier::uavs_in_device));
        } else if (instruction.op == vsir::Op::discard) {
            demotes = true;
        }
        has_convergent_operations |= (op.traits & traits::convergent) != 0;
        has_wave_operations |= (op.traits & traits::wave) != 0;
        repacks |= may_repack(instruction.op);
    }

    // Only what a shader can write is ever volatile.
    bool reads_uav = false;
    for (const ResourceId id : resources.ids())
        reads_uav = reads_uav || (resources[id].is_read && module.resources[id].is_uav());
    if (reads_uav) {
        for (const ValueId value : module.values.ids()) {
            if ((module.values[value].flags & Flags::precise) && module.values[value].op != vsir::Op::none)
                note_precise_operands(module, value, *this, 0);
        }
    }

    std::sort(sparse_loads.begin(), sparse_loads.end());
    std::sort(root_words.begin(), root_words.end());
    root_words.erase(std::unique(root_words.begin(), root_words.end()), root_words.end());

    const auto is_heap_uav = [](const Resource& resource) { return resource.is_heap && resource.is_uav(); };
    if (std::count_if(module.resources.begin(), module.resources.end(), is_heap_uav) > 1) {
        for (const ResourceId id : resources.ids())
            resources[id].is_aliased = resources[id].is_aliased || is_heap_uav(module.resources[id]);
    }
}

} // namespace d3dspv::spirv
