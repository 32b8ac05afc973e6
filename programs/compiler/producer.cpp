#include "producer.h"

#include "api.h"

#include <cstring>

namespace d3dspv::compiler {
namespace {

/// Returns the text between two markers, or nothing if either is missing.
std::string_view between(std::string_view text, std::string_view before, std::string_view after) {
    const size_t found = text.find(before);
    if (found == std::string_view::npos)
        return {};
    text.remove_prefix(found + before.size());
    const size_t end = text.find(after);
    return text.substr(0, end == std::string_view::npos ? 0 : end);
}

/// Returns the string whose offset in `table` is the word at `field`.
std::string_view string_at(std::string_view table, size_t field) {
    uint32_t offset = 0;
    if (table.size() < field + sizeof offset)
        return {};
    std::memcpy(&offset, table.data() + field, sizeof offset);
    return offset < table.size() ? between(table.substr(offset), "", std::string_view("\0", 1)) : "";
}

/// Returns the llvm.ident metadata, which the API exposes only in the listing.
std::string llvm_ident(const d3dspv_source_info& source) {
    const d3dspv_compile_info info{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO, .output_type = D3DSPV_OUTPUT_D3D_ASM};
    d3dspv_module* module = nullptr;
    if (d3dspv_translate(&source, &info, &module, nullptr) != D3DSPV_OK)
        return "";
    const Owned<d3dspv_module> owner(module);
    size_t size = 0;
    const std::string_view listing = static_cast<const char*>(d3dspv_module_get_code(module, &size));
    const std::string_view nodes = between(listing, "\n!llvm.ident = !{", "}");
    const std::string first(nodes.substr(0, nodes.find(',')));
    return std::string(between(listing, "\n" + first + " = !{!\"", "\""));
}

} // namespace

std::string producer_of(const d3dspv_source_info& source) {
    constexpr size_t creator_in_rdef = 24, creator_in_ctab = 4;
    if (source.source_type != D3DSPV_SOURCE_TYPE_BYTECODE)
        return "";
    const Owned<d3dspv_container> container = try_container(source);
    if (find_part(container.get(), {"DXIL", "ILDB"}))
        return llvm_ident(source);
    if (container)
        return std::string(string_at(find_part(container.get(), {"RDEF"}).value_or(""), creator_in_rdef));
    constexpr std::string_view tag = "CTAB";
    const std::string_view tokens(static_cast<const char*>(source.data), source.size);
    const size_t table = tokens.find(tag);
    return std::string(table == std::string_view::npos ? ""
                                                       : string_at(tokens.substr(table + tag.size()), creator_in_ctab));
}

} // namespace d3dspv::compiler
