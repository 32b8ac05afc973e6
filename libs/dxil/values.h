#pragma once

#include "dxil/types.h"

#include <optional>

namespace d3dspv::dxil {

/// What a numbered LLVM value stands for. Constants become VSIR only when code uses them, since most are
/// opcodes and metadata.
struct Value {
    enum class Kind : uint8_t {
        /// The value's instruction has not been translated yet.
        pending,
        unsupported_constant,
        /// Arithmetic on constants that LLVM did not fold. `data` locates an Expression.
        expression,
        /// A scalar constant, whose bits are in `data`.
        literal,
        undefined,
        null,
        /// For these four, `data` locates the record's operands. They are value numbers for an aggregate, raw bits for
        /// elements, and the operands of the expression for the other two.
        aggregate,
        elements,
        cast_expression,
        gep_expression,
        /// For the three kinds of global, `data` is the initialiser's value number plus one, or 0 if there is none.
        constant_global,
        private_global,
        shared_global,
        declared_function,
        /// A function with code. `data` is its FunctionAttributes.
        defined_function,
        /// A function that a library expects another library to define.
        external_function,

        /// The kinds from here on are results of instructions.
        scalar,
        /// For these two, `data` is a position in the table that Memory or Handles keeps.
        pointer,
        handle,
        /// A pointer to a library's resource, or into an array of them: `data` is the resource and `id` the index.
        resource_variable,
        /// `id` is the hit object's number, and `data` is the id of its shader table index.
        hit_object,
        /// A descriptor in a heap whose type is not known yet. `id` is its index, and `data` says whether the index is
        /// non-uniform.
        heap_handle,
        /// A vector, an array or a structure that is kept as one value per part. `data` locates the parts in
        /// Composites.
        composite,
        /// A structure whose fields are the components of `id`. `data` is the block that defines `id`.
        vector,
        /// A row of a constant buffer, held in `id`. Its fields may be narrower or wider than the components of `id`.
        constant_row,
        /// The status of the load `id`, which is computed only if it is extracted from its composite. `data` is the
        /// load's block.
        status,
        /// A structure of two fields. `id` is the first, and `data` is the id of the second.
        pair,
    };

    Kind kind = Kind::pending;
    /// The LLVM type. For a global or a function, it is the pointee's type instead of the pointer's.
    TypeId type{};
    vsir::ValueId id = vsir::ValueId::none;
    uint64_t data = 0;
};

static_assert(sizeof(Value) == 16);

/// A constant expression, stored as the instruction that computes the same result. The words are the instruction's
/// code, the number of operands that are values, and the operands. The values come first and have absolute numbers.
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
    struct Caller {
        uint32_t first;
        uint32_t size;
        uint32_t hidden_end;
        std::vector<Value> saved;
    };

    struct Checkpoint {
        uint32_t size;
        size_t operand_count;
        bool has_expressions;
        /// The values that can change, with their numbers. Functions, of which a library may have thousands, cannot.
        std::vector<std::pair<uint32_t, Value>> changeable;
    };

    explicit ValueTable(const TypeTable& types) : types_(types) { values_.reserve(128); }

    void read_constants(bitcode::Stream& stream);
    void read_global(const bitcode::Record& record);
    void read_function(const bitcode::Record& record, uint8_t attributes);

    /// Whether any block of constants so far has held a value of the kind `expression`.
    bool has_expressions() const { return has_expressions_; }
    uint32_t size() const { return size32(values_); }
    void reserve(size_t count) { values_.reserve(count); }

    /// Every function numbers its values after the module's, from `first` on, so a callee's replace its caller's.
    /// begin_call() saves only as many as the callee can have, so that a call does not cost the size of its caller.
    Caller begin_call(uint32_t first, uint64_t most_new_values);
    void end_call(const Caller& caller);

    /// Translating an entry point changes the module's values to refer to that entry point's VSIR. A library saves them
    /// once, and restores them before each entry point.
    Checkpoint checkpoint() const;
    void restore(const Checkpoint& checkpoint);

    /// The fields are stored one by one, because a wide copy of fields that were just computed stalls the processor.
    [[gnu::always_inline]] void add(const Value& value) {
        Value& added = *values_.extend(1);
        added.kind = value.kind;
        added.type = value.type;
        added.id = value.id;
        added.data = value.data;
    }
    Value& operator[](uint64_t index) {
        if (index >= values_.size()) [[unlikely]]
            malformed("value {} is not defined", index);
        return values_[static_cast<uint32_t>(index)];
    }

    std::span<const uint64_t> operands(const Value& constant) const {
        return std::span(operands_).subspan(static_cast<uint32_t>(constant.data),
                                            static_cast<uint32_t>(constant.data >> 32));
    }
    /// Returns a constant integer, zero-extended. An undefined value counts as zero.
    [[gnu::always_inline]] std::optional<uint64_t> integer(const Value& value) const {
        const LlvmType& type = types_[value.type];
        if (type.kind != TypeKind::integer || value.kind < Value::Kind::literal || value.kind > Value::Kind::null)
            return std::nullopt;
        return value.data & low_bits(type.bits);
    }
    /// Returns a field of a constant structure of integers.
    uint64_t integer_field(const Value& structure, uint32_t index);

private:
    Value read_constant(const bitcode::Record& record, TypeId type, uint64_t& highest_named);

    const TypeTable& types_;
    FlatVector<Value> values_;
    /// During a call, the callers' values that were not saved stay in the spare capacity of values_, up to this index.
    uint32_t hidden_end_ = 0;
    std::vector<uint64_t> operands_;
    bool has_expressions_ = false;
};

} // namespace d3dspv::dxil
