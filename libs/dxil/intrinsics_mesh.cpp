// The handlers of operations in mesh and amplification shaders.
#include "dxil/intrinsic_handlers.h"
#include "dxil/memory.h"

namespace d3dspv::dxil::intrinsics {

using namespace vsir;

Value set_mesh_counts(const Call& call) {
    call.emit_checked(Op::set_mesh_counts, no_type, {call.word(0), call.word(1)});
    return {};
}

Value emit_indices(const Call& call) {
    const Properties& properties = call.builder.module().properties;
    if (properties.stage != Stage::mesh)
        malformed("only a mesh shader can use this operation");
    const SystemValue indices =
        properties.output_primitive == Primitive::lines ? SystemValue::line_indices : SystemValue::triangle_indices;
    call.builder.emit(Op::store_mesh_system, no_type, {call.word(0), call.vector(1, type_of(indices).count(), u32)},
                      number(indices));
    return {};
}

Value mesh_payload(const Call& call) {
    if (call.builder.module().properties.stage != Stage::mesh ||
        call.context.types[call.result_type].kind != TypeKind::pointer)
        malformed("the operation must be in a mesh shader and return a pointer");
    return call.context.memory.value_of(
        call.context.memory.shared_with_others(Storage::task_payload, call.context.types[call.result_type].element));
}

/// DispatchMesh is a barrier for the thread group, and it passes the payload of the first thread.
Value dispatch_mesh(const Call& call) {
    Module& module = call.builder.module();
    const auto wait = [&] {
        call.builder.emit(Op::barrier, no_type, {}, Barrier::wait_for_group | Barrier::shared_memory);
    };
    const Pointer payload = call.context.memory.pointer_of(call[3]);
    wait();
    if (call.context.types[payload.pointee].size != 0 && !call.context.memory.adopt_as_task_payload(payload)) {
        const ValueId thread = call.context.interface.load_system(SystemValue::thread_index_in_group);
        const ValueId is_first = call.builder.compare(Op::ieq, thread, call.builder.uint(0));
        const BlockId copying = module.layout.emplace_back(module.add_block());
        const BlockId copied = module.layout.emplace_back(module.add_block());
        module.set_branch(call.builder.block(), is_first, {copying}, {copied});
        call.builder.append_to(copying);
        call.context.memory.copy(call.context.memory.shared_with_others(Storage::task_payload, payload.pointee),
                                 payload);
        module.set_jump(copying, {copied});
        call.builder.append_to(copied);
        wait();
    }
    call.emit_checked(Op::dispatch_mesh, no_type, {call.word(0), call.word(1), call.word(2)});
    call.end_shader();
    return {};
}

} // namespace d3dspv::dxil::intrinsics
