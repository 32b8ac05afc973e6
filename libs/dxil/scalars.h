#pragma once

#include "dxil/program.h"

namespace d3dspv::dxil {

/// Returns LLVM's scalar values as VSIR values, and converts between LLVM's types and the VSIR types that hold them.
class Scalars {
public:
    explicit Scalars(Program& program) : types_(program.types), builder_(program.builder) {}

    /// Returns the VSIR value. An undefined value becomes zero, so that all of its uses agree.
    vsir::ValueId get(Value& value) {
        return value.kind <= Value::Kind::scalar && value.id != vsir::ValueId::none ? value.id : make_constant(value);
    }
    vsir::ValueId get(Value& value, vsir::Type expected) {
        const vsir::ValueId id = get(value);
        if (builder_.type_of(id) != expected) [[unlikely]]
            refuse_type(builder_.type_of(id), expected);
        return id;
    }

    /// Like get(), but sign-extends or zero-extends a narrow integer, for operations that depend on the high bits.
    vsir::ValueId extended(Value& value, bool is_signed);
    /// Converts a float or an integer to another width. A conversion between a float and an integer keeps the bits.
    vsir::ValueId convert(vsir::ValueId value, vsir::Type to, bool is_signed);
    /// Converts a value to the declared type of a texel or an output.
    vsir::ValueId converted(Value& value, vsir::Scalar declared) {
        const bool is_signed = vsir::Type(declared).is_signed();
        return convert(extended(value, is_signed), vsir::Type(declared).signless(), is_signed);
    }

private:
    [[gnu::noinline]] vsir::ValueId make_constant(Value& value);
    [[noreturn, gnu::noinline]] static void refuse_type(vsir::Type found, vsir::Type expected);

    const TypeTable& types_;
    vsir::Builder& builder_;
};

} // namespace d3dspv::dxil
