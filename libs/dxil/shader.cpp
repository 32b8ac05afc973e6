#include "dxil/shader.h"

#include "dxil/function_reader.h"
#include "dxil/part_header.h"
#include "vsir/flow_graph.h"

namespace d3dspv::dxil {
namespace {

using namespace vsir;

/// Allocates the variables that a ray-tracing shader's parameters point to, and returns the pointers.
std::vector<Value> entry_arguments(Context& context, uint32_t function) {
    Program& program = context.program;
    const Stage stage = program.module.properties.stage;
    const LlvmType& type = program.types[program.values[function].type];
    const uint32_t most = stage == Stage::any_hit || stage == Stage::closest_hit ? 2
                          : stage == Stage::miss || stage == Stage::callable     ? 1
                                                                                 : 0;
    if (program.values[function].kind != Value::Kind::defined_function || type.members.count > most)
        malformed("the entry point is not a function, or has too many parameters");
    std::vector<Value> arguments;
    for (uint32_t i = 0; i < type.members.count; ++i) {
        const Storage storage = i == 1                     ? Storage::hit_attributes
                                : stage == Stage::callable ? Storage::incoming_callable_data
                                                           : Storage::incoming_payload;
        const TypeId pointee = program.types[program.types.member(type, i)].element;
        Pointer argument = context.memory.allocate(storage, pointee);
        // HLSL lets a shader write to its hit attributes, but Vulkan's are read-only, so the shader gets a copy.
        if (storage == Storage::hit_attributes) {
            const Pointer given = std::exchange(argument, context.memory.allocate(Storage::local, pointee));
            context.memory.copy(argument, given);
        }
        arguments.push_back(context.memory.value_of(argument));
    }
    return arguments;
}

void call_patch_function(Context& context) {
    Module& module = context.program.module;
    Builder& builder = context.program.builder;
    const BlockId first = module.layout.emplace_back(module.add_block());
    const BlockId end = module.add_block();
    const ValueId is_first = context.program.interface.end_control_points();
    module.set_branch(builder.block(), is_first, {first}, {end});
    builder.append_to(first);
    FunctionReader::inline_call(context, *context.entry_point.patch_function, {});
    module.set_jump(builder.block(), {end});
    builder.append_to(module.layout.emplace_back(end));
}

void translate_functions(Context& context, bitcode::Stream* only_body) {
    Program& program = context.program;
    const EntryPoint& entry_point = context.entry_point;
    if (!entry_point.function && program.module.properties.stage != Stage::hull)
        malformed("the entry point has no code");
    const std::vector<Value> arguments =
        entry_point.function ? entry_arguments(context, *entry_point.function) : std::vector<Value>();
    if (only_body && entry_point.function) {
        program.adopt_attributes(*entry_point.function);
        FunctionReader(context).read_shader(*only_body, arguments);
        return;
    }
    const auto untouched = entry_point.patch_function ? std::optional(program.values.checkpoint()) : std::nullopt;
    if (entry_point.function)
        FunctionReader::inline_call(context, *entry_point.function, arguments);
    else
        program.interface.pass_control_point_through();
    if (untouched) {
        // Direct3D runs the patch constant function as a separate invocation, so it gets its own static variables.
        program.values.restore(*untouched);
        context.has_begun = false;
        call_patch_function(context);
    }
    program.module.set_return(program.builder.block());
}

void check_dominance(const Context& context) {
    if (context.crossings.empty())
        return;
    const FlowGraph& graph = flow_graph_of(context.program.module);
    for (const auto [home, user] : context.crossings) {
        if (!graph.dominates(home, user) && graph.is_reachable(user))
            malformed("a value is used in a block that can be reached without defining it");
    }
}

} // namespace

std::optional<Stage> stage_of(uint32_t kind) {
    using enum Stage;
    constexpr std::array stages = {pixel,       vertex,  geometry,       hull,         domain,
                                   compute,     compute, ray_generation, intersection, any_hit,
                                   closest_hit, miss,    callable,       mesh,         amplification};
    if (kind == library_kind || kind > stages.size())
        malformed("shader kind {} is not a stage", kind);
    return kind < stages.size() ? std::optional(stages[kind]) : std::nullopt;
}

Module translate_shader(LlvmModule& source, Metadata::Ref node, Metadata::Ref shared, bitcode::Stream* only_body) {
    Program program(source);
    program.module.layout.push_back(program.module.add_block());
    const EntryPoint entry_point(node, shared, program.module, program.interface);
    Context context(program, entry_point);
    if (source.is_library)
        context.resource_variables.mark(entry_point);
    translate_functions(context, only_body);
    check_dominance(context);
    context.views.widen_textures();
    context.memory.retype_atomic_floats();
    return std::move(program.module);
}

} // namespace d3dspv::dxil
