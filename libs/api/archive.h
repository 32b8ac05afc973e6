// Serialises the API's structures as words, and reads them back. The two classes have the same functions, so one list
// of fields serves both. `transfer(archive, item)` lists the fields of an item that holds pointers.
#pragma once

#include "base/bytes.h"
#include "container/writer.h"

#include <memory>

namespace d3dspv::api {

class ArchiveWriter {
public:
    /// Stores fields that consist only of words, with no pointers or padding.
    template <typename... Fields>
    void words(const Fields&... fields) {
        (append(&fields, sizeof fields), ...);
    }

    void text(const char* text) {
        words_.push_back(text ? 1 : 0);
        if (text)
            container::append_text(words_, text);
    }

    /// Stores a list, in a way that distinguishes a null pointer from an empty list.
    template <typename Item>
    void list(const Item* items, uint32_t count) {
        words_.push_back(items ? count + 1 : 0);
        for (Item item : std::span(items, count))
            transfer(*this, item);
    }

    template <typename Item>
    void optional(const Item* item) {
        list(item, item ? 1 : 0);
    }

    Bytes bytes() const { return container::as_bytes(words_); }

private:
    void append(const void* field, size_t size) {
        words_.resize(words_.size() + size / 4);
        std::memcpy(&words_[words_.size() - size / 4], field, size);
    }

    std::vector<uint32_t> words_;
};

/// Owns the lists that were read. Strings point into the archive's bytes instead.
using ArchiveStorage = std::vector<std::shared_ptr<const void>>;

class ArchiveReader {
public:
    ArchiveReader(Bytes bytes, ArchiveStorage& storage) : bytes_(bytes, "the replay"), storage_(storage) {}

    template <typename... Fields>
    void words(Fields&... fields) {
        (std::memcpy(&fields, take(sizeof fields).data(), sizeof fields), ...);
    }

    void text(const char*& text) {
        text = nullptr;
        if (word() != 0)
            text = as_text(take((bytes_.text(position_).size() + 4) / 4 * 4)).data();
    }

    template <typename Item>
    void list(const Item*& items, uint32_t& count) {
        const uint32_t stored = word();
        items = nullptr;
        count = stored ? stored - 1 : 0;
        if (stored == 0)
            return;
        // The list grows as items are read, so a false count cannot exhaust memory. Reserving keeps it from being null.
        auto read = std::make_shared<std::vector<Item>>();
        read->reserve(1);
        while (read->size() < count)
            transfer(*this, read->emplace_back());
        items = read->data();
        storage_.push_back(std::move(read));
    }

    template <typename Item>
    void optional(const Item*& item) {
        uint32_t count = 0;
        list(item, count);
        if (item && count != 1)
            malformed("the replay has {} copies of a structure that may occur only once", count);
    }

private:
    Bytes take(size_t size) {
        const Bytes taken = bytes_.slice(position_, size);
        position_ += static_cast<uint32_t>(size);
        return taken;
    }

    uint32_t word() { return load_unaligned<uint32_t>(take(4).data()); }

    ByteReader bytes_;
    ArchiveStorage& storage_;
    uint32_t position_ = 0;
};

} // namespace d3dspv::api
