#include "translate.h"

#include "files.h"
#include "refusal.h"
#include "spirv_tools.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

namespace d3dspv::compiler {
namespace {

using Module = std::unique_ptr<d3dspv_module, decltype(&d3dspv_module_free)>;

bool wants_colour(const Options& options) {
    const char* no_colour = std::getenv("NO_COLOR");
    return !options.output_folder && is_terminal(options.output) && (!no_colour || *no_colour == '\0');
}

d3dspv_compile_info to_compile_info(const Options& options) {
    d3dspv_compile_info info{
        .type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO,
        .output_type = options.format->output_type,
        .environment = options.environment,
        .materialise = options.materialise,
        .stop_after = options.stop_after ? options.stop_after->c_str() : nullptr,
    };
    if (options.lower_switch)
        info.flags |= D3DSPV_COMPILE_LOWER_SWITCH;
    if (options.validate_passes)
        info.flags |= D3DSPV_COMPILE_VALIDATE_PASSES;
    if (wants_colour(options))
        info.flags |= D3DSPV_COMPILE_COLOUR;
    if (options.features) {
        // An empty list still needs a pointer, since null means that there is no list.
        static constexpr d3dspv_feature unread{};
        info.features = options.features->empty() ? &unread : options.features->data();
        info.feature_count = static_cast<uint32_t>(options.features->size());
    }
    return info;
}

Module translate(const std::string& bytes, const std::string& name, const Options& options) {
    const d3dspv_source_info source{
        .type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO,
        .data = bytes.data(),
        .size = bytes.size(),
        .name = name.c_str(),
        .source_type = options.source_type,
        .flags = options.ignore_checksum ? uint32_t{D3DSPV_SOURCE_IGNORE_CHECKSUM} : 0,
    };
    const d3dspv_compile_info info = to_compile_info(options);
    d3dspv_module* module = nullptr;
    char* messages = nullptr;
    const d3dspv_result result = d3dspv_translate(&source, &info, &module, &messages);
    std::string lines = messages ? messages : "";
    d3dspv_free_messages(messages);

    if (result == D3DSPV_OK) {
        std::fputs(lines.c_str(), stderr);
        return {module, d3dspv_module_free};
    }
    // The library gives no text only when it has no memory for it.
    if (lines.empty())
        throw std::bad_alloc();
    if (result == D3DSPV_ERROR_CHECKSUM)
        lines += fmt::format("{}: if the file was edited on purpose, give --ignore-checksum\n", name);
    throw Refusal(lines);
}

} // namespace

std::string translate_file(const std::filesystem::path& input, const Options& options) {
    const Module module = translate(read_file(input), shown(input), options);
    if (options.validate)
        validate(*module, options.environment);
    return options.format->render(*module);
}

} // namespace d3dspv::compiler
