#include "dxil/metadata.h"

#include "dxil/llvm_codes.h"

#include <algorithm>

namespace d3dspv::dxil {
namespace {

/// Longer strings hold source code, which translation does not need.
constexpr size_t max_kept_string = 1024;

bool spells(std::span<const uint64_t> letters, std::string_view text) {
    return std::equal(letters.begin(), letters.end(), text.begin(), text.end(),
                      [](uint64_t letter, char expected) { return letter == static_cast<uint64_t>(expected); });
}

} // namespace

void Metadata::read(bitcode::Stream& stream) {
    items_.reserve(256);
    operands_.reserve(512);
    stream.for_each_record([&](const bitcode::Record& record) { read_record(record); });
}

void Metadata::read_record(const bitcode::Record& record) {
    const auto as_word = [](uint64_t operand) { return static_cast<uint32_t>(operand); };
    switch (MetadataCode{record.code}) {
    case MetadataCode::value: items_.push_back({Kind::value, {as_word(record[1])}}); break;
    case MetadataCode::node:
    case MetadataCode::distinct_node:
        items_.push_back({Kind::node, {size32(operands_), size32(record)}});
        std::transform(record.operands.begin(), record.operands.end(), operands_.extend(size32(record)), as_word);
        break;
    case MetadataCode::string: {
        const auto letters = record.operands.first(record.size() <= max_kept_string ? record.size() : 0);
        items_.push_back({Kind::string, {size32(text_), size32(letters)}});
        std::transform(letters.begin(), letters.end(), text_.extend(size32(letters)),
                       [](uint64_t letter) { return static_cast<char>(letter); });
        break;
    }
    case MetadataCode::name: names_entry_points_ = spells(record.operands, "dx.entryPoints"); break;
    case MetadataCode::named_node:
        if (names_entry_points_)
            std::transform(record.operands.begin(), record.operands.end(), std::back_inserter(entry_points_), as_word);
        break;
    case MetadataCode::kind: {
        const uint64_t kind = record[0];
        const auto name = record.operands.subspan(1);
        const Attachment known = spells(name, "dx.precise")             ? Attachment::precise
                                 : spells(name, "dx.controlflow.hints") ? Attachment::branch_hints
                                 : spells(name, "llvm.loop")            ? Attachment::loop_hints
                                                                        : Attachment::other;
        attachment_kinds_[number(known)] = kind;
        break;
    }
    default: items_.push_back({});
    }
}

Metadata::Attachment Metadata::attachment(uint64_t kind) const {
    const auto* const found = std::find(attachment_kinds_.begin(), attachment_kinds_.end(), kind);
    return found == attachment_kinds_.end() ? Attachment::other
                                            : static_cast<Attachment>(found - attachment_kinds_.begin());
}

Metadata::Ref::Ref(const Metadata& metadata, uint64_t id_plus_one)
    : metadata_(&metadata), id_plus_one_(static_cast<uint32_t>(id_plus_one)) {
    if (id_plus_one >= metadata.items_.size())
        malformed("metadata !{} is not defined", id_plus_one - 1);
}

uint32_t Metadata::Ref::size() const {
    const Item& item = metadata_->items_[id_plus_one_];
    return item.kind == Kind::node ? item.content.count : 0;
}

uint32_t Metadata::Ref::searchable_size() const {
    constexpr Limit limit{"the length of a list of tags or hints in metadata", 256};
    limit.check(size());
    return size();
}

Metadata::Ref Metadata::Ref::operator[](uint32_t index) const {
    return {*metadata_,
            index < size() ? metadata_->operands_[metadata_->items_[id_plus_one_].content.first + index] : 0};
}

Metadata::Ref Metadata::Ref::tagged(uint32_t tag) const {
    const uint32_t count = searchable_size();
    uint32_t index = 0;
    while (index < count && (*this)[index].integer() != tag)
        index += 2;
    return (*this)[index + 1];
}

uint32_t Metadata::Ref::value_number() const {
    const Item& item = metadata_->items_[id_plus_one_];
    if (item.kind != Kind::value)
        malformed("the metadata lacks a value where DXIL requires one");
    return item.content.first;
}

uint64_t Metadata::Ref::integer() const {
    if (const auto value = metadata_->values_.integer(metadata_->values_[value_number()]))
        return *value;
    malformed("metadata !{} is not an integer", id_plus_one_ - 1);
}

std::string_view Metadata::Ref::text() const {
    const Item& item = metadata_->items_[id_plus_one_];
    return item.kind == Kind::string
               ? std::string_view(metadata_->text_.data() + item.content.first, item.content.count)
               : "";
}

} // namespace d3dspv::dxil
