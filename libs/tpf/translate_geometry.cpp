// The handlers that emit vertices and end strips in a geometry shader.
#include "tpf/handlers.h"
#include "tpf/varyings.h"

namespace d3dspv::tpf {
namespace {

using namespace vsir;

/// The forms without a stream operand use stream 0.
uint32_t stream_of(const Instruction& instruction) {
    return instruction.operand_count ? instruction.operands[0].indices[0].offset : 0;
}

} // namespace

void translate_emit(Context& context) {
    store_outputs(context, stream_of(context.instruction));
    context.interface.end_vertex(Op::emit_vertex, stream_of(context.instruction));
}

void translate_cut(Context& context) {
    context.interface.end_vertex(Op::end_primitive, stream_of(context.instruction));
}

void translate_emit_then_cut(Context& context) {
    translate_emit(context);
    translate_cut(context);
}

} // namespace d3dspv::tpf
