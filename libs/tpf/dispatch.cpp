#include "tpf/dispatch.h"

#include "tpf/cursor.h"
#include "tpf/handlers.h"
#include "tpf/translate_calls.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;
using Step = Walker::Step;

void dispatch(Context& context) {
    context.first_new_value = context.module.values.size();
    context.module.note_origin(context.cursor.walker.decoder().offset());
    switch (context.instruction.opcode) {
#define TPF_OPCODE(number, identifier, mnemonic, destinations, sources, section, handler, ...)                         \
    case Opcode::identifier:                                                                                           \
        return handler(context __VA_OPT__(, ) __VA_ARGS__);
#include "tpf/opcodes.inc"
#undef TPF_OPCODE
    }
}

} // namespace

void ignore_instruction(Context& /*context*/) {}

bool translate_declaration(Context& context) {
    if (context.cursor.step != Step::instruction || !is_allowed_in(Section::declarations, context.instruction.opcode))
        return false;
    dispatch(context);
    return true;
}

void translate_code(Context& context) {
    Cursor& cursor = context.cursor;
    for (; cursor.step != Step::end; advance(context)) {
        const Opcode opcode = cursor.step == Step::instruction ? context.instruction.opcode : Opcode::label;
        if (cursor.step == Step::start_of_body)
            begin_interface_body(context);
        else if (cursor.step == Step::end_of_body)
            end_body(context);
        else if (!context.flow.is_reachable() && !closes_construct(cursor.step, opcode) && !is_case(opcode) &&
                 opcode != Opcode::else_)
            skip_unreachable(context);
        else if (!is_allowed_in(Section::body, opcode))
            malformed("{} is not allowed in the shader's body", info(opcode).mnemonic);
        else
            dispatch(context);
        cursor.previous_opcode = opcode;
    }
}

} // namespace d3dspv::tpf
