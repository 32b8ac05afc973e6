#include "d3dbc/parameters.h"

#include "base/bytes.h"

#include <algorithm>

namespace d3dspv::d3dbc {

using namespace vsir;

const d3dspv_parameter* Parameters::find(uint32_t name) const {
    const auto found = std::find_if(given_.begin(), given_.end(),
                                    [&](const d3dspv_parameter& parameter) { return number(parameter.name) == name; });
    return found == given_.end() ? nullptr : &*found;
}

bool Parameters::is_late(uint32_t name) const {
    const d3dspv_parameter* parameter = find(name);
    return parameter && parameter->source != D3DSPV_PARAMETER_CONSTANT;
}

bool Parameters::may_differ(uint32_t name, uint32_t value) const {
    return is_late(name) || (is_given(name) && find(name)->value[0] != value);
}

ValueId Parameters::load(uint32_t name, Type type, uint32_t fallback) {
    const d3dspv_parameter* parameter = find(name);
    if (!parameter)
        return builder_.constant(type, fallback);
    if (parameter->source != D3DSPV_PARAMETER_CONSTANT)
        return builder_.reuse_or_emit(Op::load_parameter, type, {builder_.constant(type, fallback)}, name);
    std::array<ValueId, 4> components{};
    for (uint32_t i = 0; i < type.count(); ++i)
        components[i] = builder_.constant(type.element(), parameter->value[i]);
    return constant_vector(builder_.module(), std::span(components).first(type.count()));
}

ValueId Parameters::real(uint32_t name, float fallback) {
    return load(name, f32, std::bit_cast<uint32_t>(fallback));
}

ValueId Parameters::field(uint32_t name, uint32_t first, uint32_t count) {
    const ValueId whole = word(name);
    if (const auto bits = known_bits(builder_.module(), whole))
        return builder_.uint(bit_field(static_cast<uint32_t>(*bits), first, count));
    return builder_.reuse_or_emit(Op::ubfe, u32, {whole, builder_.uint(first), builder_.uint(count)}, 0,
                                  Flags::in_range);
}

ValueId Parameters::test(ValueId value, uint32_t other, bool for_equality) {
    if (const auto bits = known_bits(builder_.module(), value))
        return builder_.constant(boolean, (*bits == other) == for_equality);
    return builder_.reuse_or_emit(for_equality ? Op::ieq : Op::ine, boolean, {value, builder_.uint(other)});
}

} // namespace d3dspv::d3dbc
