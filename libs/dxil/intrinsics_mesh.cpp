#include "dxil/intrinsics.h"

namespace d3dspv::dxil {

using namespace vsir;

Value Intrinsics::set_mesh_counts(const Call& call) {
    emit_checked(Op::set_mesh_counts, no_type, {word(call, 0), word(call, 1)});
    return {};
}

Value Intrinsics::emit_indices(const Call& call) {
    const Properties& properties = builder_.module().properties;
    if (properties.stage != Stage::mesh)
        malformed("only a mesh shader can use this operation");
    const SystemValue indices =
        properties.output_primitive == Primitive::lines ? SystemValue::line_indices : SystemValue::triangle_indices;
    builder_.emit(Op::store_mesh_system, no_type, {word(call, 0), vector(call, 1, type_of(indices).count(), u32)},
                  number(indices));
    return {};
}

Value Intrinsics::mesh_payload(const Call& call) {
    if (builder_.module().properties.stage != Stage::mesh || types_[call.result_type].kind != TypeKind::pointer)
        malformed("the operation must be in a mesh shader and return a pointer");
    return memory_.value_of(memory_.shared_with_others(Storage::task_payload, types_[call.result_type].element));
}

/// DispatchMesh is a barrier for the thread group, and it passes the payload of the first thread.
Value Intrinsics::dispatch_mesh(const Call& call) {
    Module& module = builder_.module();
    const auto wait = [&] {
        builder_.emit(Op::barrier, no_type, {}, Barrier::wait_for_group | Barrier::shared_memory);
    };
    const Pointer payload = memory_.pointer_of(call[3]);
    wait();
    if (types_[payload.pointee].size != 0 && !memory_.adopt_as_task_payload(payload)) {
        const ValueId thread = interface_.load_system(SystemValue::thread_index_in_group);
        const ValueId is_first = builder_.compare(Op::ieq, thread, builder_.uint(0));
        const BlockId copying = module.layout.emplace_back(module.add_block());
        const BlockId copied = module.layout.emplace_back(module.add_block());
        module.set_branch(builder_.block(), is_first, {copying}, {copied});
        builder_.append_to(copying);
        memory_.copy(memory_.shared_with_others(Storage::task_payload, payload.pointee), payload);
        module.set_jump(copying, {copied});
        builder_.append_to(copied);
        wait();
    }
    emit_checked(Op::dispatch_mesh, no_type, {word(call, 0), word(call, 1), word(call, 2)});
    end_shader();
    return {};
}

} // namespace d3dspv::dxil
