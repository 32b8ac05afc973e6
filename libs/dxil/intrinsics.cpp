#include "dxil/intrinsics.h"

#include "dxil/composites.h"
#include "dxil/intrinsic_handlers.h"

#include <algorithm>

namespace d3dspv::dxil::intrinsics {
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

struct Row {
    const char* name = nullptr;
    Value (*handler)(const Call&) = nullptr;
    uint32_t parameter = 0;
    /// The reason for refusing an operation that has no handler.
    const char* reason = nullptr;
};

const Row* find_row(uint64_t opcode) {
    static constexpr std::array<Row, table_size> table = [] {
        std::array<Row, table_size> rows;
#define DXIL_OP(number, name, handler, parameter) rows[number] = {#name, (handler), static_cast<uint32_t>(parameter)};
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

/// Calls the row's handler. If the result is a vector, the handler is called for each element of the vector arguments.
Value call_handler(CallContext& context, const Row& row, TypeId result_type, std::span<Value* const> arguments) {
    const LlvmType& declared = context.types[result_type];
    if (declared.is_vector) [[unlikely]] {
        return context.composites.make(result_type, [&](uint32_t index) {
            std::array<Value, Call::max_arguments> parts;
            std::array<Value*, Call::max_arguments> pointers{};
            for (size_t i = 0; i < arguments.size(); ++i) {
                parts[i] = context.types[arguments[i]->type].is_vector ? context.composites.part(*arguments[i], index)
                                                                       : *arguments[i];
                pointers[i] = &parts[i];
            }
            return call_handler(context, row, declared.element, std::span(pointers).first(arguments.size()));
        });
    }
    const Type type = declared.kind == TypeKind::structure ? context.types[context.types.member(declared, 0)].held_as
                                                           : declared.held_as;
    // A handler returns a pending value when the operation has no result.
    const Value value = row.handler({context, context.builder, arguments, result_type, type, row.parameter});
    if ((declared.kind == TypeKind::void_) != (value.kind == Value::Kind::pending) ||
        (value.kind == Value::Kind::scalar && context.builder.type_of(value.id) != declared.held_as))
        malformed("the operation is declared with the wrong type of result");
    return value;
}

} // namespace

Value translate(CallContext& context, uint64_t opcode, TypeId result_type, std::span<Value* const> arguments) {
    const Row* row = find_row(opcode);
    if (!row)
        unsupported("DXIL operation {}, which belongs to {},", opcode, feature_of(opcode));
    if (!row->handler)
        unsupported("the DXIL operation {}, which {},", row->name, row->reason);

    try {
        return call_handler(context, *row, result_type, arguments);
    } catch (Error& error) {
        error.add_place(row->name);
        throw;
    }
}

} // namespace d3dspv::dxil::intrinsics
