// Direct3D ends a geometry shader when it has emitted as many vertices as it declares. In Vulkan, emitting more is
// undefined, and the shader's later writes to memory still happen.
#include "passes/passes.h"
#include "vsir/flow_graph.h"
#include "vsir/rewrite.h"

#include <algorithm>

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// Whether the shader could emit, or write to memory, after its last allowed vertex.
bool may_pass_limit(const Module& module) {
    uint32_t emits = 0;
    bool has_writes = false;
    for (const ValueId value : module.non_arithmetic) {
        const Op op = module.values[value].op;
        emits += op == Op::emit_vertex ? 1 : 0;
        has_writes = has_writes || writes_resource(op);
    }
    const uint32_t limit = module.properties.output_vertices;
    return emits != 0 && (emits > limit || (emits == limit && has_writes) || FlowGraph(module).has_cycles());
}

/// Inserts a return that is taken when `count` is at the limit. Returns the block that holds the remaining code.
BlockId return_at_limit(Builder& builder, ValueId count, std::vector<BlockId>& layout) {
    Module& module = builder.module();
    const ValueId is_full = builder.compare(Op::ieq, count, builder.uint(module.properties.output_vertices));
    const BlockId block = builder.block();
    const BlockId end = layout.emplace_back(module.add_block());
    const BlockId rest = layout.emplace_back(module.split_block(block, builder.position()));
    module.set_return(end);
    module.set_branch(block, is_full, {end}, {rest});
    return rest;
}

/// Returns a TEMP that starts as zero. A shader that may emit no vertex ends right there.
TempId start_count(Module& module) {
    Builder builder(module);
    const TempId emitted = module.temps.add({u32});
    builder.insert_after(BlockId::entry, ValueId::none);
    builder.store_temp(emitted, builder.uint(0));
    if (module.properties.output_vertices == 0) {
        std::vector<BlockId> added;
        return_at_limit(builder, builder.uint(0), added);
        module.layout.insert(module.layout.begin() + 1, added.begin(), added.end());
    }
    return emitted;
}

} // namespace

void limit_vertices(Module& module) {
    if (module.properties.stage != Stage::geometry || !may_pass_limit(module))
        return;
    const TempId emitted = start_count(module);
    const auto is_emit = [](const Instruction& each) { return each.op == Op::emit_vertex; };
    expand_into_blocks(module, is_emit, [&](Builder& builder, BlockId block, ValueId, ValueId emit, auto& layout) {
        builder.insert_after(block, emit);
        const ValueId count = builder.add(builder.load_temp(emitted), 1);
        builder.store_temp(emitted, count);
        return return_at_limit(builder, count, layout);
    });
    module.forget_structure();
}

} // namespace d3dspv::passes
