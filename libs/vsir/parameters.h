#pragma once

#include "d3dspv.h"
#include "vsir/builder.h"

namespace d3dspv::vsir {

enum class ParameterSource : uint8_t {
    constant,
    specialisation_constant,
    uniform_buffer,
    push_constants,
    buffer_length
};

/// One piece of pipeline state that the caller gives. See d3dspv_parameter.
struct Parameter {
    /// A d3dspv_parameter_name.
    uint32_t name = 0;
    ParameterSource source = ParameterSource::constant;
    /// The bits of each component of a constant, or the defaults of a specialisation constant.
    std::array<uint32_t, 4> value{};
    uint32_t constant_id = 0;
    uint32_t set = 0;
    uint32_t binding = 0;
    uint32_t offset = 0;

    bool is_constant() const { return source == ParameterSource::constant; }
    /// Whether the value may differ from `other` at run time.
    bool may_differ(uint32_t other) const { return !is_constant() || value[0] != other; }
};

/// Returns null if the parameter is not given.
const Parameter* find_parameter(std::span<const Parameter> given, uint32_t name);

/// Loads parameters as values. A constant parameter becomes a constant, so that its users can fold it. A parameter that
/// is not given is zero, unless there is a fallback.
class ParameterValues {
public:
    ParameterValues(Builder& builder, std::span<const Parameter> given) : builder_(builder), given_(given) {}

    bool is_given(uint32_t name) const { return find(name) != nullptr; }
    /// Whether the parameter is given, but its value is not known until pipeline creation or run time.
    bool is_late(uint32_t name) const;
    /// Whether the parameter is given, and may differ from `value` at run time.
    bool may_differ(uint32_t name, uint32_t value) const;
    bool may_be_set(uint32_t name) const { return may_differ(name, 0); }

    ValueId word(uint32_t name, uint32_t fallback = 0) { return load(name, u32, fallback); }
    ValueId real(uint32_t name, float fallback = 0);
    ValueId vector(uint32_t name) { return load(name, f32x4, 0); }
    /// Returns a bit field of a parameter.
    ValueId field(uint32_t name, uint32_t first, uint32_t count);

    /// These return Boolean values.
    ValueId is_set(uint32_t name) { return test(word(name), 0, false); }
    ValueId has_bit(uint32_t name, uint32_t bit) { return test(field(name, bit, 1), 0, false); }
    ValueId equals(ValueId value, uint32_t other) { return test(value, other, true); }

private:
    const Parameter* find(uint32_t name) const { return find_parameter(given_, name); }
    ValueId load(uint32_t name, Type type, uint32_t fallback);
    ValueId test(ValueId value, uint32_t other, bool for_equality);

    Builder& builder_;
    std::span<const Parameter> given_;
};

} // namespace d3dspv::vsir
