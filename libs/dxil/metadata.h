#pragma once

#include "dxil/values.h"

#include <string>

namespace d3dspv::dxil {

/// The module's metadata. Debug information is dropped, but still takes up its numbers.
class Metadata {
public:
    /// A reference to a node, a value or a string. A null reference acts as an empty node.
    class Ref {
    public:
        Ref(const Metadata& metadata, uint64_t id_plus_one);

        bool is_null() const { return id_plus_one_ == 0; }
        uint32_t size() const;
        /// Returns the size of a list of tags or hints, and limits it, because any number of nodes or instructions may
        /// share the list and search it again.
        uint32_t searchable_size() const;
        Ref operator[](uint32_t index) const;
        /// Returns the value that follows a tag, in a node that alternates tags and values.
        Ref tagged(uint32_t tag) const;

        /// Returns LLVM's number for the value.
        uint32_t value_number() const;
        uint64_t integer() const;
        uint32_t word() const { return static_cast<uint32_t>(integer()); }
        uint32_t word_or(uint32_t otherwise) const { return is_null() ? otherwise : word(); }
        /// Returns the string. The result is empty if the string was too long to keep, or if this is not a string.
        std::string_view text() const;

    private:
        const Metadata* metadata_;
        uint32_t id_plus_one_;
    };

    enum class Attachment { other, precise, branch_hints, loop_hints };

    explicit Metadata(ValueTable& values) : values_(values) {}

    void read(bitcode::Stream& stream);

    Ref at(uint64_t id) const { return {*this, id + 1}; }
    const std::vector<uint32_t>& entry_points() const { return entry_points_; }
    Attachment attachment(uint64_t kind) const;

private:
    enum class Kind : uint8_t { other, node, value, string };

    struct Item {
        Kind kind = Kind::other;
        /// A node's slice of operands_, a string's slice of text_, or a value's number.
        vsir::Slice content;
    };

    void read_record(const bitcode::Record& record);

    ValueTable& values_;
    /// The items, indexed by their id plus one. The first item is what a null reference refers to.
    FlatVector<Item> items_{1, {Kind::node}};
    FlatVector<uint32_t> operands_;
    FlatVector<char> text_;
    bool names_entry_points_ = false;
    std::vector<uint32_t> entry_points_;
    std::array<std::optional<uint64_t>, 4> attachment_kinds_;
};

} // namespace d3dspv::dxil
