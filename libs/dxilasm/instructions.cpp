#include "dxilasm/instructions.h"

namespace d3dspv::dxilasm {
namespace {

using Code = dxil::InstructionCode;
using dxil::TypeCode;

constexpr auto integer_operators = std::to_array<std::string_view>(
    {"add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor"});
constexpr auto float_operators = std::to_array<std::string_view>({"fadd", "fsub", "fmul", "", "fdiv", "", "frem"});
constexpr auto float_predicates =
    std::to_array<std::string_view>({"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt",
                                     "uge", "ult", "ule", "une", "true"});
constexpr uint64_t first_integer_predicate = 32;
constexpr auto integer_predicates =
    std::to_array<std::string_view>({"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"});
constexpr auto atomic_operators =
    std::to_array<std::string_view>({"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"});

std::string_view operation_name(uint64_t opcode) {
    switch (opcode) {
#define DXIL_REFUSED(number, name, ...)                                                                                \
    case number:                                                                                                       \
        return #name;
#define DXIL_OP DXIL_REFUSED
#define DXIL_ABSENT(...)
#include "dxil/intrinsics.inc"
#undef DXIL_ABSENT
#undef DXIL_OP
#undef DXIL_REFUSED
    default: return {};
    }
}

bool is_float(const Type& type) {
    const TypeCode code = type.code == TypeCode::vector ? type.part(0).code : type.code;
    return code == TypeCode::half || code == TypeCode::float_ || code == TypeCode::double_;
}

std::string flags_text(uint64_t flags, std::initializer_list<std::string_view> names) {
    std::string text;
    for (const std::string_view name : names) {
        if (flags & 1)
            append(text, "{} ", name);
        flags >>= 1;
    }
    return text;
}

std::string float_flags_text(uint64_t flags) {
    return flags & 1 ? "fast " : flags_text(flags >> 1, {"nnan", "ninf", "nsz", "arcp"});
}

struct Operand {
    uint64_t id;
    const Type* type;
    std::string name;
    /// The name with its type in front.
    std::string typed;
};

/// Decodes one instruction by consuming its record's operands in order.
class InstructionReader {
public:
    InstructionReader(const Record& record, Symbols& symbols, const Position& position)
        : record_(record), symbols_(symbols), position_(position) {}

    Instruction read() {
        switch (Code{record_.code}) {
        case Code::binary: return binary();
        case Code::compare: return compare();
        case Code::cast: return cast();
        case Code::select: return select();
        case Code::phi: return phi();
        case Code::call: return call();
        case Code::extract_value: return aggregate("extractvalue", 1);
        case Code::insert_value: return aggregate("insertvalue", 2);
        case Code::extract_element:
        case Code::insert_element:
        case Code::shuffle_vector: return vector_instruction();
        case Code::alloca: return allocate();
        case Code::gep: return element_pointer();
        case Code::load:
        case Code::store:
        case Code::atomic_rmw:
        case Code::compare_exchange: return access();
        case Code::branch: return branch();
        case Code::switch_: return switch_instruction();
        case Code::return_: return {"ret", has_more() ? operand().typed : "void"};
        case Code::unreachable: return {"unreachable"};
        default: unsupported("the LLVM instruction with code {}", record_.code);
        }
    }

private:
    bool has_more() const { return next_ < record_.size(); }
    uint64_t number() { return record_[next_++]; }
    const Type& type() { return symbols_.type(number()); }
    uint64_t relative_id() { return static_cast<uint32_t>(position_.next_value - number()); }

    Operand value(uint64_t id, const Type& own_type) {
        std::string name = position_.labels.empty() && id >= position_.next_value ? "" : symbols_.text(id);
        std::string typed = formatted("{} {}", symbols_.text(own_type), name);
        return {id, &own_type, std::move(name), std::move(typed)};
    }

    /// Reads an operand. A forward reference is followed by its type.
    Operand operand() {
        const uint64_t id = relative_id();
        return value(id, id >= position_.next_value ? type() : *symbols_.value(id).type);
    }

    Operand operand(const Type& known_type) { return value(relative_id(), known_type); }

    std::string label() {
        const uint64_t block = number();
        if (position_.labels.empty())
            return {};
        if (block >= position_.labels.size())
            malformed("block {} is not defined", block);
        return formatted("%{}", position_.labels[static_cast<size_t>(block)]);
    }

    Instruction binary() {
        const Operand left = operand();
        const Operand right = operand(*left.type);
        const uint64_t code = number();
        const uint64_t flags = has_more() ? number() : 0;
        const std::string operands = formatted("{}, {}", left.typed, right.name);
        if (is_float(*left.type))
            return {name_at(float_operators, code, "operator"), float_flags_text(flags) + operands, left.type};
        const std::string_view name = name_at(integer_operators, code, "operator");
        const bool can_wrap = code <= 2 || name == "shl";
        return {name, (can_wrap ? flags_text(flags, {"nuw", "nsw"}) : flags_text(flags, {"exact"})) + operands,
                left.type};
    }

    Instruction compare() {
        const Operand left = operand();
        const Operand right = operand(*left.type);
        const uint64_t code = number();
        const bool is_integer = code >= first_integer_predicate;
        const std::string_view predicate =
            is_integer ? name_at(integer_predicates, code - first_integer_predicate, "comparison")
                       : name_at(float_predicates, code, "comparison");
        const Type* result = &symbols_.boolean();
        if (left.type->code == TypeCode::vector)
            result = &symbols_.keep(symbols_.vector_type(*result, left.type->number));
        const std::string flags = float_flags_text(has_more() ? number() : 0);
        return {is_integer ? "icmp" : "fcmp", formatted("{}{} {}, {}", flags, predicate, left.typed, right.name),
                result};
    }

    Instruction cast() {
        const Operand source = operand();
        const Type& result = type();
        return {cast_name(number()), formatted("{} to {}", source.typed, symbols_.text(result)), &result};
    }

    Instruction select() {
        const Operand if_true = operand();
        const Operand if_false = operand(*if_true.type);
        return {"select", formatted("{}, {}, {}", operand().typed, if_true.typed, if_false.typed), if_true.type};
    }

    Instruction phi() {
        const Type& result = type();
        std::string list;
        while (has_more()) {
            const Operand incoming =
                value(static_cast<uint32_t>(position_.next_value - dxil::decode_signed(number())), result);
            add_to_list(list, formatted("[ {}, {} ]", incoming.name, label()));
        }
        return {"phi", formatted("{} {}", symbols_.text(result), list), &result};
    }

    Instruction call() {
        // This skips the attributes, the calling convention and the optional function type, which the callee also has.
        next_ = record_[1] & dxil::explicit_call_type_flag ? 3 : 2;
        const Operand callee = operand();
        const Type& function = callee.type->part(0);
        const Type& result = function.part(0);
        Instruction instruction{"call", {}, result.code == TypeCode::void_ ? nullptr : &result};

        std::string arguments;
        for (size_t i = 1; has_more(); ++i) {
            if (i < function.parts.size() && function.part(i).code == TypeCode::metadata) {
                instruction.is_debug_information = true;
                return instruction;
            }
            const Operand argument = i < function.parts.size() ? operand(function.part(i)) : operand();
            if (i == 1 && callee.name.starts_with("@dx.op.") && argument.id < position_.next_value)
                instruction.operation = operation_name(symbols_.integer(argument.id));
            add_to_list(arguments, argument.typed);
        }
        instruction.operands = formatted("{} {}({})", symbols_.text(result), callee.name, arguments);
        return instruction;
    }

    Instruction aggregate(std::string_view mnemonic, uint32_t value_count) {
        const Operand whole = operand();
        std::string list = whole.typed;
        if (value_count == 2)
            add_to_list(list, operand().typed);
        const Type* part = whole.type;
        while (has_more()) {
            const uint64_t index = number();
            part = &part->element(index);
            append(list, ", {}", index);
        }
        return {mnemonic, list, value_count == 2 ? whole.type : part};
    }

    Instruction vector_instruction() {
        const Operand vector = operand();
        const Type& element = vector.type->part(0);
        if (Code{record_.code} == Code::extract_element)
            return {"extractelement", formatted("{}, {}", vector.typed, operand().typed), &element};
        const bool inserts = Code{record_.code} == Code::insert_element;
        const Operand second = operand(inserts ? element : *vector.type);
        const Operand index = operand();
        const std::string list = formatted("{}, {}, {}", vector.typed, second.typed, index.typed);
        if (inserts)
            return {"insertelement", list, vector.type};
        return {"shufflevector", list, &symbols_.keep(symbols_.vector_type(element, index.type->number))};
    }

    Instruction allocate() {
        const Type& target = record_[3] & dxil::explicit_alloca_type_flag ? type() : type().part(0);
        const std::string count = symbols_.integer(record_[2]) == 1 ? "" : ", " + symbols_.typed_text(record_[2]);
        return {"alloca", symbols_.text(target) + count, &symbols_.keep(symbols_.pointer_type(target, 0))};
    }

    Instruction element_pointer() {
        const bool is_in_bounds = number() != 0;
        const Type* target = &type();
        const Operand base = operand();
        std::string list = formatted("{}{}, {}", is_in_bounds ? "inbounds " : "", symbols_.text(*target), base.typed);
        for (bool is_first = true; has_more(); is_first = false) {
            const Operand index = operand();
            add_to_list(list, index.typed);
            if (!is_first)
                target = &target->element(index.id < position_.next_value ? symbols_.integer(index.id) : 0);
        }
        return {"getelementptr", list, &symbols_.keep(symbols_.pointer_type(*target, base.type->number))};
    }

    Instruction access() {
        const Operand pointer = operand();
        const Type& target = pointer.type->part(0);
        switch (Code{record_.code}) {
        case Code::load: return {"load", formatted("{}, {}", symbols_.text(target), pointer.typed), &target};
        case Code::store: return {"store", formatted("{}, {}", operand().typed, pointer.typed)};
        case Code::atomic_rmw: {
            const Operand source = operand(target);
            const std::string_view name = name_at(atomic_operators, number(), "atomic operator");
            return {"atomicrmw", formatted("{} {}, {}", name, pointer.typed, source.typed), &target};
        }
        default: {
            const Operand expected = operand();
            return {"cmpxchg", formatted("{}, {}, {}", pointer.typed, expected.typed, operand(target).typed),
                    &symbols_.keep(symbols_.structure_type({&target, &symbols_.boolean()}))};
        }
        }
    }

    Instruction branch() {
        const std::string first = label();
        if (!has_more())
            return {"br", "label " + first};
        const std::string second = label();
        return {"br", formatted("{}, label {}, label {}", operand(symbols_.boolean()).typed, first, second)};
    }

    Instruction switch_instruction() {
        const Operand selector = operand(type());
        std::string text = formatted("{}, label {} [\n", selector.typed, label());
        while (has_more()) {
            const std::string match = symbols_.typed_text(number());
            append(text, "    {}, label {}\n", match, label());
        }
        return {"switch", text + "  ]"};
    }

    const Record& record_;
    Symbols& symbols_;
    const Position& position_;
    size_t next_ = 0;
};

} // namespace

Instruction read_instruction(const Record& record, Symbols& symbols, const Position& position) {
    return InstructionReader(record, symbols, position).read();
}

} // namespace d3dspv::dxilasm
