// An index past a declared array is only reported, and not changed: in a descriptor table it reaches the next
// descriptor, and games rely on that.
#include "passes/report_indices.h"

#include "passes/passes.h"
#include "vsir/rewrite.h"

namespace d3dspv::passes {

using namespace vsir;

void report_index(Builder& builder, ValueId access, const Resource& resource, ValueId index, ValueId last) {
    const auto known_index = known_bits(builder.module(), index);
    const auto known_last = known_bits(builder.module(), last);
    if (known_index && known_last && *known_index <= *known_last)
        return;
    const d3dspv_fault_kind kind =
        resource.kind == ResourceKind::sampler ? D3DSPV_FAULT_SAMPLER_INDEX : D3DSPV_FAULT_DESCRIPTOR_INDEX;
    builder.emit(Op::report_fault, no_type,
                 {builder.compare(Op::ult, last, index), builder.uint(kind),
                  builder.uint(builder.module().origin_near(access)), index, builder.add(last, 1)});
}

void report_indices(Module& module, const Instrumentation& instrumentation) {
    if (!instrumentation.checks_indices)
        return;
    Builder builder(module);
    const auto check = [&](ValueId access, uint32_t operand, ResourceId id) {
        const Resource& resource = module.resources[id];
        const ValueId index = module.operand(access, operand);
        if (index != ValueId::none && resource.count != Resource::unbounded)
            report_index(builder, access, resource, index, builder.uint(resource.count - 1));
    };
    rewrite(builder, [&](ValueId value) {
        const Instruction instruction = module.values[value];
        if (accesses_resource(instruction.op))
            check(value, 0, ResourceId{instruction.subject()});
        if (info(instruction.op).detail == Immediate::resource)
            check(value, 1, ResourceId{instruction.detail()});
        return value;
    });
}

} // namespace d3dspv::passes
