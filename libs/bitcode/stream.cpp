#include "bitcode/stream.h"

#include "base/ids.h"
#include "base/limits.h"

#include <optional>

namespace d3dspv::bitcode {
namespace {

constexpr uint32_t magic = 0xdec04342; // "BC", 0xc0, 0xde
constexpr uint32_t block_info_id = 0;
constexpr uint32_t set_block_id_code = 1;
constexpr uint32_t max_width = 32;
/// LLVM's own abbreviations have fewer than ten fields. A literal field costs no bits in a record, so a long
/// abbreviation would let a small input cause much work.
constexpr uint32_t max_fields = 64;
constexpr Limit shared_abbreviations{"the number of shared abbreviations", 256};

constexpr std::string_view char6_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

} // namespace

Stream::Stream(Bytes bytes) : bits_(bytes), operands_(max_fields) {
    if (bits_.fixed(32) != magic)
        malformed("the bitcode does not start with LLVM's magic number");
    fields_.reserve(128);
    abbreviations_.reserve(32);
    shared_.reserve(32);
}

Stream::Stream(const Stream& whole, const Bookmark& block)
    : bits_(block.bits), entry_position_(block.entry_position), shared_field_count_(block.shared_field_count),
      block_id_(block.block_id), new_id_width_(block.id_width), block_words_(block.block_words), operands_(max_fields) {
    std::copy_n(whole.fields_.begin(), block.shared_field_count, fields_.extend(block.shared_field_count));
    std::copy_n(whole.shared_.begin(), block.shared_count, shared_.extend(block.shared_count));
}

Stream::Entry Stream::next_after_control(uint32_t id) {
    for (; id < unabbreviated_record_id; id = bits_.fixed(current_.id_width)) {
        if (id == define_abbreviation_id) {
            abbreviations_.push_back(read_abbreviation());
        } else if (id == end_block_id) {
            leave_block();
            return Entry::end_of_block;
        } else {
            block_id_ = static_cast<uint32_t>(bits_.variable(8));
            new_id_width_ = static_cast<uint32_t>(bits_.variable(4));
            bits_.align_to_word();
            block_words_ = bits_.fixed(32);
            if (block_id_ != block_info_id)
                return Entry::block;
            read_block_info();
        }
        entry_position_ = bits_.position();
    }
    read_record(id);
    return Entry::record;
}

void Stream::enter_block(uint64_t unread_codes) {
    if (new_id_width_ < 2 || new_id_width_ > max_width)
        malformed("a block has abbreviation ids of {} bits", new_id_width_);
    outer_.push_back(current_);
    current_ = {new_id_width_, size32(abbreviations_), unread_codes};
    for (const SharedAbbreviation& shared : shared_) {
        if (shared.block_id == block_id_)
            abbreviations_.push_back(shared.abbreviation);
    }
}

void Stream::leave_block() {
    if (outer_.empty())
        malformed("a block ends that was not started");
    bits_.align_to_word();
    abbreviations_.resize(current_.first_abbreviation);
    current_ = outer_.back();
    outer_.pop_back();
}

void Stream::skip_block() {
    bits_.skip(uint64_t{block_words_} * 32);
}

void Stream::read_block_info() {
    enter_block();
    std::optional<uint32_t> described;
    for (uint32_t id = bits_.fixed(current_.id_width); id != end_block_id; id = bits_.fixed(current_.id_width)) {
        if (id == unabbreviated_record_id) {
            read_unabbreviated_record();
            if (record_.code == set_block_id_code)
                described = static_cast<uint32_t>(record_[0]);
        } else if (id == define_abbreviation_id && described) {
            shared_abbreviations.check(shared_.size() + 1);
            shared_.push_back({*described, read_abbreviation()});
            shared_field_count_ = fields_.size();
        } else {
            malformed("the block-info block holds something other than abbreviations");
        }
    }
    leave_block();
}

Stream::Field Stream::read_field_definition() {
    if (bits_.fixed(1))
        return {.encoding = Encoding::literal, .literal = bits_.variable(8)};
    const auto encoding = static_cast<Encoding>(bits_.fixed(3));
    if (encoding == Encoding::literal || encoding > Encoding::blob)
        malformed("an abbreviation has the unknown encoding {}", number(encoding));
    if (encoding == Encoding::array || encoding == Encoding::blob)
        return {encoding};
    const uint64_t width = encoding == Encoding::char6 ? 6 : bits_.variable(5);
    if (width > max_width || (encoding == Encoding::variable && width == 1))
        malformed("an abbreviation has a field of {} bits", width);
    if (width == 0)
        return {Encoding::literal};
    const auto mask = static_cast<uint32_t>(low_bits(static_cast<uint32_t>(width)));
    return {encoding, static_cast<uint8_t>(width), mask, encoding == Encoding::variable ? mask / 2 + 1 : 0};
}

/// Reads an abbreviation's definition. Its shape is checked here, so that reading a record with it needs no checks.
Stream::Abbreviation Stream::read_abbreviation() {
    const uint64_t count = bits_.variable(5);
    if (count == 0 || count > max_fields)
        malformed("an abbreviation has {} fields", count);
    Abbreviation abbreviation{fields_.size(), 0, false};
    for (uint32_t i = 0; i < count; ++i) {
        const Field field = read_field_definition();
        const bool is_element = i > 0 && fields_.back().encoding == Encoding::array;
        if (field.is_list() && (i == 0 || is_element || i + (field.encoding == Encoding::array ? 2 : 1) != count))
            malformed("an abbreviation has an array or a blob out of place");
        fields_.push_back(field);
        abbreviation.has_list = abbreviation.has_list || field.is_list();
        if (!abbreviation.has_list)
            ++abbreviation.scalar_count;
    }
    note_arithmetic_shape(abbreviation);
    return abbreviation;
}

/// Finds whether an abbreviation has a literal code, one or two 6-bit VBR fields, and one or two narrow fixed ones.
void Stream::note_arithmetic_shape(Abbreviation& abbreviation) const {
    const std::span fields(&fields_[abbreviation.first], abbreviation.scalar_count);
    if (abbreviation.has_list || fields[0].encoding != Encoding::literal)
        return;
    const auto is_number = [](const Field& field) { return field.encoding == Encoding::variable && field.width == 6; };
    const auto rest = std::span(std::find_if_not(fields.begin() + 1, fields.end(), is_number), fields.end());
    const size_t number_count = fields.size() - rest.size() - 1;
    const auto is_narrow = [](const Field& field) { return field.encoding == Encoding::fixed && field.width <= 16; };
    const auto is_one_or_two = [](size_t count) { return count == 1 || count == 2; };
    if (is_one_or_two(number_count) && is_one_or_two(rest.size()) && std::ranges::all_of(rest, is_narrow)) {
        abbreviation.leading_numbers = static_cast<uint8_t>(number_count);
        for (const Field& field : rest)
            abbreviation.fixed_width += field.width;
    }
}

/// Grows the buffer of operands. Each operand takes at least one bit, which bounds how much a length can allocate.
[[gnu::noinline]] void Stream::make_room(size_t operands_so_far, uint64_t length) {
    if (length > bits_.bits_left())
        malformed("a record of {} operands does not fit in the bitcode", length);
    operands_.resize(operands_so_far + static_cast<size_t>(length));
}

inline std::span<uint64_t> Stream::room_for(size_t operands_so_far, uint64_t length) {
    if (length > operands_.size() - operands_so_far) [[unlikely]]
        make_room(operands_so_far, length);
    return std::span(operands_).subspan(operands_so_far, static_cast<size_t>(length));
}

[[gnu::flatten]] void Stream::read_unabbreviated_record() {
    BitReader::SixBitRun run(bits_);
    record_.code = static_cast<uint32_t>(run.next());
    const std::span<uint64_t> operands = room_for(0, run.next());
    record_.operands = operands;
    for (uint64_t& operand : operands)
        operand = run.next();
    run.end();
}

/// Reads a record of arithmetic or a cast, which are half of all records, without a test for each field's encoding.
[[gnu::always_inline]] inline void Stream::read_arithmetic_record(const Abbreviation& abbreviation) {
    const Field* field = &fields_[abbreviation.first];
    record_ = {static_cast<uint32_t>(field->literal), {operands_.data(), abbreviation.scalar_count - 1U}};
    uint64_t* operand = operands_.data();
    BitReader::SixBitRun run(bits_);
    *operand++ = run.next();
    if (abbreviation.leading_numbers == 2)
        *operand++ = run.next();
    run.end();
    // With only one fixed field, the second store goes past the record's operands, which costs less than a branch.
    const Field& first = field[1 + abbreviation.leading_numbers];
    const Field& last = field[abbreviation.scalar_count - 1];
    const uint64_t bits = bits_.peek();
    operand[0] = bits & first.mask;
    operand[1] = bits >> first.width & last.mask;
    bits_.advance(abbreviation.fixed_width);
}

[[gnu::always_inline]] inline uint64_t Stream::Field::read(BitReader& bits) const {
    const uint64_t next = bits.peek();
    if (next & more) {
        const uint64_t second = next >> width;
        if (width > 16 || (second & more))
            return bits.variable(width);
        bits.advance(2U * width);
        return (next & (more - 1)) | (second & (more - 1)) * more;
    }
    bits.advance(width);
    if (encoding == Encoding::char6) [[unlikely]]
        return static_cast<uint64_t>(char6_letters[static_cast<size_t>(next & mask)]);
    return literal | (next & mask);
}

void Stream::read_abbreviated_record(uint32_t id) {
    if (id - first_abbreviation_id >= abbreviations_.size() - current_.first_abbreviation)
        malformed("abbreviation {} is not defined", id);
    const Abbreviation& abbreviation = abbreviations_[current_.first_abbreviation + id - first_abbreviation_id];
    if (abbreviation.leading_numbers != 0)
        read_arithmetic_record(abbreviation);
    else
        read_any_record(abbreviation);
}

[[gnu::noinline]] void Stream::read_any_record(const Abbreviation& abbreviation) {
    const Field* field = &fields_[abbreviation.first];
    const Field* const end = field + abbreviation.scalar_count;

    // A local copy of the reader stays in registers. The compiler would have to assume that each store of an operand
    // changes the member.
    BitReader bits = bits_;
    record_.code = static_cast<uint32_t>(field->encoding == Encoding::literal ? field->literal : field->read(bits));
    for (uint64_t* operand = operands_.data(); ++field != end;)
        *operand++ = field->read(bits);
    bits_.advance(static_cast<uint32_t>(bits.position() - bits_.position()));

    size_t count = abbreviation.scalar_count - 1U;
    if (abbreviation.has_list)
        count += read_list(end->encoding == Encoding::blob ? nullptr : end + 1, count);
    record_.operands = std::span(operands_).first(count);
}

/// Reads an array, or a blob if `element` is null, and returns the number of operands that it added.
[[gnu::noinline]] size_t Stream::read_list(const Field* element, size_t operands_so_far) {
    const bool is_unread = record_.code < 64 && (current_.unread_codes >> record_.code & 1);
    if (element && is_unread && (element->encoding == Encoding::fixed || element->encoding == Encoding::char6)) {
        bits_.skip(std::min(bits_.variable(6), bits_.bits_left() + 1) * element->width);
        return 0;
    }
    if (element && element->encoding == Encoding::literal)
        malformed("an abbreviation has an array whose element is a literal");

    const std::span<uint64_t> operands = room_for(operands_so_far, bits_.variable(6));
    if (!element)
        bits_.align_to_word();
    const Field field = element ? *element : Field{Encoding::fixed, 8, 0xff};
    BitReader bits = bits_;
    for (uint64_t& operand : operands)
        operand = field.read(bits);
    bits_ = bits;
    if (!element)
        bits_.align_to_word();
    return operands.size();
}

} // namespace d3dspv::bitcode
