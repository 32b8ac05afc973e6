#include "passes/linking.h"
#include "passes/passes.h"
#include "vsir/rewrite.h"

namespace d3dspv::passes {
namespace {

using namespace vsir;

bool needs_point_size(const Module& module, const Target& target) {
    const Properties& properties = module.properties;
    if (target.lists(D3DSPV_FEATURE_MAINTENANCE_5) || properties.stage == Stage::mesh)
        return false;
    if (properties.stage != Stage::vertex &&
        (!target.lists(D3DSPV_FEATURE_TESSELLATION_AND_GEOMETRY_POINT_SIZE) ||
         (properties.stage == Stage::geometry && properties.output_primitive != Primitive::points)))
        return false;
    return !module.has_notable([](const Instruction& store) {
        return store.op == Op::store_system && store.subject() == number(SystemValue::point_size);
    });
}

/// Direct3D's points are one pixel wide. In Vulkan their size is undefined unless it is written.
void write_point_size(Builder& builder) {
    const auto store = [&] {
        builder.emit(Op::store_system, no_type, {builder.real(f32, 1)}, number(SystemValue::point_size));
    };
    if (builder.module().properties.stage != Stage::geometry) {
        builder.insert_after(BlockId::entry, ValueId::none);
        store();
        return;
    }
    rewrite(builder, [&](ValueId value) {
        if (builder.module().values[value].op == Op::emit_vertex)
            store();
        return value;
    });
}

} // namespace

void link(Module& module, const Options& options) {
    // A module that is lowered has been through this before.
    if (module.is_lowered || (module.properties.stage >= Stage::compute && module.properties.stage != Stage::mesh))
        return;
    Builder builder(module);
    link_inputs(builder, options);
    if (module.properties.stage == Stage::pixel) {
        link_targets(builder, options);
    } else if (module.properties.stage != Stage::hull) {
        if (module.properties.stage == Stage::mesh)
            link_mesh(builder, options);
        else
            link_vertices(builder, options);
        if (needs_point_size(module, options.target))
            write_point_size(builder);
        const d3dspv_parameter* invariance = options.parameter(D3DSPV_PARAMETER_INVARIANT_POSITION);
        module.properties.has_invariant_position =
            !invariance || invariance->source != D3DSPV_PARAMETER_CONSTANT || invariance->value[0];
    }
}

} // namespace d3dspv::passes
