#pragma once

#include "dxil/intrinsics.h"
#include "dxil/memory.h"

namespace d3dspv::dxil {

/// Translates a function's records to VSIR as they come. The read_*.cpp files each hold one group of its methods.
class FunctionReader {
public:
    FunctionReader(Program& program, const EntryPoint& entry_point);
    void read(bitcode::Stream& stream);

private:
    using Record = bitcode::Record;
    using ValueId = vsir::ValueId;
    using BlockId = vsir::BlockId;

    /// Where an instruction stands in LLVM's three numberings.
    struct Position {
        uint32_t block = 0;
        uint32_t instruction = 0;
        uint32_t value = 0;
    };

    /// Thrown for an operand that a block further on defines. Blocks need not be in the order of dominance.
    struct NotYetDefined {
        uint32_t value;
    };

    /// The rest of a block, from an instruction that had to wait.
    struct Postponed {
        Position position;
        uint32_t first_value;
        /// Per record: its code, its number of operands, and those.
        std::vector<uint64_t> records;
        size_t next = 0;
        bool is_started = false;
    };

    /// What an instruction became, for the metadata that follows the code.
    struct Translation {
        BlockId block;
        IdRange<ValueId> values;
    };

    struct Phi {
        BlockId block;
        ValueId id;
        /// Pairs in phi_sources_.
        vsir::Slice sources;
    };

    struct PhiSource {
        uint32_t value;
        BlockId block;
    };

    // read_function.cpp
    void declare_blocks(uint64_t count, uint64_t bits_left);
    void read_record(const Record& record);
    void translate(const Record& record);
    void postpone(const Record& record);
    bool has_result(const Record& record) const;
    void translate_postponed();
    std::optional<uint32_t> resume(Postponed& postponed);
    void read_attachment(const Record& record);

    // Operands are numbered back from the instruction's own value.
    Value& value_at(uint64_t relative) {
        const auto index = static_cast<uint32_t>(position_.value - relative);
        if (index >= values_.size() || values_[index].kind == Value::Kind::pending) [[unlikely]]
            throw NotYetDefined{index};
        return values_[index];
    }
    /// Where a forward reference is followed by its type.
    Value& typed_value(const Record& record, size_t& cursor) {
        const uint64_t relative = record[cursor++];
        cursor += static_cast<uint32_t>(position_.value - relative) >= position_.value ? 1 : 0;
        return value_at(relative);
    }
    static Value scalar(TypeId type, ValueId id) { return {Value::Kind::scalar, type, id}; }
    BlockId current_block() const { return BlockId{position_.block}; }

    // read_flow.cpp
    BlockId checked_block(uint64_t index) const;
    BlockId target_block(uint64_t index) const;
    void read_branch(const Record& record);
    void read_switch(const Record& record);
    Value read_phi(const Record& record);
    void connect_phis();
    void connect_block(std::span<const Phi> phis, std::span<const std::pair<BlockId, vsir::EdgeId>> incoming);

    // read_arithmetic.cpp
    Value read_binary(const Record& record);
    Value read_cast(const Record& record);
    Value read_compare(const Record& record);
    ValueId compare_floats(uint64_t predicate, ValueId left, ValueId right);
    ValueId compare_integers(uint64_t predicate, Value& left, Value& right);
    Value read_select(const Record& record);

    // read_access.cpp
    Value read_alloca(const Record& record);
    Value read_gep(const Record& record);
    Value read_load(const Record& record);
    void read_store(const Record& record);
    Value read_atomic(const Record& record);
    Value read_compare_exchange(const Record& record);
    Value read_extract_value(const Record& record);
    ValueId constant_field(ValueId row, vsir::Type type, uint32_t index);
    TypeId callee_type(const Record& record) const;
    std::optional<Value> read_call(const Record& record);

    const TypeTable& types_;
    ValueTable& values_;
    const Metadata& metadata_;
    vsir::Module& module_;
    vsir::Builder& builder_;
    const EntryPoint& entry_point_;
    Scalars scalars_;
    Memory memory_;
    Intrinsics intrinsics_;

    Position position_;
    std::vector<Translation> translations_;
    std::vector<Postponed> postponed_;
    bool is_postponing_ = false;
    std::vector<Phi> phis_;
    std::vector<PhiSource> phi_sources_;
    /// Scratch space: a block's edge to the block at hand.
    IdVector<BlockId, uint32_t> edge_indices_;
};

} // namespace d3dspv::dxil
