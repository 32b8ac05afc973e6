#include "tpf/slots.h"

namespace d3dspv::tpf {

using vsir::Slot;

std::optional<Slot> special_output_slot(RegisterType type) {
    constexpr Slot first = output_slot(output_count);
    switch (type) {
    case RegisterType::depth:
    case RegisterType::depth_greater_equal:
    case RegisterType::depth_less_equal: return first;
    case RegisterType::output_coverage: return first + 1;
    case RegisterType::stencil_ref: return first + 2;
    default: return std::nullopt;
    }
}

void note_write(vsir::WriteSets& sets, const Operand& destination) {
    const Index index = destination.indices[0];
    if (destination.type() == RegisterType::temp) {
        note_register(sets, temp_slot(index.offset), destination.mask);
    } else if (destination.type() == RegisterType::output && !index.is_relative()) {
        // An output that does not exist is ignored here, and refused when its instruction is translated.
        if (index.offset < output_count)
            note_register(sets, output_slot(index.offset), destination.mask);
    } else if (destination.type() == RegisterType::output) {
        for (uint32_t i = 0; i < output_count; ++i)
            note_register(sets, output_slot(i), destination.mask);
    } else if (const auto slot = special_output_slot(destination.type())) {
        sets.note_write(*slot);
    }
}

} // namespace d3dspv::tpf
