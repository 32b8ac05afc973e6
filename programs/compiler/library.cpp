#include "library.h"

#include "refusal.h"

#include <fmt/core.h>

#include <cstdio>

namespace d3dspv::compiler {

void conclude(d3dspv_result result, char* messages, const char* name) {
    std::string lines = messages ? messages : "";
    d3dspv_free_messages(messages);
    if (result == D3DSPV_OK) {
        std::fputs(lines.c_str(), stderr);
        return;
    }
    // The library gives no text only when it has no memory for it.
    if (lines.empty())
        throw std::bad_alloc();
    if (const std::string prefix = fmt::format("{}: ", name); !lines.starts_with(prefix))
        lines.insert(0, prefix);
    if (result == D3DSPV_ERROR_CHECKSUM)
        lines += fmt::format("{}: if the file was edited on purpose, give --ignore-checksum\n", name);
    throw Refusal(lines);
}

std::string bytes_of(const d3dspv_blob& blob) {
    size_t size = 0;
    const void* data = d3dspv_blob_get_data(&blob, &size);
    return {static_cast<const char*>(data), size};
}

Owned<d3dspv_layout> derive_layout(const d3dspv_source_info& source, const d3dspv_layout_info& info) {
    const auto signature = make<d3dspv_root_signature>(source.name, d3dspv_root_signature_parse, &source);
    return make<d3dspv_layout>(source.name, d3dspv_layout_create, signature.get(), &info);
}

} // namespace d3dspv::compiler
