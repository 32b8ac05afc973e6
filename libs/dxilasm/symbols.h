#pragma once

#include "dxilasm/blocks.h"

#include <array>
#include <deque>

namespace d3dspv::dxilasm {

struct Type {
    dxil::TypeCode code;
    std::string text;
    /// The pointee or element type, or a structure's fields, or a function's result type followed by its parameters.
    std::vector<const Type*> parts;
    /// An integer's width, an array's length or a pointer's address space.
    uint64_t number = 0;

    const Type& part(uint64_t index) const;
    /// Returns the type that an index selects in an array, vector or structure.
    const Type& element(uint64_t index) const;
};

struct Value {
    const Type* type;
    /// The name, including its @ or %. A constant has no name, and is printed from its record instead.
    std::string name;
    const Record* constant = nullptr;
};

/// LLVM's types and values, by number, and their text. It keeps pointers to the module's records, which must outlive
/// it.
class Symbols {
public:
    explicit Symbols(const Block& module);

    const Type& type(uint64_t id) const;
    Type pointer_type(const Type& target, uint64_t address_space);
    Type vector_type(const Type& element, uint64_t length);
    Type structure_type(std::vector<const Type*> fields);
    /// Stores a type that no record names, such as that of an instruction's result, and returns a lasting reference.
    const Type& keep(Type made) { return made_types_.emplace_back(std::move(made)); }
    const Type& boolean() const { return boolean_; }
    /// Returns the lines that define the named structures.
    const std::string& definitions() const { return definitions_; }

    std::vector<Value>& values() { return values_; }
    Value& value(uint64_t id);
    /// Adds the constants of a module or a function.
    void read_constants(const Block& owner);
    /// Returns the value of a constant integer, or zero for any other value.
    uint64_t integer(uint64_t id);

    std::string text(uint64_t value_id, uint32_t depth = 0);
    std::string typed_text(uint64_t value_id, uint32_t depth = 0);
    std::string text(const Type& type) { return counted(type.text); }
    /// Counts text towards the limit on a listing's size, and returns it. Nested references can repeat text
    /// exponentially, so all text that can be repeated goes through here.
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

/// Returns the name that an index from a record selects. `what` describes the index in the error message.
template <size_t count>
std::string_view name_at(const std::array<std::string_view, count>& names, uint64_t index, std::string_view what) {
    if (index >= count || names[static_cast<size_t>(index)].empty())
        malformed("{} {} is unknown", what, index);
    return names[static_cast<size_t>(index)];
}

} // namespace d3dspv::dxilasm
