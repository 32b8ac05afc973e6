// Helpers for the exported C functions. They keep exceptions from leaving, and check each value that enters.
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "d3dspv.h"

#include <cstring>
#include <span>
#include <vector>

namespace d3dspv::api {

/// Returns text to the caller with `name` before each line. If memory runs out, the caller gets no text.
void give_messages(char** messages, const char* name, std::string_view text) noexcept;

/// Turns the current exception into a result and a message.
d3dspv_result report_exception(char** messages, const char* name) noexcept;

/// Turns damage to an optional part of the input into a warning, because the caller can still use the rest.
void read_or_warn(const char* what, std::string& warnings, auto read) {
    try {
        read();
    } catch (const Error& error) {
        append(warnings, "warning: the {} are left out: {}\n", what, error.what());
    }
}

/// Runs `work(warnings)` as the body of an API function.
template <typename Work>
d3dspv_result guarded_call(char** messages, const char* name, Work work) noexcept {
    if (messages)
        *messages = nullptr;
    try {
        std::string warnings;
        work(warnings);
        give_messages(messages, name, warnings);
        return D3DSPV_OK;
    } catch (...) {
        return report_exception(messages, name);
    }
}

/// Fails with D3DSPV_ERROR_INVALID_ARGUMENT.
template <typename... Args>
[[noreturn, gnu::cold]] void misused(fmt::format_string<Args...> pattern, Args... arguments) {
    throw_error(Fault::invalid_argument, pattern, fmt::make_format_args(arguments...));
}

inline void require_argument(bool holds, const char* otherwise) {
    if (!holds)
        misused("{}", otherwise);
}

/// Runs the body of an API function that returns an object. `make(warnings)` returns a unique pointer.
template <typename Object, typename Make>
d3dspv_result make_object(Object** result, char** messages, const char* name, Make make) noexcept {
    return guarded_call(messages, name, [&](std::string& warnings) {
        require_argument(result, "the pointer for the result is NULL");
        *result = nullptr;
        *result = make(warnings).release();
    });
}

/// Returns a list and its count for a getter. Either pointer may be null.
template <typename Item>
const Item* list_of(const std::vector<Item>* items, uint32_t* count) {
    if (count)
        *count = items ? static_cast<uint32_t>(items->size()) : 0;
    return items ? items->data() : nullptr;
}

/// Returns one item for a getter, or null if the index is past the last.
template <typename Item>
const Item* item_of(const std::vector<Item>& items, uint32_t index) {
    return index < items.size() ? &items[index] : nullptr;
}

template <typename Item>
std::span<const Item> checked_list(const Item* items, uint32_t count, const char* what) {
    if (!items && count != 0)
        misused("the count of {0} is not zero, but the {0} are NULL", what);
    return {items, count};
}

/// Checks each item, and adds the item's index to any error.
template <typename Item, typename Check>
void check_each(std::span<const Item> items, const char* what, Check check) {
    for (size_t i = 0; i < items.size(); ++i) {
        try {
            check(items[i]);
        } catch (Error& error) {
            error.add_place(formatted("{} {}", what, i));
            throw;
        }
    }
}

/// Reads an enumerant as a number. C may pass any value, and reading an invalid one as an enum is undefined in C++.
template <typename Enum>
uint32_t raw_value(const Enum& field) {
    uint32_t value = 0;
    static_assert(sizeof value == sizeof field);
    std::memcpy(&value, &field, sizeof value);
    return value;
}

template <typename Enum>
Enum checked_enumerant(const Enum& field, Enum last, const char* what) {
    if (raw_value(field) > static_cast<uint32_t>(last))
        misused("{} {} is unknown", what, raw_value(field));
    return field;
}

void check_flags(uint32_t flags, uint32_t known, const char* what);

template <typename Structure>
void check_type(const Structure& structure, d3dspv_structure_type type, const char* name) {
    if (raw_value(structure.type) != static_cast<uint32_t>(type))
        misused("{} has the structure type {}, not {}", name, raw_value(structure.type), static_cast<uint32_t>(type));
}

/// Checks a structure to which nothing can be chained.
template <typename Structure>
void check_structure(const Structure& structure, d3dspv_structure_type type, const char* name) {
    check_type(structure, type, name);
    if (structure.next)
        misused("{} has a chained structure, and this release accepts none there", name);
}

} // namespace d3dspv::api
