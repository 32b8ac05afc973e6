#include "tpf/translate_calls.h"

#include "tpf/cursor.h"
#include "tpf/handlers.h"
#include "tpf/operands.h"
#include "tpf/resources.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

/// The row of an interface slot whose x is the number of its function table.
constexpr uint32_t table_row = 1;

} // namespace

void declare_call_table(Context& context) {
    context.cursor.subroutines.declare(context.instruction);
}

void translate_call(Context& context) {
    if (context.instruction.opcode == Opcode::fcall) {
        const Operand& callee = context.operand(0);
        const ValueId slot = context.builder.add(index_value(context, callee.indices[1]), callee.indices[0].offset);
        const ValueId table = context.builder.extract(interface_row(context, slot, table_row), 0);
        context.flow.begin_switch(table, next_write_set(context));
        context.cursor.inlined.push_back(Inlined::interface_call);
        return;
    }
    const bool is_conditional = context.instruction.opcode == Opcode::callc;
    const ValueId condition = is_conditional ? tested_condition(context) : ValueId::none;
    const std::span<const Slot> written = next_write_set(context);
    if (is_conditional)
        context.flow.begin_if(condition, context.instruction.tests_nonzero(), written);
    context.flow.begin_call(written);
    context.cursor.inlined.push_back(is_conditional ? Inlined::conditional_call : Inlined::call);
}

void begin_interface_body(Context& context) {
    context.flow.begin_case(context.cursor.walker.table(), false);
    context.flow.begin_call(next_write_set(context));
    context.cursor.inlined.push_back(Inlined::interface_body);
}

void end_body(Context& context) {
    if (context.cursor.inlined.empty())
        malformed("a subroutine ends inside an if, a loop or a switch");
    const Inlined kind = context.cursor.inlined.back();
    context.cursor.inlined.pop_back();
    if (kind == Inlined::interface_call) {
        context.flow.end_switch();
        return;
    }
    context.flow.end_call();
    if (kind == Inlined::conditional_call)
        context.flow.end_if();
    else if (kind == Inlined::interface_body)
        context.flow.leave(ValueId::none, true);
}

} // namespace d3dspv::tpf
