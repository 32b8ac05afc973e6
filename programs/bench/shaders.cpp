#include "bench/shaders.h"

#include <d3dspv.h>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <span>

namespace d3dspv::bench {
namespace {

Format format_of(const std::string& bytes) {
    const d3dspv_source_info source = {
        .type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, .data = bytes.data(), .size = bytes.size()};
    d3dspv_container* container = nullptr;
    if (d3dspv_container_parse(&source, &container, nullptr) != D3DSPV_OK)
        return Format::d3dbc;
    uint32_t count = 0;
    const d3dspv_part* parts = d3dspv_container_get_parts(container, &count);
    const bool is_dxil = std::any_of(parts, parts + count, [](const d3dspv_part& part) {
        return std::string_view(part.tag, sizeof part.tag) == "DXIL";
    });
    d3dspv_container_free(container);
    return is_dxil ? Format::dxil : Format::dxbc;
}

} // namespace

const char* name_of(Format format) {
    return format == Format::dxil ? "DXIL" : format == Format::dxbc ? "DXBC" : "SM1-3";
}

Shader load_shader(const std::string& path) {
    Shader shader{fmt::format("{:?}", path), path};
    std::ifstream file(path, std::ios::binary);
    if (!file)
        throw std::runtime_error("cannot read " + shader.name);
    shader.bytes.assign(std::istreambuf_iterator<char>(file), {});
    shader.format = format_of(shader.bytes);
    return shader;
}

std::vector<Shader> load_shaders(const std::vector<std::string>& paths) {
    namespace fs = std::filesystem;
    std::vector<std::string> files;
    for (const std::string& path : paths) {
        if (!fs::is_directory(path)) {
            files.push_back(path);
            continue;
        }
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
            if (entry.is_regular_file())
                files.push_back(entry.path().string());
        }
    }
    std::sort(files.begin(), files.end());
    std::vector<Shader> shaders;
    std::transform(files.begin(), files.end(), std::back_inserter(shaders), load_shader);
    return shaders;
}

} // namespace d3dspv::bench
