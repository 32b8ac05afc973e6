// LLVM's bitstream container: nested blocks of records. It knows nothing of what the records mean.
#pragma once

#include "base/flat_vector.h"
#include "bitcode/bit_reader.h"

#include <algorithm>
#include <vector>

namespace d3dspv::bitcode {

/// One record. Its operands are valid until the next record is read.
struct Record {
    uint32_t code = 0;
    std::span<const uint64_t> operands;

    size_t size() const { return operands.size(); }
    uint64_t operator[](size_t index) const {
        if (index >= operands.size()) [[unlikely]]
            malformed("a record with code {} has too few operands", code);
        return operands[index];
    }
};

/// Reads one record at a time, and builds no tree.
class Stream {
public:
    enum class Entry { end_of_block, block, record };

    /// The place of a block, and how many of the stream's shared abbreviations come before it.
    struct Bookmark {
        BitReader bits;
        uint64_t entry_position;
        uint32_t block_id;
        uint32_t id_width;
        uint32_t block_words;
        uint32_t shared_count;
        uint32_t shared_field_count;
    };

    explicit Stream(Bytes bytes);
    /// Makes a stream that can enter a block that `whole` has passed. It does not copy the operands of `whole`, which
    /// are as large as its longest record.
    Stream(const Stream& whole, const Bookmark& block);

    /// Reads the next entry. If it is a block, the caller must enter or skip it. Abbreviation definitions and the
    /// block-info block are handled here and never returned.
    Entry next() {
        entry_position_ = bits_.position();
        const uint32_t id = bits_.fixed(current_.id_width);
        if (id < unabbreviated_record_id) [[unlikely]]
            return next_after_control(id);
        read_record(id);
        return Entry::record;
    }
    uint32_t block_id() const { return block_id_; }
    /// Returns the block's size in bytes, limited to what is left of the bitcode.
    size_t block_size() const { return static_cast<size_t>(std::min(uint64_t{block_words_} * 4, bits_left() / 8)); }
    /// Marks the block that next() has just returned.
    Bookmark bookmark() const {
        return {bits_, entry_position_, block_id_, new_id_width_, block_words_, shared_.size(), shared_field_count_};
    }
    const Record& record() const { return record_; }

    /// Enters the block. Records whose code has its bit set in `unread_codes` may be returned without their operands.
    void enter_block(uint64_t unread_codes = 0);
    void skip_block();

    /// Enters the block and calls `visit(record)` for each of its own records.
    template <typename Visit>
    void for_each_record(Visit visit, uint64_t unread_codes = 0) {
        enter_block(unread_codes);
        for (Entry entry = next(); entry != Entry::end_of_block; entry = next()) {
            if (entry == Entry::block)
                skip_block();
            else
                visit(record_);
        }
    }

    uint64_t bits_left() const { return bits_.bits_left(); }
    /// Returns the offset of the last entry, in bytes.
    uint64_t offset() const { return entry_position_ / 8; }

private:
    enum class Encoding : uint8_t { literal, fixed, variable, array, char6, blob };

    enum : uint32_t {
        end_block_id,
        enter_block_id,
        define_abbreviation_id,
        unabbreviated_record_id,
        first_abbreviation_id
    };

    /// One field of an abbreviation. Literals, fixed-width fields and single-chunk VBR fields are all read as `literal
    /// | (bits & mask)`.
    struct Field {
        Encoding encoding;
        uint8_t width = 0;
        uint32_t mask = 0;
        /// For a VBR field, the bit that says that another chunk follows.
        uint64_t more = 0;
        uint64_t literal = 0;

        bool is_list() const { return encoding == Encoding::array || encoding == Encoding::blob; }
        uint64_t read(BitReader& bits) const;
    };

    /// An abbreviation, whose fields are consecutive in fields_.
    struct Abbreviation {
        uint32_t first;
        /// The number of fields before any array or blob.
        uint8_t scalar_count;
        bool has_list;
        /// If it has the shape that LLVM gives arithmetic, these are its number of VBR fields and the total width of
        /// the others. Otherwise they are 0.
        uint8_t leading_numbers = 0;
        uint8_t fixed_width = 0;
    };

    struct SharedAbbreviation {
        uint32_t block_id;
        Abbreviation abbreviation;
    };

    struct OpenBlock {
        uint32_t id_width;
        /// The position of the block's first abbreviation in abbreviations_.
        uint32_t first_abbreviation;
        uint64_t unread_codes;
    };

    Entry next_after_control(uint32_t id);
    void read_record(uint32_t id) {
        id == unabbreviated_record_id ? read_unabbreviated_record() : read_abbreviated_record(id);
    }
    Abbreviation read_abbreviation();
    Field read_field_definition();
    void note_arithmetic_shape(Abbreviation& abbreviation) const;
    void leave_block();
    void read_block_info();
    void read_unabbreviated_record();
    void read_abbreviated_record(uint32_t id);
    void read_arithmetic_record(const Abbreviation& abbreviation);
    void read_any_record(const Abbreviation& abbreviation);
    void make_room(size_t operands_so_far, uint64_t length);
    std::span<uint64_t> room_for(size_t operands_so_far, uint64_t length);
    size_t read_list(const Field* element, size_t operands_so_far);

    BitReader bits_;
    uint64_t entry_position_ = 0;
    OpenBlock current_{2, 0, 0};
    FlatVector<OpenBlock> outer_;
    FlatVector<Field> fields_;
    FlatVector<Abbreviation> abbreviations_;
    FlatVector<SharedAbbreviation> shared_;
    /// The fields of the shared abbreviations are among this many first items of fields_.
    uint32_t shared_field_count_ = 0;
    uint32_t block_id_ = 0;
    uint32_t new_id_width_ = 0;
    uint32_t block_words_ = 0;
    Record record_;
    std::vector<uint64_t> operands_;
};

} // namespace d3dspv::bitcode
