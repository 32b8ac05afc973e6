#include "dxilasm/symbols.h"

#include "base/limits.h"
#include "d3dasm/letters.h"
#include "d3dasm/numbers.h"

#include <algorithm>
#include <utility>

namespace d3dspv::dxilasm {
namespace {

using dxil::ConstantCode;
using dxil::TypeCode;

std::string scalar_text(const Type& type, uint64_t bits) {
    switch (type.code) {
    case TypeCode::half: return formatted("0xH{:04X}", bits);
    case TypeCode::float_: return d3dasm::float_text(static_cast<uint32_t>(bits));
    case TypeCode::double_: return d3dasm::double_text(bits);
    case TypeCode::pointer: return "null";
    case TypeCode::integer:
        if (type.number == 1)
            return bits ? "true" : "false";
        return formatted("{}", sign_extend(bits, static_cast<unsigned>(std::min<uint64_t>(type.number, 64))));
    default: return "zeroinitializer";
    }
}

} // namespace

std::string_view cast_name(uint64_t code) {
    constexpr auto names =
        std::to_array<std::string_view>({"trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc",
                                         "fpext", "ptrtoint", "inttoptr", "bitcast", "addrspacecast"});
    return name_at(names, code, "cast");
}

const Type& Type::part(uint64_t index) const {
    if (index >= parts.size())
        malformed("a type has no part {}", index);
    return *parts[static_cast<size_t>(index)];
}

const Type& Type::element(uint64_t index) const {
    return part(code == TypeCode::array || code == TypeCode::vector ? 0 : index);
}

Symbols::Symbols(const Block& module) {
    std::string name;
    module.for_each_in(dxil::BlockCode::types, [&](const Record& record) {
        if (TypeCode{record.code} == TypeCode::struct_name)
            name = record.text();
        else if (TypeCode{record.code} != TypeCode::count)
            types_.push_back(read_type(record, std::exchange(name, {})));
    });
}

Type Symbols::read_type(const Record& record, const std::string& name) {
    const TypeCode code{record.code};
    const auto parts = [&] {
        std::vector<const Type*> types;
        for (size_t i = 1; i < record.size(); ++i)
            types.push_back(&type(record[i]));
        return types;
    };
    switch (code) {
    case TypeCode::void_: return {code, "void"};
    case TypeCode::half: return {code, "half"};
    case TypeCode::float_: return {code, "float"};
    case TypeCode::double_: return {code, "double"};
    case TypeCode::label: return {code, "label"};
    case TypeCode::metadata: return {code, "metadata"};
    case TypeCode::integer:
        if (record[0] == 0)
            malformed("an integer type has no bits");
        return {code, formatted("i{}", record[0]), {}, record[0]};
    case TypeCode::pointer: return pointer_type(type(record[0]), record[1]);
    case TypeCode::vector: return vector_type(type(record[1]), record[0]);
    case TypeCode::array: return {code, formatted("[{} x {}]", record[0], text(type(record[1]))), parts(), record[0]};
    case TypeCode::anonymous_struct: return structure_type(parts());
    case TypeCode::function: return {code, "function", parts()};
    case TypeCode::opaque:
    case TypeCode::named_struct: {
        Type structure = structure_type(parts());
        const std::string reference =
            name.empty() ? formatted("%{}", types_.size()) : formatted("%{}", quoted_if_needed(name));
        append(definitions_, "{} = type {}\n", reference, code == TypeCode::opaque ? "opaque" : structure.text);
        structure.text = reference;
        return structure;
    }
    default: unsupported("the LLVM type with code {}", record.code);
    }
}

const Type& Symbols::type(uint64_t id) const {
    if (id >= types_.size())
        malformed("type {} is not defined", id);
    return types_[static_cast<size_t>(id)];
}

Type Symbols::pointer_type(const Type& target, uint64_t address_space) {
    const std::string space = address_space ? formatted(" addrspace({})", address_space) : "";
    return {TypeCode::pointer, formatted("{}{}*", text(target), space), {&target}, address_space};
}

Type Symbols::vector_type(const Type& element, uint64_t length) {
    return {TypeCode::vector, formatted("<{} x {}>", length, text(element)), {&element}, length};
}

Type Symbols::structure_type(std::vector<const Type*> fields) {
    std::string list;
    for (const Type* field : fields)
        add_to_list(list, text(*field));
    return {TypeCode::anonymous_struct, list.empty() ? "{}" : formatted("{{ {} }}", list), std::move(fields)};
}

Value& Symbols::value(uint64_t id) {
    if (id >= values_.size())
        malformed("value {} is not defined", id);
    return values_[static_cast<size_t>(id)];
}

void Symbols::read_constants(const Block& owner) {
    const Type* current = &first_constant_type_;
    owner.for_each_in(dxil::BlockCode::constants, [&](const Record& record) {
        if (ConstantCode{record.code} == ConstantCode::set_type)
            current = &type(record[0]);
        else
            values_.push_back({current, {}, &record});
    });
}

uint64_t Symbols::integer(uint64_t id) {
    const Record* record = value(id).constant;
    return record && ConstantCode{record->code} == ConstantCode::integer ? dxil::decode_signed((*record)[0]) : 0;
}

std::string Symbols::counted(std::string text) {
    limits::listing_size.check(text_size_ += text.size() + 1);
    return text;
}

std::string Symbols::text(uint64_t value_id, uint32_t depth) {
    limits::type_nesting.check(depth);
    const Value& known = value(value_id);
    return counted(known.constant ? constant_text(*known.type, *known.constant, depth + 1) : known.name);
}

std::string Symbols::typed_text(uint64_t value_id, uint32_t depth) {
    return formatted("{} {}", text(*value(value_id).type), text(value_id, depth));
}

std::string Symbols::constant_text(const Type& own_type, const Record& record, uint32_t depth) {
    switch (ConstantCode{record.code}) {
    case ConstantCode::null: return scalar_text(own_type, 0);
    case ConstantCode::undefined: return "undef";
    case ConstantCode::integer: return scalar_text(own_type, dxil::decode_signed(record[0]));
    case ConstantCode::float_: return scalar_text(own_type, record[0]);
    case ConstantCode::string: return formatted("c\"{}\"", record.text());
    case ConstantCode::c_string: return formatted("c\"{}\\x00\"", record.text());
    case ConstantCode::aggregate:
    case ConstantCode::data: return aggregate_text(own_type, record, depth);
    case ConstantCode::cast:
        return formatted("{} ({} to {})", cast_name(record[0]), typed_text(record[2], depth), text(own_type));
    case ConstantCode::gep:
    case ConstantCode::inbounds_gep: {
        // The operands are the pointee type, then pairs of a type and a value.
        std::string list = text(type(record[0]));
        for (size_t i = 2; i < record.size(); i += 2)
            add_to_list(list, typed_text(record[i], depth));
        return formatted("getelementptr {}({})", ConstantCode{record.code} == ConstantCode::gep ? "" : "inbounds ",
                         list);
    }
    default: unsupported("the LLVM constant with code {}", record.code);
    }
}

std::string Symbols::aggregate_text(const Type& own_type, const Record& record, uint32_t depth) {
    std::string list;
    for (const uint64_t operand : record.operands) {
        if (ConstantCode{record.code} == ConstantCode::aggregate)
            add_to_list(list, typed_text(operand, depth));
        else
            add_to_list(list, formatted("{} {}", text(own_type.part(0)), scalar_text(own_type.part(0), operand)));
    }
    if (own_type.code == TypeCode::array)
        return formatted("[{}]", list);
    return own_type.code == TypeCode::vector ? formatted("<{}>", list) : formatted("{{ {} }}", list);
}

std::string quoted_if_needed(const std::string& name) {
    const auto needs_no_quotes = [](char letter) {
        return d3dasm::is_word_character(letter) || letter == '.' || letter == '-';
    };
    return std::all_of(name.begin(), name.end(), needs_no_quotes) ? name : formatted("\"{}\"", name);
}

} // namespace d3dspv::dxilasm
