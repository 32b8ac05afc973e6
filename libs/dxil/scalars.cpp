#include "dxil/scalars.h"

namespace d3dspv::dxil {

using namespace vsir;
using Kind = Value::Kind;

ValueId Scalars::make_constant(Value& value) {
    const LlvmType& type = types_[value.type];
    if (value.kind == Kind::unsupported_constant || value.kind == Kind::expression ||
        value.kind == Kind::cast_expression)
        unsupported("a constant expression that holds an address or contains itself");
    if (value.kind < Kind::literal || value.kind > Kind::null || type.held_as.is_none())
        unsupported("a vector, structure, pointer or handle as the operand of this instruction");
    return value.id = builder_.constant(type.held_as, held_bits(type, value.data));
}

void Scalars::refuse_type(Type found, Type expected) {
    malformed("an operand has the type {}, not {}", type_name(found), type_name(expected));
}

ValueId Scalars::extended(Value& value, bool is_signed) {
    const ValueId id = get(value);
    const LlvmType& type = types_[value.type];
    if (!type.is_narrow())
        return id;
    if (const auto bits = known_bits(builder_.module(), id))
        return builder_.constant(type.held_as, is_signed ? static_cast<uint64_t>(sign_extend(*bits, type.bits))
                                                         : *bits & low_bits(type.bits));
    if (!is_signed)
        return builder_.reuse_or_emit(Op::bit_and, type.held_as,
                                      {id, builder_.constant(type.held_as, low_bits(type.bits))});
    const ValueId spare = builder_.constant(type.held_as, type.held_as.bits() - type.bits);
    return builder_.reuse_or_emit(Op::sshr, type.held_as,
                                  {builder_.reuse_or_emit(Op::shl, type.held_as, {id, spare}), spare});
}

ValueId Scalars::convert(ValueId value, Type to, bool is_signed) {
    const Type from = builder_.type_of(value);
    if (from == to)
        return value;
    if (from.is_bool()) {
        const Type bits = to.as_integer();
        return builder_.bitcast(to, builder_.emit(Op::select, bits,
                                                  {value, builder_.constant(bits, is_signed ? ~uint64_t{0} : 1),
                                                   builder_.constant(bits, 0)}));
    }
    if (from.is_float() && to.is_float())
        return builder_.resize(Op::fresize, to.scalar(), value);
    value = builder_.bitcast(from.as_integer(), value);
    if (to.is_bool())
        return builder_.compare(Op::ine, value, builder_.constant(from.as_integer(), 0));
    return builder_.bitcast(to,
                            builder_.resize(is_signed ? Op::sresize : Op::uresize, to.as_integer().scalar(), value));
}

} // namespace d3dspv::dxil
