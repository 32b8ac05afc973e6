// What keeps C and C++ apart: no exception leaves, and no value enters unchecked.
#pragma once

#include "base/error.h"
#include "d3dspv.h"

#include <cstring>

namespace d3dspv::api {

/// Hands text to the caller with `name` before each line. If memory runs out, there is no text.
void give_messages(char** messages, const char* name, std::string_view text) noexcept;

/// Turns the exception in flight into a result and a message.
d3dspv_result report_exception(char** messages, const char* name) noexcept;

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

inline void require_argument(bool holds, const char* otherwise) {
    if (!holds)
        fail(Fault::invalid_argument, "{}", otherwise);
}

/// C may pass any number as an enumerant, which C++ may not even read as one.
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
        fail(Fault::invalid_argument, "{} {} is unknown", what, raw_value(field));
    return field;
}

void check_flags(uint32_t flags, uint32_t known, const char* what);

template <typename Structure>
void check_structure(const Structure& structure, d3dspv_structure_type type, const char* name) {
    if (raw_value(structure.type) != static_cast<uint32_t>(type))
        fail(Fault::invalid_argument, "{} has the structure type {}, not {}", name, raw_value(structure.type),
             static_cast<uint32_t>(type));
    if (structure.next)
        fail(Fault::invalid_argument, "{} has a chained structure, and this release knows none", name);
}

} // namespace d3dspv::api
