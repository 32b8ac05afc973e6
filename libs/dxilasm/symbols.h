#pragma once

#include "dxilasm/blocks.h"

#include <array>
#include <deque>

namespace d3dspv::dxilasm {

struct Type {
    dxil::TypeCode code;
    std::string text;
    /// What a pointer points to or an array holds; a structure's fields; a function's result, then its parameters.
    std::vector<const Type*> parts;
    /// An integer's width, an array's length or a pointer's address space.
    uint64_t number = 0;

    const Type& part(uint64_t index) const;
    /// What an index selects in an array, vector or structure.
    const Type& element(uint64_t index) const;
};

struct Value {
    const Type* type;
    /// With its @ or %. A constant has none, and has its record instead.
    std::string name;
    const Record* constant = nullptr;
};

/// LLVM's types and values by their numbers, and their text. It refers to the records that it is given.
class Symbols {
public:
    explicit Symbols(const Block& module);

    const Type& type(uint64_t id) const;
    Type pointer_type(const Type& target, uint64_t address_space);
    Type vector_type(const Type& element, uint64_t length);
    Type structure_type(std::vector<const Type*> fields);
    /// For the type of a result, which no record names.
    const Type& keep(Type made) { return made_types_.emplace_back(std::move(made)); }
    const Type& boolean() const { return boolean_; }
    /// Lines that define the named structures.
    const std::string& definitions() const { return definitions_; }

    std::vector<Value>& values() { return values_; }
    Value& value(uint64_t id);
    /// Adds the constants of a module or a function.
    void read_constants(const Block& owner);
    /// Zero for anything but a constant integer.
    uint64_t integer(uint64_t id);

    std::string text(uint64_t value_id, uint32_t depth = 0);
    std::string typed_text(uint64_t value_id, uint32_t depth = 0);
    std::string text(const Type& type) { return counted(type.text); }
    /// Text can be repeated without end by nesting references, so all that is repeated counts towards a limit.
    std::string counted(std::string text);

private:
    Type read_type(const Record& record, const std::string& name);
    std::string constant_text(const Type& own_type, const Record& record, uint32_t depth);
    std::string aggregate_text(const Type& own_type, const Record& record, uint32_t depth);

    Type boolean_{dxil::TypeCode::integer, "i1", {}, 1};
    Type first_constant_type_{dxil::TypeCode::integer, "i32", {}, 32};
    std::deque<Type> types_;
    std::deque<Type> made_types_;
    std::string definitions_;
    std::vector<Value> values_;
    uint64_t text_size_ = 0;
};

std::string_view cast_name(uint64_t code);
std::string quoted_if_needed(const std::string& name);

/// Adds ", " unless the list is empty, and then the item.
inline void add_to_list(std::string& list, std::string_view item) {
    append(list, "{}{}", list.empty() ? "" : ", ", item);
}

/// One of a table of names, which a record selects.
template <size_t count>
std::string_view name_at(const std::array<std::string_view, count>& names, uint64_t index, std::string_view what) {
    if (index >= count || names[static_cast<size_t>(index)].empty())
        malformed("{} {} is unknown", what, index);
    return names[static_cast<size_t>(index)];
}

} // namespace d3dspv::dxilasm
