#include "api/source.h"

#include "api/boundary.h"
#include "base/limits.h"
#include "d3dasm/completeness.h"
#include "d3dbc/decoder.h"

#include <algorithm>

namespace d3dspv::api {
namespace {

bool looks_like_text(Bytes bytes) {
    constexpr size_t sample_size = 256;
    const std::string_view start = as_text(bytes).substr(0, sample_size);
    const bool is_utf16 = start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff");
    return is_utf16 || std::all_of(start.begin(), start.end(), [](unsigned char letter) {
               return letter >= ' ' || letter == '\t' || letter == '\n' || letter == '\r';
           });
}

/// Fails with a message that says what the input is, if it is not a container.
[[noreturn]] void refuse_other_format(Bytes bytes) {
    constexpr uint32_t spirv_magic = 0x07230203;
    constexpr uint32_t swapped_spirv_magic = 0x03022307;
    if (bytes.empty())
        malformed("the input is empty");
    if (std::string_view("DXBC").starts_with(as_text(bytes)))
        malformed("byte {}: the container is cut off inside its magic number", bytes.size());
    const uint32_t first_word = bytes.size() >= 4 ? load_unaligned<uint32_t>(bytes.data()) : 0;
    if (first_word == spirv_magic || first_word == swapped_spirv_magic)
        malformed("byte 0: this is SPIR-V already, not Direct3D bytecode");
    if (as_text(bytes).starts_with("BC\xc0\xde"))
        unsupported("byte 0: LLVM bitcode outside a container");
    if (looks_like_text(bytes))
        malformed("byte 0: this is text, not Direct3D bytecode; compile HLSL with dxc or fxc first, or for assembly "
                  "give the source type d3d-asm");
    malformed("byte 0: this is not Direct3D bytecode, which starts with \"DXBC\" or a version token");
}

d3dasm::Assembly assemble_if_text(const d3dspv_source_info& source) {
    if (source.source_type != D3DSPV_SOURCE_TYPE_D3D_ASM)
        return {};
    // No line of assembly starts with the same bytes as bytecode.
    if (container::Container::has_magic(bytes_of(source)) || d3dbc::has_version_token(bytes_of(source)))
        malformed("line 1, column 1: this is bytecode, not assembly");
    return d3dasm::assemble(as_text(bytes_of(source)));
}

container::Container open_container(Bytes bytes, uint32_t flags) {
    using enum container::ChecksumPolicy;
    return {bytes, (flags & D3DSPV_SOURCE_IGNORE_CHECKSUM) ? ignore : verify};
}

container::Container open_shader(Bytes bytes, uint32_t flags) {
    if (!container::Container::has_magic(bytes))
        refuse_other_format(bytes);
    return open_container(bytes, flags);
}

const container::Part& find_code(const container::Container& container) {
    // ILDB is the same program with debug information.
    if (const container::Part* part = container.find({"DXIL"}); part || (part = container.find({"ILDB"})))
        return *part;
    if (const container::Part* part = container.find({"SHEX", "SHDR"}))
        return *part;
    if (container.find({"LIBF", "LIBH"}))
        unsupported("a library for the shader model 5 linker");
    if (container.find({"FX10"}))
        unsupported("an effect");
    if (container.find({"RPLY"}))
        malformed("this is a replay, not a shader");
    malformed("the container holds no shader code{}", container.find({"RTS0"}) ? ", only a root signature" : "");
}

} // namespace

Bytecode::Bytecode(const d3dspv_source_info& source)
    : assembly_(assemble_if_text(source)), bytes_(assembly_.container.empty() ? bytes_of(source) : assembly_.container),
      container_(open_shader(bytes_, source.flags)), code_(find_code(container_)) {
    code_.lines = assembly_.lines;
    if (!assembly_.container.empty())
        warnings_ = d3dasm::check_completeness(container_, code_, assembly_);
}

const d3dspv_source_info& checked_source(const d3dspv_source_info* source) {
    require_argument(source, "the source is NULL");
    check_structure(*source, D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, "d3dspv_source_info");
    check_flags(source->flags, 2 * D3DSPV_SOURCE_KEEP_DEBUG_INFO - 1, "source");
    checked_enumerant(source->source_type, D3DSPV_SOURCE_TYPE_D3D_ASM, "source type");
    require_argument(source->data || source->size == 0, "the source's data is NULL");
    limits::input_size.check(source->size);
    return *source;
}

const d3dspv_source_info& checked_binary_source(const d3dspv_source_info* source) {
    require_argument(checked_source(source).source_type == D3DSPV_SOURCE_TYPE_BYTECODE,
                     "the source type must be D3DSPV_SOURCE_TYPE_BYTECODE");
    return *source;
}

const char* name_of(const d3dspv_source_info* source) {
    return source && raw_value(source->type) == D3DSPV_STRUCTURE_TYPE_SOURCE_INFO ? source->name : nullptr;
}

Bytes bytes_of(const d3dspv_source_info& source) {
    return {static_cast<const uint8_t*>(source.data), source.size};
}

container::Container open_container(const d3dspv_source_info& source) {
    return open_container(bytes_of(source), source.flags);
}

} // namespace d3dspv::api
