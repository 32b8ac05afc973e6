#pragma once

#include "dxil/types.h"

#include <optional>

namespace d3dspv::dxil {

/// What a numbered LLVM value stands for. Constants become VSIR only when code uses them, since most are
/// opcodes and metadata.
struct Value {
    enum class Kind : uint8_t {
        /// Its instruction has not been translated yet.
        pending,
        unsupported_constant,
        /// Arithmetic on constants that LLVM did not fold. `data` locates an Expression.
        expression,
        /// `data` is its bits.
        literal,
        undefined,
        null,
        /// For these four, `data` locates the record's operands: value numbers, raw elements, or an expression's.
        aggregate,
        elements,
        cast_expression,
        gep_expression,
        /// `data` is the global's initialiser plus one, or 0.
        constant_global,
        private_global,
        shared_global,
        declared_function,
        /// `data` is its FunctionAttributes.
        defined_function,
        /// A library leaves it to another.
        external_function,

        /// The kinds from here on are results.
        scalar,
        /// For these two, `data` is a position in a table of Memory or of Intrinsics.
        pointer,
        handle,
        /// A pointer to a library's resource, or into an array of them: `data` is the resource and `id` the index.
        resource_variable,
        /// `id` is its number, and `data` the id of its index in the shader table.
        hit_object,
        /// A heap's descriptor whose type is not known yet; `id` is its index, and `data` whether that is non-uniform.
        heap_handle,
        /// A vector, an array or a structure, which is a value for each part. `data` locates those.
        composite,
        /// A structure whose fields are the components of `id`; `data` is the block that holds it.
        vector,
        /// Likewise, but its fields may be narrower or wider than the components.
        constant_row,
        /// A part of a composite that becomes the status of the load `id` once it is asked for; `data` is as above.
        status,
        /// A structure of two fields; `data` is the second's id.
        pair,
    };

    Kind kind = Kind::pending;
    /// For a global or a function, the type of the thing and not of the pointer to it.
    TypeId type{};
    vsir::ValueId id = vsir::ValueId::none;
    uint64_t data = 0;
};

static_assert(sizeof(Value) == 16);

/// A constant expression as the instruction that computes the same: its code, how many of its operands are values, and
/// then the operands. The values come first, by their absolute numbers.
struct Expression {
    std::span<const uint64_t> words;

    uint32_t code() const { return static_cast<uint32_t>(words[0]); }
    std::span<const uint64_t> operands() const { return words.subspan(2); }
    std::span<const uint64_t> values() const { return operands().first(static_cast<size_t>(words[1])); }
};

struct FunctionAttributes {
    static constexpr uint8_t flushes_denormals = 1;
    static constexpr uint8_t preserves_denormals = 2;
    static constexpr uint8_t helpers_join_waves = 4;
};

/// The values of the module and then of one function, in LLVM's numbering.
class ValueTable {
public:
    explicit ValueTable(const TypeTable& types) : types_(types) { values_.reserve(128); }

    void read_constants(bitcode::Stream& stream);
    void read_global(const bitcode::Record& record);
    void read_function(const bitcode::Record& record, uint8_t attributes);

    /// Whether any block of constants so far has held a value of the kind `expression`.
    bool has_expressions() const { return has_expressions_; }
    uint32_t size() const { return size32(values_); }
    void reserve(size_t count) { values_.reserve(count); }
    /// A function numbers its values after the module's, so its caller's are set aside meanwhile.
    std::vector<Value> take_from(uint32_t first);
    void put_back(uint32_t first, std::span<const Value> taken);
    void add(Value value) { values_.push_back(value); }
    Value& operator[](uint64_t index) {
        if (index >= values_.size()) [[unlikely]]
            malformed("value {} is not defined", index);
        return values_[static_cast<uint32_t>(index)];
    }

    std::span<const uint64_t> operands(const Value& constant) const {
        return std::span(operands_).subspan(static_cast<uint32_t>(constant.data),
                                            static_cast<uint32_t>(constant.data >> 32));
    }
    /// A constant integer, without its sign. Undefined counts as zero.
    [[gnu::always_inline]] std::optional<uint64_t> integer(const Value& value) const {
        const LlvmType& type = types_[value.type];
        if (type.kind != TypeKind::integer || value.kind < Value::Kind::literal || value.kind > Value::Kind::null)
            return std::nullopt;
        return value.data & low_bits(type.bits);
    }
    /// A field of a constant structure of integers.
    uint64_t integer_field(const Value& structure, uint32_t index);

private:
    Value read_constant(const bitcode::Record& record, TypeId type, uint64_t& highest_named);

    const TypeTable& types_;
    FlatVector<Value> values_;
    std::vector<uint64_t> operands_;
    bool has_expressions_ = false;
};

} // namespace d3dspv::dxil
