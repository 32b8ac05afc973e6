#include "passes/root_data.h"

namespace d3dspv::passes {

using namespace vsir;

ValueId load_state(Builder& builder, const StateBuffer& buffer, uint32_t offset, uint32_t count) {
    const ResourceId id = builder.module().share_resource({.register_class = RegisterClass::cbv,
                                                           .kind = ResourceKind::constant_buffer,
                                                           .is_placed = true,
                                                           .backing = buffer.backing,
                                                           .role = Role::state,
                                                           .set = buffer.set,
                                                           .binding = buffer.binding});
    std::array<Lane, 4> lanes;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t word = offset / 4 + i;
        if (buffer.backing == Backing::plain)
            lanes[i] = {
                builder.reuse_or_emit(Op::load_constant, u32x4, {ValueId::none, builder.uint(word / 4)}, number(id)),
                word % 4};
        else
            lanes[i] = {builder.reuse_or_emit(Op::load_word, u32, {ValueId::none}, pack_immediate(id, word)), 0};
    }
    return builder.gather_lanes(std::span(lanes).first(count));
}

} // namespace d3dspv::passes
