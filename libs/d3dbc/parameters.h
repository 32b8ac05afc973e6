#pragma once

#include "d3dspv.h"
#include "vsir/builder.h"

namespace d3dspv::d3dbc {

/// Gives each piece of state as a value: a constant if it is known now, so that its users can fold it.
/// One that is not given is zero, unless there is a fallback.
class Parameters {
public:
    Parameters(vsir::Builder& builder, std::span<const d3dspv_parameter> given) : builder_(builder), given_(given) {}

    bool is_given(uint32_t name) const { return find(name) != nullptr; }
    bool is_late(uint32_t name) const;
    /// Whether it is given, and not as this constant.
    bool may_differ(uint32_t name, uint32_t value) const;
    bool may_be_set(uint32_t name) const { return may_differ(name, 0); }

    vsir::ValueId word(uint32_t name, uint32_t fallback = 0) { return load(name, vsir::u32, fallback); }
    vsir::ValueId real(uint32_t name, float fallback = 0);
    vsir::ValueId vector(uint32_t name) { return load(name, vsir::f32x4, 0); }
    /// Some bits of a word.
    vsir::ValueId field(uint32_t name, uint32_t first, uint32_t count);

    /// These give bools.
    vsir::ValueId is_set(uint32_t name) { return test(word(name), 0, false); }
    vsir::ValueId has_bit(uint32_t name, uint32_t bit) { return test(field(name, bit, 1), 0, false); }
    vsir::ValueId equals(vsir::ValueId value, uint32_t other) { return test(value, other, true); }

private:
    const d3dspv_parameter* find(uint32_t name) const;
    vsir::ValueId load(uint32_t name, vsir::Type type, uint32_t fallback);
    vsir::ValueId test(vsir::ValueId value, uint32_t other, bool for_equality);

    vsir::Builder& builder_;
    std::span<const d3dspv_parameter> given_;
};

} // namespace d3dspv::d3dbc
