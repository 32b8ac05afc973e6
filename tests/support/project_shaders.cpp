#include "support/project_shaders.h"

#include "shader-runner/test.h"
#include "support/files.h"

#include <set>

namespace d3dspv::test {
namespace {

namespace fs = std::filesystem;

std::set<std::string> assembly_in(const fs::path& test_file) {
    std::set<std::string> texts;
    for (const runner::Test& test : runner::read_tests(test_file)) {
        for (const runner::Shader& shader : test.shaders) {
            for (const runner::ShaderForm& form : shader.forms)
                texts.insert(form.assembly);
        }
    }
    texts.erase("");
    return texts;
}

std::vector<Source> find_shaders() {
    const fs::recursive_directory_iterator walk(source_path("tests"));
    std::vector<Source> sources;
    for (const fs::path& file : std::set<fs::path>(begin(walk), end(walk))) {
        const std::string name = file.lexically_relative(source_path("."));
        if (name.starts_with("tests/fuzz/"))
            continue;
        if (name.ends_with(".dxil") || name.ends_with(".asm"))
            sources.push_back(read_source(name));
        if (name.ends_with(".test")) {
            for (const std::string& text : assembly_in(file))
                sources.push_back({text, D3DSPV_SOURCE_TYPE_D3D_ASM, name});
        }
    }
    return sources;
}

} // namespace

const std::vector<Source>& project_shaders() {
    static const std::vector<Source> sources = find_shaders();
    return sources;
}

std::optional<Source> assembled(const Source& source) {
    if (source.type == D3DSPV_SOURCE_TYPE_BYTECODE)
        return source;
    for (const d3dspv_output_type type : {D3DSPV_OUTPUT_DXBC_TPF, D3DSPV_OUTPUT_D3DBC}) {
        const Translation translation = translate_source(source, {.output_type = type});
        if (translation.result == D3DSPV_OK)
            return Source{translation.module.text(), D3DSPV_SOURCE_TYPE_BYTECODE, source.name};
    }
    return std::nullopt;
}

std::vector<std::string> entry_names(const Source& source) {
    const d3dspv_source_info info = source.info();
    d3dspv_shader* shader = nullptr;
    d3dspv_shader_parse(&info, &shader, nullptr);
    std::vector<std::string> names;
    for (uint32_t i = 0; const d3dspv_entry_point* entry = d3dspv_shader_get_entry_point(shader, i); ++i)
        names.emplace_back(entry->mangled_name);
    d3dspv_shader_free(shader);
    names.resize(std::max<size_t>(1, names.size()));
    return names;
}

} // namespace d3dspv::test
