#include "dxil/intrinsics.h"

#include <algorithm>

namespace d3dspv::dxil {
namespace {

using namespace vsir;

#define DXIL_OP(number, ...) (number),
#define DXIL_REFUSED(number, ...) (number),
#define DXIL_ABSENT(...)
constexpr uint32_t table_size = 1 + std::max({
#include "dxil/intrinsics.inc"
                                    });
#undef DXIL_OP
#undef DXIL_REFUSED
#undef DXIL_ABSENT

/// Returns the name of the feature that an operation without a row belongs to.
const char* feature_of(uint64_t opcode) {
#define DXIL_OP(...)
#define DXIL_REFUSED(...)
#define DXIL_ABSENT(first, last, feature)                                                                              \
    if (opcode >= (first) && opcode <= (last))                                                                         \
        return feature;
#include "dxil/intrinsics.inc"
#undef DXIL_OP
#undef DXIL_REFUSED
#undef DXIL_ABSENT
    return "shader model 6.10 or later";
}

} // namespace

struct Intrinsics::Row {
    const char* name = nullptr;
    Value (Intrinsics::*handler)(const Call&) = nullptr;
    uint32_t parameter = 0;
    /// Why there is no handler.
    const char* reason = nullptr;
};

const Intrinsics::Row* Intrinsics::find_row(uint64_t opcode) {
    static constexpr std::array<Row, table_size> table = [] {
        std::array<Row, table_size> rows;
#define DXIL_OP(number, name, handler, parameter)                                                                      \
    rows[number] = {#name, &Intrinsics::handler, static_cast<uint32_t>(parameter)};
#define DXIL_REFUSED(number, name, reason) rows[number] = {#name, nullptr, 0, reason};
#define DXIL_ABSENT(...)
#include "dxil/intrinsics.inc"
#undef DXIL_ABSENT
#undef DXIL_OP
#undef DXIL_REFUSED
        return rows;
    }();
    return opcode < table.size() && table[static_cast<size_t>(opcode)].name ? &table[static_cast<size_t>(opcode)]
                                                                            : nullptr;
}

Intrinsics::Intrinsics(Program& program, const EntryPoint& entry_point, Memory& memory, Composites& composites)
    : types_(program.types), values_(program.values), builder_(program.builder), interface_(program.interface),
      entry_point_(entry_point), memory_(memory), composites_(composites), scalars_(program) {}

Value Intrinsics::translate(uint64_t opcode, TypeId result_type, std::span<Value* const> arguments) {
    const Row* row = find_row(opcode);
    if (!row)
        unsupported("DXIL operation {}, which belongs to {},", opcode, feature_of(opcode));
    if (!row->handler)
        unsupported("the DXIL operation {}, which {},", row->name, row->reason);

    try {
        return apply(*row, result_type, arguments);
    } catch (Error& error) {
        error.add_place(row->name);
        throw;
    }
}

/// Calls the row's handler. If the result is a vector, the handler is called for each element of the vector arguments.
Value Intrinsics::apply(const Row& row, TypeId result_type, std::span<Value* const> arguments) {
    const LlvmType& declared = types_[result_type];
    if (declared.is_vector) [[unlikely]] {
        return composites_.make(result_type, [&](uint32_t index) {
            std::array<Value, Call::max_arguments> parts;
            std::array<Value*, Call::max_arguments> pointers{};
            for (size_t i = 0; i < arguments.size(); ++i) {
                parts[i] =
                    types_[arguments[i]->type].is_vector ? composites_.part(*arguments[i], index) : *arguments[i];
                pointers[i] = &parts[i];
            }
            return apply(row, declared.element, std::span(pointers).first(arguments.size()));
        });
    }
    const Type type =
        declared.kind == TypeKind::structure ? types_[types_.member(declared, 0)].held_as : declared.held_as;
    // A handler returns a pending value when the operation has no result.
    const Value value = (this->*row.handler)({arguments, result_type, type, row.parameter});
    if ((declared.kind == TypeKind::void_) != (value.kind == Value::Kind::pending) ||
        (value.kind == Value::Kind::scalar && builder_.type_of(value.id) != declared.held_as))
        malformed("the operation is declared with the wrong type of result");
    return value;
}

ValueId Intrinsics::vector(const Call& call, size_t first, uint32_t count, Type element) {
    std::array<ValueId, 4> components{};
    for (uint32_t i = 0; i < count; ++i)
        components[i] = argument(call, first + i, element);
    return builder_.construct(std::span(components).first(count));
}

uint32_t Intrinsics::literal(const Call& call, size_t index) const {
    if (const std::optional<uint64_t> value = values_.integer(call[index]))
        return static_cast<uint32_t>(*value);
    malformed("argument {} is not a constant", index + 1);
}

Type Intrinsics::scalar_result(const Call& call) {
    if (call.type.is_none())
        unsupported("an overload for anything but a scalar");
    return call.type;
}

Type Intrinsics::float_result(const Call& call) {
    if (!call.type.is_float())
        unsupported("an overload for anything but a scalar float");
    return call.type;
}

Type Intrinsics::integer_result(const Call& call) {
    if (!call.type.is_integer())
        unsupported("an overload for anything but a scalar integer");
    return call.type;
}

} // namespace d3dspv::dxil
