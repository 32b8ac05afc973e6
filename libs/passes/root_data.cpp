#include "passes/root_data.h"

namespace d3dspv::passes {

using namespace vsir;

ValueId load_state(Builder& builder, const StateBuffer& buffer, uint32_t offset, uint32_t count) {
    const BindingId id = builder.module().share_binding(
        {.role = Role::state, .kind = buffer.kind, .set = buffer.set, .binding = buffer.binding});
    // Lavapipe draws the wrong colour if a pixel shader returns four words that it has loaded one by one.
    if (buffer.kind != BindingKind::descriptor && count == 4 && offset % Resource::row_size == 0)
        return builder.reuse_or_emit(Op::load_word, u32x4, {ValueId::none}, pack_immediate(id, offset / 4));
    std::array<Component, 4> components;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t word = offset / 4 + i;
        if (buffer.kind == BindingKind::descriptor)
            components[i] = {
                builder.reuse_or_emit(Op::load_constant, u32x4, {ValueId::none, builder.uint(word / 4)}, number(id)),
                word % 4};
        else
            components[i] = {builder.reuse_or_emit(Op::load_word, u32, {ValueId::none}, pack_immediate(id, word)), 0};
    }
    return builder.gather_components(std::span(components).first(count));
}

} // namespace d3dspv::passes
