#include "vkd3d-compat/listing.h"

#include "vkd3d-compat/signatures.h"

#include <map>

namespace d3dspv::vkd3d {
namespace {

using Names = std::map<uint32_t, std::string>;

std::string name_in(const Names& names, auto value) {
    const auto number = static_cast<uint32_t>(value);
    return names.contains(number) ? names.at(number) : std::to_string(number);
}

std::string letters_of(uint32_t mask) {
    std::string letters = mask ? "." : "";
    for (uint32_t i = 0; i < 4; ++i) {
        if (mask >> i & 1)
            letters += "xyzw"[i];
    }
    return letters;
}

/// Prints one element. Trailing fields are omitted if they have their default values.
std::string line_of(const SignatureElement& element, const std::string& prefix) {
    static const Names types = {{0, "void"},   {1, "uint"},  {2, "int"},  {3, "float"},  {5, "double"},
                                {6, "uint64"}, {7, "int64"}, {8, "half"}, {9, "uint16"}, {10, "int16"}};
    static const Names precisions = {{0, "NONE"}, {1, "FLOAT_16"}, {2, "FIXED_8_2"}, {4, "INT_16"}, {5, "UINT_16"}};
    static const Names own_registers = {
        {65, "oDepth"}, {66, "oMask"}, {67, "oDepthGE"}, {68, "oDepthLE"}, {69, "oStencilRef"}};
    static const Names system_values = {
        {0, "NONE"},     {1, "POS"},       {2, "CLIPDST"},  {3, "CULLDST"},  {4, "RTINDEX"},    {5, "VPINDEX"},
        {6, "VERTID"},   {7, "PRIMID"},    {8, "INSTID"},   {9, "FFACE"},    {10, "SAMPLE"},    {11, "QUADEDGE"},
        {12, "QUADINT"}, {13, "TRIEDGE"},  {14, "TRIINT"},  {15, "LINEDET"}, {16, "LINEDEN"},   {64, "TARGET"},
        {65, "DEPTH"},   {66, "COVERAGE"}, {67, "DEPTHGE"}, {68, "DEPTHLE"}, {69, "STENCILREF"}};

    std::string line = ".param " + std::string(element.semantic_name);
    if (element.semantic_index != 0)
        line += std::to_string(element.semantic_index);
    if (element.register_index == D3DSPV_NO_REGISTER)
        line += ", " + name_in(own_registers, element.sysval_semantic);
    else
        line += letters_of(element.mask) + ", " + prefix + std::to_string(element.register_index) +
                letters_of(element.used_mask);
    line += ", " + name_in(types, element.component_type);
    if (element.stream_index || element.min_precision || element.sysval_semantic != SysvalSemantic::none)
        line += ", " + name_in(system_values, element.sysval_semantic);
    if (element.stream_index || element.min_precision)
        line += ", " + name_in(precisions, element.min_precision);
    if (element.stream_index)
        line += ", m" + std::to_string(element.stream_index);
    return line + '\n';
}

std::string section_of(const std::string& name, const Elements& elements, const std::string& prefix) {
    std::string text = elements.empty() ? "" : name + '\n';
    for (const SignatureElement& element : elements)
        text += line_of(element, prefix);
    return text;
}

/// Callers search for these directives, so they use the ABI's syntax, although the code after them uses FXC's.
std::string signatures_of(const Shader& shader, const CompileInfo& info) {
    const Signatures signatures(shader, info);
    const bool is_domain = shader.stage() == D3DSPV_STAGE_DOMAIN;
    return std::string(1, "vhdgpc"[shader.stage()]) + "s_" + std::to_string(shader.properties().model_major) + '_' +
           std::to_string(shader.properties().model_minor) + '\n' +
           section_of(".input", signatures.inputs, is_domain ? "vicp" : "v") +
           section_of(".output", signatures.outputs, "o") +
           section_of(".patch_constant", signatures.patch_constants, is_domain ? "vpc" : "o") + ".text\n";
}

} // namespace

std::string listing_of(Call& call, const d3dspv_source_info& source, const CompileInfo& info) {
    const uint32_t formatting = option(info, OptionName::formatting).value_or(0);
    const d3dspv_compile_info options{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO,
                                      .output_type = D3DSPV_OUTPUT_D3D_ASM,
                                      .flags =
                                          (formatting & Formatting::colour) ? uint32_t{D3DSPV_COMPILE_COLOUR} : 0U};
    std::string text = (formatting & Formatting::io_signatures) ? signatures_of(Shader(call, source), info) : "";
    return text.append(bytes_of(*call.make(d3dspv_module_free, d3dspv_translate, &source, &options)));
}

} // namespace d3dspv::vkd3d
