#include "request.h"

#include "support/spirv.h"
#include "support/stop.h"
#include "support/translate.h"

#include <algorithm>
#include <cstring>
#include <sstream>

namespace d3dspv::test {

using namespace vkd3d;

std::string assemble(const std::string& text) {
    const bool is_legacy = text[text.find("s_") + 2] < '4';
    return translate({text, D3DSPV_SOURCE_TYPE_D3D_ASM},
                     {.output_type = is_legacy ? D3DSPV_OUTPUT_D3DBC : D3DSPV_OUTPUT_DXBC_TPF})
        .text();
}

Request::Request(std::string bytes)
    : source(std::move(bytes)), source_type(!source.starts_with("DXBC")                ? SourceType::d3d_bytecode
                                            : source.find("DXIL") == std::string::npos ? SourceType::dxbc_tpf
                                                                                       : SourceType::dxbc_dxil) {}

Request& Request::with(OptionName name, uint32_t value) {
    options.push_back({name, value});
    return *this;
}

CompileInfo Request::info() const {
    return {{.next = next}, {source.data(), source.size()},        source_type, target_type,
            options.data(), static_cast<uint32_t>(options.size()), log_level,   "shader"};
}

Answer Request::compile() const {
    const CompileInfo request = info();
    Code code{};
    char* messages = nullptr;
    const Result result = vkd3d_shader_compile(&request, &code, &messages);
    Answer answer{result, take(code), messages ? messages : ""};
    vkd3d_shader_free_messages(messages);
    return answer;
}

std::string Request::spirv() const {
    const Answer answer = compile();
    if (answer.result != Result::ok)
        fail_test(answer.messages);
    std::vector<uint32_t> words(answer.code.size() / 4);
    std::memcpy(words.data(), answer.code.data(), answer.code.size());
    if (const std::string error = validation_error(words, D3DSPV_ENVIRONMENT_VULKAN_1_1); !error.empty())
        fail_test(error);
    return disassemble(words);
}

void Request::scan() const {
    const CompileInfo request = info();
    if (vkd3d_shader_scan(&request, nullptr) != Result::ok)
        fail_test("the scan failed");
}

std::string take(Code code) {
    std::string bytes = code.code ? std::string(static_cast<const char*>(code.code), code.size) : "";
    vkd3d_shader_free_shader_code(&code);
    return bytes;
}

std::vector<uint32_t> decorations(const std::string& spirv, const std::string& name) {
    std::vector<uint32_t> values;
    std::istringstream words(spirv);
    for (std::string word; words >> word;) {
        if (word == name)
            words >> values.emplace_back();
    }
    std::sort(values.begin(), values.end());
    return values;
}

} // namespace d3dspv::test
