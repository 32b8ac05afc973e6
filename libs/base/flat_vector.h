#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

namespace d3dspv {

/// A vector for the arrays that grow with each instruction. Unlike std::vector, it appends in a few machine
/// instructions that compilers inline, can grow without initialising, and has a 32-bit size to match the ids.
template <typename Item>
class FlatVector {
    static_assert(std::is_trivially_copyable_v<Item>);

public:
    FlatVector() = default;
    explicit FlatVector(uint32_t count) {
        if constexpr (!std::is_trivially_default_constructible_v<Item>)
            resize(count);
        else if (count != 0)
            std::memset(extend(count), 0, count * sizeof(Item));
    }
    FlatVector(uint32_t count, Item item) { resize(count, item); }
    FlatVector(const FlatVector& other) { std::uninitialized_copy(other.begin(), other.end(), extend(other.size_)); }
    FlatVector(FlatVector&& other) noexcept { swap(other); }
    FlatVector& operator=(FlatVector other) noexcept {
        swap(other);
        return *this;
    }
    ~FlatVector() { release(); }

    uint32_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Item* data() { return items_; }
    const Item* data() const { return items_; }
    Item* begin() { return items_; }
    Item* end() { return items_ + size_; }
    const Item* begin() const { return items_; }
    const Item* end() const { return items_ + size_; }
    // These go through a span, which checks the index in builds with the standard library's assertions.
    Item& operator[](uint32_t index) { return std::span(items_, size_)[index]; }
    const Item& operator[](uint32_t index) const { return std::span(items_, size_)[index]; }
    Item& back() { return (*this)[size_ - 1]; }

    /// Appends uninitialised items, and returns the first.
    [[gnu::always_inline]] Item* extend(uint32_t count) {
        if (count > capacity_ - size_) [[unlikely]]
            grow(count);
        return items_ + std::exchange(size_, size_ + count);
    }
    [[gnu::always_inline]] void push_back(Item item) { *extend(1) = item; }
    void pop_back() { --size_; }
    void clear() { size_ = 0; }

    void resize(uint32_t count, Item item = {}) {
        if (const uint32_t old_size = size_; count > old_size)
            fill(extend(count - old_size), count - old_size, item);
        size_ = count;
    }

    void reserve(size_t capacity) {
        if (capacity <= capacity_)
            return;
        if (capacity > UINT32_MAX)
            throw std::bad_alloc();
        Item* const items = std::allocator<Item>().allocate(capacity);
        if (size_ != 0)
            std::memcpy(items, items_, size_ * sizeof(Item));
        release();
        items_ = items;
        capacity_ = static_cast<uint32_t>(capacity);
    }

private:
    /// The library is built without vectorised loops, so only memset and memcpy fill a large table quickly.
    static void fill(Item* items, size_t count, Item item) {
        constexpr size_t most_stored = 16;
        std::uninitialized_fill_n(items, std::min(count, most_stored), item);
        for (size_t filled = most_stored; filled < count; filled *= 2)
            std::memcpy(items + filled, items, std::min(filled, count - filled) * sizeof(Item));
    }

    [[gnu::noinline]] void grow(uint32_t count) {
        constexpr size_t least_bytes = 256;
        // A large array grows by half, because its spare room is a large part of a translation's peak memory.
        constexpr size_t large_bytes = size_t{16} << 10;
        const size_t step = size_ < large_bytes / sizeof(Item) ? size_ : size_ / 2;
        reserve(size_t{size_} + std::max<size_t>({count, step, least_bytes / sizeof(Item)}));
    }

    void release() {
        if (items_)
            std::allocator<Item>().deallocate(items_, capacity_);
    }

    void swap(FlatVector& other) noexcept {
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    Item* items_ = nullptr;
    uint32_t size_ = 0;
    uint32_t capacity_ = 0;
};

} // namespace d3dspv
