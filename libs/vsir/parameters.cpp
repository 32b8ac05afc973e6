#include "vsir/parameters.h"

#include "base/bytes.h"

#include <algorithm>

namespace d3dspv::vsir {

const Parameter* find_parameter(std::span<const Parameter> given, uint32_t name) {
    const auto found = std::ranges::find(given, name, &Parameter::name);
    return found == given.end() ? nullptr : &*found;
}

bool ParameterValues::is_late(uint32_t name) const {
    const Parameter* parameter = find(name);
    return parameter && !parameter->is_constant();
}

bool ParameterValues::may_differ(uint32_t name, uint32_t value) const {
    return is_given(name) && find(name)->may_differ(value);
}

ValueId ParameterValues::load(uint32_t name, Type type, uint32_t fallback) {
    const Parameter* parameter = find(name);
    if (!parameter)
        return builder_.constant(type, fallback);
    if (!parameter->is_constant())
        return builder_.reuse_or_emit(Op::load_parameter, type, {builder_.constant(type, fallback)}, name);
    std::array<ValueId, 4> components{};
    for (uint32_t i = 0; i < type.count(); ++i)
        components[i] = builder_.constant(type.element(), parameter->value[i]);
    return constant_vector(builder_.module(), std::span(components).first(type.count()));
}

ValueId ParameterValues::real(uint32_t name, float fallback) {
    return load(name, f32, std::bit_cast<uint32_t>(fallback));
}

ValueId ParameterValues::field(uint32_t name, uint32_t first, uint32_t count) {
    if (const Parameter* parameter = find(name); !parameter || parameter->is_constant())
        return builder_.uint(parameter ? bit_field(parameter->value[0], first, count) : 0);
    return builder_.reuse_or_emit(Op::ubfe, u32, {word(name), builder_.uint(first), builder_.uint(count)}, 0,
                                  Flags::in_range);
}

ValueId ParameterValues::test(ValueId value, uint32_t other, bool for_equality) {
    if (const auto bits = known_bits(builder_.module(), value))
        return builder_.constant(boolean, (*bits == other) == for_equality);
    return builder_.reuse_or_emit(for_equality ? Op::ieq : Op::ine, boolean, {value, builder_.uint(other)});
}

} // namespace d3dspv::vsir
