#include "api/shaders.h"

#include "support/files.h"

#include <set>

namespace d3dspv::test {

Source behaviour_shader(const std::string& file) {
    return read_source("tests/behaviour/shaders/" + file);
}

std::vector<Source> both_containers(const std::string& name) {
    return {{behaviour_shader(name + ".dxil").bytes},
            {translate(behaviour_shader(name + ".asm"), {.output_type = D3DSPV_OUTPUT_DXBC_TPF}).text()}};
}

std::vector<Source> all_behaviour_shaders() {
    std::set<std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/behaviour/shaders"))) {
        if (entry.path().extension() == ".dxil" || entry.path().extension() == ".asm")
            files.insert(entry.path().filename());
    }
    EXPECT_FALSE(files.empty());
    std::vector<Source> sources(files.size());
    std::transform(files.begin(), files.end(), sources.begin(), behaviour_shader);
    return sources;
}

std::string refusal_of(const Source& source, d3dspv_result expected, const Options& options) {
    const Translation translation = try_translate(source, options);
    EXPECT_EQ(translation.result, expected) << translation.messages;
    EXPECT_EQ(translation.module.get(), nullptr);
    EXPECT_THAT(translation.messages, testing::AllOf(testing::StartsWith(source.name + ":"), testing::EndsWith("\n")));
    return translation.messages;
}

} // namespace d3dspv::test
