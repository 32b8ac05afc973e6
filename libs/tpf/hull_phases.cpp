#include "tpf/hull_phases.h"

#include "tpf/cursor.h"
#include "tpf/dispatch.h"
#include "tpf/handlers.h"
#include "tpf/temps.h"
#include "tpf/varyings.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

constexpr uint32_t max_phase_instances = 128;

/// The instances of a phase are translated one after another, so that the instance ID is a constant and the outputs
/// that each writes are known.
void translate_phase(Context& context) {
    context.phase.instance_count = 1;
    context.varyings.index_ranges.clear();
    context.arrays.indexable_temps.clear();
    Walker start = context.cursor.walker;
    for (advance(context); translate_declaration(context); advance(context))
        start = context.cursor.walker;

    for (context.phase.instance = 0; context.phase.instance < context.phase.instance_count; ++context.phase.instance) {
        context.cursor.walker = start;
        scan_writes(context, true);
        context.flow.begin_call(context.cursor.write_sets.take_next());
        advance(context);
        translate_code(context);
        context.flow.end_call();
        if (!context.flow.is_reachable())
            malformed("a hull shader phase never returns");
    }
}

} // namespace

void declare_phase_instances(Context& context) {
    context.phase.instance_count = context.instruction.literal(0);
    if (context.phase.instance_count > max_phase_instances)
        malformed("a phase has more than {} instances", max_phase_instances);
}

void translate_hull_shader(Context& context) {
    if (context.cursor.step != Walker::Step::end)
        malformed("a hull shader's code must be in a phase");
    std::optional<Opcode> phase = context.cursor.walker.next_phase();
    if (phase == Opcode::hs_control_point_phase) {
        translate_phase(context);
        store_outputs(context);
        phase = context.cursor.walker.next_phase();
    } else {
        context.interface.pass_control_point_through();
    }

    for (Slot slot = 0; slot < output_slot(output_count); ++slot)
        context.variables.clear(slot);
    context.flow.begin_if(context.interface.end_control_points(), true, {});
    for (; phase; phase = context.cursor.walker.next_phase()) {
        if (phase == Opcode::hs_control_point_phase)
            malformed("the control-point phase must come first");
        translate_phase(context);
    }
    store_outputs(context, 0, true);
    context.flow.end_if();
    check_properties(context.module.properties);
}

} // namespace d3dspv::tpf
