#include "api.h"

#include "console.h"
#include "refusal.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace d3dspv::compiler {
namespace {

/// Returns advice in terms of the command line, which the library does not know about, or null if there is none.
const char* advice_for(d3dspv_result result, std::string_view messages) {
    switch (result) {
    case D3DSPV_ERROR_CHECKSUM: return "if the file was edited on purpose, give --ignore-checksum";
    case D3DSPV_ERROR_MISSING_FEATURE: return "if the device has it, say so with --features or --target-env";
    case D3DSPV_ERROR_UNSUPPORTED:
        if (messages.find("as NVAPI's slot") != std::string_view::npos)
            return "name that register with --nvapi-slot";
        return "rebuild the shader without that feature; support.md in the manual lists what is translated";
    case D3DSPV_ERROR_INTERNAL: return "please report this, with the file that --save-replay FILE writes";
    default: break;
    }
    constexpr std::pair<const char*, const char*> by_cause[] = {
        {"one must be chosen", "give --entry NAME for one, or --output-dir DIR for all"},
        {"the source type d3d-asm", "the option for assembly is -x d3d-asm, and for VSIR -x vsir"},
        {"bytecode, not assembly", "leave out -x"},
        {"holds no root signature",
         "give --root-signature a file that holds one, or leave the option out for automatic bindings"},
        {"only a root signature", "see it with -b reflection, or give it to --root-signature"},
        {"this is a replay", "give it to --replay"},
        {"the fault buffer is at", "move it with --fault-buffer SET:BINDING"},
        {"more than one d3dspv_instrument_info", "the replay is instrumented already, so leave out --instrument"},
    };
    for (const auto& [cause, advice] : by_cause) {
        if (messages.find(cause) != std::string_view::npos)
            return advice;
    }
    return nullptr;
}

} // namespace

void conclude(d3dspv_result result, char* messages, const char* name) {
    std::string lines = messages ? messages : "";
    d3dspv_free_messages(messages);
    if (result == D3DSPV_OK)
        return report(Severity::warning, lines);
    // The library returns no message only if it has run out of memory.
    if (lines.empty())
        throw std::bad_alloc();
    if (const std::string prefix = fmt::format("{}: ", name); !lines.starts_with(prefix))
        lines.insert(0, prefix);
    if (const char* advice = advice_for(result, lines))
        lines += fmt::format("{}: {}\n", name, advice);
    throw Refusal(lines);
}

Owned<d3dspv_container> try_container(const d3dspv_source_info& source) {
    d3dspv_container* container = nullptr;
    d3dspv_container_parse(&source, &container, nullptr);
    return Owned<d3dspv_container>(container);
}

std::optional<std::string_view> find_part(const d3dspv_container* container,
                                          std::initializer_list<std::string_view> tags) {
    uint32_t count = 0;
    const d3dspv_part* parts = d3dspv_container_get_parts(container, &count);
    for (const d3dspv_part& part : std::span(parts, count)) {
        if (std::find(tags.begin(), tags.end(), std::string_view(part.tag, sizeof part.tag)) != tags.end())
            return std::string_view(static_cast<const char*>(part.data), part.size);
    }
    return std::nullopt;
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
