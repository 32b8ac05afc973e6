#include "passes/linking.h"
#include "passes/passes.h"
#include "passes/value_range.h"
#include "vsir/rewrite.h"
#include "vsir/stage_interface.h"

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
    return !module.contains([](const Instruction& store) {
        return store.op == Op::store_system && store.subject() == number(SystemValue::point_size);
    });
}

/// Direct3D's points are one pixel wide. In Vulkan their size is undefined unless it is written.
void write_point_size(Builder& builder) {
    for_each_output_vertex(builder, [&] {
        builder.emit(Op::store_system, no_type, {builder.real(f32, 1)}, number(SystemValue::point_size));
    });
}

/// A domain shader may omit the last patch constants or control-point registers of its hull shader, so the locations of
/// each kind should not depend on the count of the other. Control points therefore keep their registers, and patch
/// constants count down from a fixed location. If the two would overlap, the control points follow the patch constants
/// instead.
void place_patch_constants(Module& module, const Options& options) {
    // This leaves room for the built-ins within the 120 components that devices allow a patch.
    constexpr uint32_t location_count = 24;
    const Direction direction = module.properties.stage == Stage::hull ? Direction::output : Direction::input;
    uint32_t control_points = 0;
    for (const Varying& varying : module.varyings) {
        if (varying.direction == direction && !varying.is_patch)
            control_points = std::max(control_points, varying.location + 1);
    }
    for (const SystemRegister& held : module.system_registers) {
        if (held.direction == direction)
            control_points = std::max(control_points, held.location + 1);
    }
    const Parameter* offset =
        direction == Direction::input ? options.parameter(D3DSPV_PARAMETER_LOCATION_OFFSET) : nullptr;
    if (offset)
        module.properties.patch_registers = offset->value[0];
    const uint32_t total =
        options.linkage.control_point_registers.value_or(control_points) + module.properties.patch_registers;
    if (total > StageInterface::register_count)
        module.unkept_rules.set(D3DSPV_RULE_OUTPUT_LIMIT);
    if (offset ? offset->value[0] != 0 : total > location_count)
        return;
    module.properties.patch_registers = 0;
    for (Varying& varying : module.varyings) {
        if (varying.is_patch && varying.location < location_count)
            varying.location = location_count - 1 - varying.location;
    }
}

} // namespace

ValueId rasterised_value(Builder& builder, const Options& options, SystemValue value, ValueId written) {
    constexpr uint32_t viewport_count = 16;
    if (!is_replaced_by_rasteriser(value, options)) {
        if (value == SystemValue::layer && !is_all(builder.module(), written, 0))
            builder.module().unkept_rules.set(D3DSPV_RULE_LAYER_BOUNDS);
        return written;
    }
    if (value == SystemValue::viewport && options.parameter(D3DSPV_PARAMETER_VIEW_VIEWPORTS))
        written = builder.add(written, viewport_of_view(builder, options));
    if (value == SystemValue::viewport && upper_bound(builder.module(), written) < viewport_count)
        return written;
    const ValueId count = value == SystemValue::viewport
                              ? builder.uint(viewport_count)
                              : builder.emit(Op::load_parameter, u32, {builder.uint(1)}, D3DSPV_PARAMETER_LAYER_COUNT);
    return builder.select(builder.compare(Op::ult, written, count), written, builder.uint(0));
}

void link(Module& module, const Options& options) {
    if (!stages::with_varyings.contains(module.properties.stage))
        return;
    Builder builder(module);
    link_inputs(builder, options);
    if (module.properties.stage == Stage::hull || module.properties.stage == Stage::domain)
        place_patch_constants(module, options);
    if (module.properties.stage == Stage::pixel) {
        link_targets(builder, options);
    } else if (module.properties.stage != Stage::hull) {
        const bool adds_viewport = options.parameter(D3DSPV_PARAMETER_VIEW_VIEWPORTS) && !writes_viewport(module);
        const bool adds_point_size = needs_point_size(module, options.target);
        if (module.properties.stage == Stage::mesh)
            link_mesh(builder, options);
        else
            link_vertices(builder, options, adds_point_size);
        module.properties.has_default_point_size =
            module.properties.stage != Stage::mesh && options.target.lists(D3DSPV_FEATURE_MAINTENANCE_5);
        if (adds_viewport)
            write_view_viewport(builder, options);
        if (adds_point_size)
            write_point_size(builder);
        const Parameter* invariance = options.parameter(D3DSPV_PARAMETER_INVARIANT_POSITION);
        module.properties.has_invariant_position = !invariance || invariance->may_differ(0);
    }
}

} // namespace d3dspv::passes
