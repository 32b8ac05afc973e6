// The API's objects with owners.
#pragma once

#include "d3dspv_root_signature.h"
#include "support/translate.h"

#include <gmock/gmock.h>

namespace d3dspv::test {

using runner::make;

inline std::string bytes_of(const std::shared_ptr<d3dspv_blob>& blob) {
    size_t size = 0;
    const void* data = d3dspv_blob_get_data(blob.get(), &size);
    return {static_cast<const char*>(data), size};
}

/// Calls a function that makes an object, expects this failure and a cleared pointer, and returns the messages.
template <typename Object>
std::string failure_of(d3dspv_result expected, auto create, void (*destroy)(Object*), auto... arguments) {
    int stale = 0;
    auto* object = reinterpret_cast<Object*>(&stale);
    char* messages = nullptr;
    const d3dspv_result result = create(arguments..., &object, &messages);
    EXPECT_EQ(result, expected);
    EXPECT_EQ(object, nullptr);
    if (result == D3DSPV_OK)
        destroy(object);
    return take_messages(messages);
}

inline std::shared_ptr<d3dspv_shader> parse_shader(const Source& source) {
    const d3dspv_source_info info = source.info();
    return make(d3dspv_shader_parse, d3dspv_shader_free, &info);
}

} // namespace d3dspv::test
