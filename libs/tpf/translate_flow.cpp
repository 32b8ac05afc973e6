#include "tpf/translate_flow.h"

#include "tpf/cursor.h"
#include "tpf/handlers.h"
#include "tpf/operands.h"
#include "tpf/varyings.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

void return_if(Context& context, ValueId condition, bool sense) {
    if (context.flow.is_in_call()) {
        context.flow.return_from_call(condition, sense);
    } else if (condition == ValueId::none) {
        end_shader(context);
    } else {
        context.flow.begin_if(condition, sense, {});
        end_shader(context);
        context.flow.end_if();
    }
}

} // namespace

void end_shader(Context& context) {
    if (context.module.properties.stage != Stage::geometry && context.module.properties.stage != Stage::hull)
        store_outputs(context);
    context.flow.end_shader();
}

void translate_if(Context& context) {
    const ValueId condition = tested_condition(context);
    context.flow.begin_if(condition, context.instruction.tests_nonzero(), next_write_set(context));
}

void translate_else(Context& context) {
    context.flow.begin_else();
}

void translate_end_if(Context& context) {
    context.flow.end_if();
}

void translate_loop(Context& context) {
    context.flow.begin_loop(next_write_set(context));
}

void translate_end_loop(Context& context) {
    context.flow.end_loop();
}

void translate_switch(Context& context) {
    const ValueId selector = read_uint(context, 0);
    context.flow.begin_switch(selector, next_write_set(context));
}

void translate_case(Context& context) {
    if (context.operand(0).type() != RegisterType::immediate32)
        malformed("the case label is not a literal");
    context.flow.begin_case(context.operand(0).immediate[0], is_case(context.cursor.previous_opcode));
}

void translate_default(Context& context) {
    context.flow.begin_case(std::nullopt, is_case(context.cursor.previous_opcode));
}

void translate_end_switch(Context& context) {
    context.flow.end_switch();
}

void translate_break(Context& context) {
    context.flow.leave(ValueId::none, true);
}

void translate_conditional_break(Context& context) {
    context.flow.leave(tested_condition(context), context.instruction.tests_nonzero());
}

void translate_continue(Context& context) {
    context.flow.repeat(ValueId::none, true);
}

void translate_conditional_continue(Context& context) {
    context.flow.repeat(tested_condition(context), context.instruction.tests_nonzero());
}

void translate_ret(Context& context) {
    return_if(context, ValueId::none, true);
}

void translate_conditional_ret(Context& context) {
    return_if(context, tested_condition(context), context.instruction.tests_nonzero());
}

void translate_discard(Context& context) {
    if (context.module.properties.stage != Stage::pixel)
        malformed("only a pixel shader can discard");
    const ValueId condition = tested_condition(context);
    context.builder.emit_guarded(
        context.instruction.tests_nonzero() ? condition : context.builder.unary(Op::logical_not, condition),
        Op::discard, no_type, {});
}

} // namespace d3dspv::tpf
