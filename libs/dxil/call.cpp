#include "dxil/call.h"

#include "vsir/names.h"
#include "vsir/rays.h"

namespace d3dspv::dxil {

using namespace vsir;

ValueId Call::vector(size_t first, uint32_t count, Type element) const {
    std::array<ValueId, 4> components{};
    for (uint32_t i = 0; i < count; ++i)
        components[i] = argument(first + i, element);
    return builder.construct(std::span(components).first(count));
}

uint32_t Call::literal(size_t index) const {
    if (const std::optional<uint64_t> value = context.values.integer((*this)[index]))
        return static_cast<uint32_t>(*value);
    malformed("argument {} is not a constant", index + 1);
}

Type Call::scalar_result() const {
    if (type.is_none())
        unsupported("an overload for anything but a scalar");
    return type;
}

Type Call::float_result() const {
    if (!type.is_float())
        unsupported("an overload for anything but a scalar float");
    return type;
}

Type Call::integer_result() const {
    if (!type.is_integer())
        unsupported("an overload for anything but a scalar integer");
    return type;
}

ValueId Call::emit_checked(Op operation, Type emitted, Operands operands, uint32_t immediate, uint8_t flags) const {
    const Stage stage = builder.module().properties.stage;
    if (!is_available(operation, static_cast<RayState>(immediate), stage))
        malformed("a {} shader cannot use this operation", name_of(stage));
    return builder.emit(operation, emitted, operands, immediate, flags);
}

void Call::end_shader() const {
    Module& module = builder.module();
    module.set_return(builder.block());
    builder.append_to(module.layout.emplace_back(module.add_block()));
}

} // namespace d3dspv::dxil
