// Objects refer to each other by 32-bit ids. Each kind of id is its own enumeration, so that they cannot be mixed up.
#pragma once

#include "base/flat_vector.h"

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace d3dspv {

template <typename Enum>
constexpr uint32_t number(Enum id) {
    static_assert(std::is_enum_v<Enum>);
    return static_cast<uint32_t>(id);
}

template <typename Container>
constexpr uint32_t size32(const Container& container) {
    return static_cast<uint32_t>(std::size(container));
}

/// Consecutive ids, for range-based for loops.
template <typename Id>
struct IdRange {
    struct Iterator {
        uint32_t position;
        Id operator*() const { return static_cast<Id>(position); }
        void operator++() { ++position; }
        bool operator==(const Iterator&) const = default;
    };

    uint32_t first = 0;
    uint32_t count = 0;

    Iterator begin() const { return {first}; }
    Iterator end() const { return {first + count}; }
    Id operator[](uint32_t index) const { return Id{first + index}; }
    bool operator==(const IdRange&) const = default;
};

/// A vector that is indexed by one kind of id. It holds either the objects themselves or a side table.
template <typename Id, typename Item>
class IdVector {
    static_assert(!std::is_same_v<Item, bool>, "use uint8_t: a vector of bits is slow");

public:
    IdVector() = default;
    explicit IdVector(uint32_t count) : items_(count) {}
    IdVector(uint32_t count, const Item& item) : items_(count, item) {}

    Item& operator[](Id id) { return items_[number(id)]; }
    const Item& operator[](Id id) const { return items_[number(id)]; }

    [[gnu::always_inline]] Id add(Item item) {
        const auto id = static_cast<Id>(size());
        items_.push_back(std::move(item));
        return id;
    }

    uint32_t size() const { return size32(items_); }
    bool contains(Id id) const { return number(id) < size(); }
    /// Returns the ids that exist now. A loop over them does not visit items that it adds.
    IdRange<Id> ids() const { return {0, size()}; }
    void reserve(size_t count) { items_.reserve(count); }
    void resize(uint32_t count, const Item& item = {}) { items_.resize(count, item); }

    auto begin() { return items_.begin(); }
    auto end() { return items_.end(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    std::conditional_t<std::is_trivially_copyable_v<Item>, FlatVector<Item>, std::vector<Item>> items_;
};

} // namespace d3dspv
