#pragma once

#include "dxil/context.h"

#include <tuple>

namespace d3dspv::dxil {

/// Translates a function's records to VSIR as they come. The read_*.cpp files each hold one group of its methods.
class FunctionReader {
public:
    explicit FunctionReader(Context& context);

    /// Translates the shader's only function, starting in the builder's block. Each return ends the shader.
    void read_shader(bitcode::Stream& stream, std::span<const Value> arguments);
    /// Inlines a function at the builder's block, and leaves the builder where the returns meet. If the function has no
    /// result, the returned value is pending.
    static Value inline_call(Context& context, uint32_t function, std::span<const Value> arguments);

private:
    using Record = bitcode::Record;
    using ValueId = vsir::ValueId;
    using BlockId = vsir::BlockId;

    /// The block number, instruction number and value number that LLVM gives an instruction.
    struct Position {
        uint32_t block = 0;
        uint32_t instruction = 0;
        uint32_t value = 0;
    };

    /// Thrown for an operand that a later block defines. LLVM need not list blocks in the order of dominance.
    struct NotYetDefined {
        uint32_t value;
    };

    /// The rest of a block, from the first instruction that had to wait for an operand.
    struct Postponed {
        Position position;
        uint32_t first_value;
        /// For each record: its code, its number of operands, its origin, and the operands.
        std::vector<uint64_t> records;
        size_t next = 0;
        bool is_started = false;
    };

    /// The VSIR that an instruction became. Metadata attachments follow the code, and are applied through this.
    struct Translation {
        BlockId block;
        IdRange<ValueId> values;
    };

    /// A phi whose operands are still to be connected. Its blocks have LLVM's numbers.
    struct Phi {
        uint32_t block;
        Value merged;
        /// A slice of phi_ids_, with one VSIR phi for each scalar that the LLVM phi carries.
        vsir::Slice ids;
        /// A slice of phi_sources_.
        vsir::Slice sources;
    };

    struct PhiSource {
        uint32_t value;
        uint32_t block;
    };

    struct Incoming {
        uint32_t block;
        vsir::EdgeId edge;
    };

    // read_function.cpp
    void read(bitcode::Stream& stream, std::span<const Value> arguments);
    void declare_blocks(uint64_t count, uint64_t bits_left);
    [[gnu::always_inline]] inline void read_record(const Record& record);
    void begin_next_block();
    [[gnu::always_inline]] inline bool translate(const Record& record);
    Value read_other(const Record& record);
    void postpone(const Record& record);
    bool has_result(const Record& record) const;
    void translate_postponed();
    std::optional<uint32_t> resume(Postponed& postponed);
    void read_attachment(const Record& record);

    [[noreturn, gnu::cold]] static void wait_for(uint32_t value) { throw NotYetDefined{value}; }
    // Operands are numbered backwards from the instruction's own value number.
    [[gnu::always_inline]] Value& value_at(uint64_t relative) {
        const auto index = static_cast<uint32_t>(position_.value - relative);
        note_use(index, position_.block);
        return defined_value(index);
    }
    [[gnu::always_inline]] void note_use(uint32_t value, uint32_t block) {
        if (value - first_with_home_ < homes_.size())
            note_crossing(homes_[value - first_with_home_], block);
    }
    [[gnu::always_inline]] Value& defined_value(uint32_t index) {
        if (index >= values_.size() || values_[index].kind == Value::Kind::pending) [[unlikely]]
            wait_for(index);
        return values_[index];
    }
    /// Reads an operand that is followed by its type if it is a forward reference.
    [[gnu::always_inline]] Value& typed_value(const Record& record, size_t& cursor) {
        const uint64_t relative = record[cursor++];
        cursor += static_cast<uint32_t>(position_.value - relative) >= position_.value ? 1 : 0;
        return value_at(relative);
    }
    static Value scalar(TypeId type, ValueId id) { return {Value::Kind::scalar, type, id}; }
    /// An inlined call ends the block that it is in, so one LLVM block may become several VSIR blocks.
    BlockId current_block() const { return last_blocks_[position_.block]; }

    // read_flow.cpp
    uint32_t checked_block(uint64_t index) const;
    BlockId target_block(uint64_t index) const;
    void note_end_of_block();
    void note_crossing(uint32_t home, uint32_t user);
    void read_branch(const Record& record);
    void read_switch(const Record& record);
    void read_return(const Record& record);
    Value join_returns();

    // These carry values through phis and selects, and are defined in read_merges.cpp.
    template <typename Carry>
    Value rebuild(const Value& like, TypeId type, Carry carrier_of);
    void collect_carried(Value value, const Value& merged, std::vector<ValueId>& carried);
    Value select(ValueId condition, const Value& if_true, const Value& if_false);
    Value add_phis(const Value& like, TypeId type, std::vector<ValueId>& ids);
    Value read_phi(const Record& record);
    void connect_phis();
    void connect_block(std::span<const Phi> phis, std::span<const Incoming> incoming);

    // read_arithmetic.cpp
    Value read_binary(const Record& record);
    [[gnu::always_inline]] inline Value binary(Value& first, Value& second, uint64_t operation, bool is_fast);
    [[gnu::noinline]] ValueId integer_binary(Value& first, Value& second, uint64_t operation);
    Value read_cast(const Record& record);
    Value cast(Value& source, TypeId target, uint64_t operation);
    Value compare(uint64_t predicate, Value& first, Value& second);
    Value read_compare(const Record& record);
    ValueId compare_floats(uint64_t predicate, ValueId left, ValueId right);
    ValueId compare_integers(uint64_t predicate, Value& left, Value& right);
    Value read_select(const Record& record);

    // read_composites.cpp
    /// Calls `apply` on the operands, or on each of their elements if `type` is a vector.
    template <typename Apply, typename... Operands>
    Value for_each_element(TypeId type, Apply apply, Operands&... operands) {
        if (!types_[type].is_vector) [[likely]]
            return apply(operands...);
        return for_each_of_vector(type, apply, operands...);
    }
    template <typename Apply, typename... Operands>
    [[gnu::noinline]] Value for_each_of_vector(TypeId type, Apply apply, Operands&... operands) {
        return composites_.make(type, [&](uint32_t index) {
            std::array<Value, sizeof...(operands)> parts = {composites_.part(operands, index)...};
            return std::apply(apply, parts);
        });
    }
    Value read_extract_value(const Record& record);
    Value read_insert_value(const Record& record);
    Value read_extract_element(const Record& record);
    Value read_insert_element(const Record& record);
    Value read_shuffle(const Record& record);
    Value recut_vector(Value& source, TypeId target);

    // read_expressions.cpp
    void translate_expressions(uint32_t first, uint32_t end);
    void translate_expression(uint64_t root);

    // read_access.cpp
    Value read_alloca(const Record& record);
    Value read_gep(const Record& record);
    Value read_load(const Record& record);
    Value load(const Pointer& pointer);
    void read_store(const Record& record);
    void store(const Pointer& pointer, Value& value);
    Value read_atomic(const Record& record);
    Value read_compare_exchange(const Record& record);

    // read_calls.cpp
    TypeId callee_type(const Record& record) const;
    /// These two return a pending value if the call has no result.
    Value read_inlined_call(const Record& record, uint32_t function, size_t cursor);
    Value read_call(const Record& record);

    Context& context_;
    const TypeTable& types_;
    ValueTable& values_;
    const Metadata& metadata_;
    vsir::Module& module_;
    vsir::Builder& builder_;
    const EntryPoint& entry_point_;
    Scalars scalars_;
    Memory& memory_;
    Composites& composites_;
    Handles& handles_;
    ResourceVariables& resource_variables_;

    Position position_;
    FlatVector<Translation> translations_;
    std::vector<Postponed> postponed_;
    /// This is false outside the function's blocks, and in the rest of a block that has been postponed.
    bool is_translating_ = false;
    /// The last VSIR block of each LLVM block. The LLVM blocks after the entry block start in consecutive VSIR blocks,
    /// from second_block_ on.
    std::vector<BlockId> last_blocks_;
    uint32_t second_block_ = 0;
    /// The block that defines each value, recorded when that block ends. The entry block dominates all others, so its
    /// values are left out.
    FlatVector<uint32_t> homes_;
    uint32_t first_with_home_ = 0;
    /// For each block, the last block that used one of its values.
    FlatVector<uint32_t> latest_users_;
    std::vector<std::pair<BlockId, Value>> returns_;
    std::vector<Phi> phis_;
    std::vector<ValueId> phi_ids_;
    FlatVector<PhiSource> phi_sources_;
    /// Scratch space. For each block, it holds the index of the edge between that block and the one being processed.
    std::vector<uint32_t> edge_indices_;
};

} // namespace d3dspv::dxil
