#pragma once

#include "dxil/program.h"

namespace d3dspv::dxil {

/// Gets LLVM's scalar values as VSIR values, and converts between the two views of their types.
class Scalars {
public:
    explicit Scalars(Program& program) : types_(program.types), builder_(program.builder) {}

    /// Undefined values are zero, so that each use sees the same.
    vsir::ValueId get(Value& value) {
        return value.kind <= Value::Kind::scalar && value.id != vsir::ValueId::none ? value.id : make_constant(value);
    }
    vsir::ValueId get(Value& value, vsir::Type expected) {
        const vsir::ValueId id = get(value);
        if (builder_.type_of(id) != expected) [[unlikely]]
            refuse_type(builder_.type_of(id), expected);
        return id;
    }

    /// As get(), but the spare bits of a narrow integer are filled, for operations that look at them.
    vsir::ValueId extended(Value& value, bool is_signed);
    /// Converts to another width of float or integer, and between the two by their bits.
    vsir::ValueId convert(vsir::ValueId value, vsir::Type to, bool is_signed);
    /// For a texel or an output of the given declared type.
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
