#include "passes/linking.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

/// A mesh shader has a viewport for each primitive, so its threads share the primitives out between them.
void store_for_each_primitive(Builder& builder, ValueId count, ValueId viewport) {
    const Properties& properties = builder.module().properties;
    const auto [x, y, z] = properties.group_size;
    const ValueId thread = builder.emit(Op::load_system, u32, {}, number(SystemValue::thread_index_in_group));
    for (uint32_t first = 0; first < properties.output_primitives; first += x * y * z) {
        const ValueId primitive = builder.add(thread, first);
        builder.emit_guarded(builder.compare(Op::ult, primitive, count), Op::store_mesh_system, no_type,
                             {primitive, viewport}, number(SystemValue::viewport));
    }
}

} // namespace

bool writes_viewport(const Module& module) {
    return module.contains([](const Instruction& store) {
        return (store.op == Op::store_system || store.op == Op::store_mesh_system) &&
               store.subject() == number(SystemValue::viewport);
    });
}

ValueId viewport_of_view(Builder& builder, const Options& options) {
    const ValueId view = builder.emit(Op::load_system, u32, {}, number(SystemValue::view_id));
    const ValueId offsets = ParameterValues(builder, options.parameters).word(D3DSPV_PARAMETER_VIEW_VIEWPORTS);
    return builder.emit(Op::ubfe, u32, {offsets, builder.multiply(view, 8), builder.uint(8)});
}

void write_view_viewport(Builder& builder, const Options& options) {
    Module& module = builder.module();
    const auto viewport = [&] { return rasterised_value(builder, options, SystemValue::viewport, builder.uint(0)); };
    if (module.properties.stage != Stage::mesh) {
        for_each_output_vertex(
            builder, [&] { builder.emit(Op::store_system, no_type, {viewport()}, number(SystemValue::viewport)); });
        return;
    }
    // No output may be written before the counts are set.
    for (const BlockId block : module.layout) {
        for (const ValueId value : module.instructions(block)) {
            if (module.values[value].op != Op::set_mesh_counts)
                continue;
            builder.insert_after(block, value);
            store_for_each_primitive(builder, module.operand(value, 1), viewport());
        }
    }
}

} // namespace d3dspv::passes
