// The handlers of declarations that set a property of the whole shader.
#include "tpf/handlers.h"

namespace d3dspv::tpf {

using namespace vsir;

void declare_global_flags(Context& context) {
    context.may_refactor = context.instruction.controls(11, 1);
    context.module.properties.early_tests = context.instruction.controls(13, 1);
}

void declare_thread_group(Context& context) {
    if (context.module.properties.stage != Stage::compute)
        malformed("only a compute shader has thread groups");
    context.module.properties.group_size = {context.instruction.literal(0), context.instruction.literal(1),
                                            context.instruction.literal(2)};
}

void declare_input_primitive(Context& context) {
    set_input_primitive(context.module.properties, context.instruction.controls(11, 6));
}

void declare_output_topology(Context& context) {
    set_output_topology(context.module.properties, context.instruction.controls(11, 6));
}

void declare_max_vertices(Context& context) {
    context.module.properties.output_vertices = context.instruction.literal(0);
}

void declare_geometry_instances(Context& context) {
    context.module.properties.instance_count = context.instruction.literal(0);
}

void declare_input_control_points(Context& context) {
    context.module.properties.input_vertices = context.instruction.controls(11, 6);
}

void declare_output_control_points(Context& context) {
    context.module.properties.output_vertices = context.instruction.controls(11, 6);
}

void declare_domain(Context& context) {
    context.module.properties.domain = static_cast<Domain>(context.instruction.controls(11, 2));
}

void declare_partitioning(Context& context) {
    context.module.properties.partitioning = static_cast<Partitioning>(context.instruction.controls(11, 3));
}

void declare_tessellator_output(Context& context) {
    context.module.properties.tessellator_output = static_cast<TessellatorOutput>(context.instruction.controls(11, 3));
}

} // namespace d3dspv::tpf
