#include "adapter/shader_files.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>
#include <sstream>

namespace d3dspv::adapter {
namespace {

namespace fs = std::filesystem;

constexpr const char* dump_variable = "D3DSPV_DUMP_PATH";
constexpr const char* override_variable = "D3DSPV_OVERRIDE_PATH";

std::string variable(const char* name) {
#ifdef _WIN32
    // Searching the environment takes a quarter of a small shader's time here, so the usual process does it once.
    static const bool has_either = std::getenv(dump_variable) || std::getenv(override_variable);
    if (!has_either)
        return {};
#endif
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// 64-bit FNV-1a, in 16 digits. Users name their overrides by it, so it never changes.
std::string hash_of(std::string_view bytes) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes)
        hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
    std::ostringstream digits;
    digits.imbue(std::locale::classic());
    digits.fill('0');
    digits.width(16);
    digits << std::hex << hash;
    return digits.str();
}

const char* extension_of(const d3dspv_source_info& source) {
    if (!std::string_view(static_cast<const char*>(source.data), source.size).starts_with("DXBC"))
        return ".d3dbc";
    d3dspv_source_info unchecked = source;
    unchecked.flags |= D3DSPV_SOURCE_IGNORE_CHECKSUM;
    d3dspv_container* container = nullptr;
    const bool is_dxil = d3dspv_container_parse(&unchecked, &container, nullptr) == D3DSPV_OK && find_dxil(*container);
    d3dspv_container_free(container);
    return is_dxil ? ".dxil" : ".dxbc";
}

bool is_spirv(std::string_view bytes) {
    constexpr uint32_t magic = 0x07230203;
    constexpr size_t header_size = 20;
    return bytes.size() >= header_size && bytes.size() % 4 == 0 && std::memcmp(bytes.data(), &magic, 4) == 0;
}

} // namespace

std::string_view bytes_of(const d3dspv_module& module) {
    size_t size = 0;
    const void* code = d3dspv_module_get_code(&module, &size);
    return {static_cast<const char*>(code), size};
}

std::string_view bytes_of(const d3dspv_blob& blob) {
    size_t size = 0;
    const void* data = d3dspv_blob_get_data(&blob, &size);
    return {static_cast<const char*>(data), size};
}

const d3dspv_part* find_dxil(const d3dspv_container& container) {
    uint32_t count = 0;
    const d3dspv_part* parts = d3dspv_container_get_parts(&container, &count);
    const d3dspv_part* found = std::find_if(parts, parts + count, [](const d3dspv_part& part) {
        return std::string_view(part.tag, sizeof part.tag) == "DXIL";
    });
    return found == parts + count ? nullptr : found;
}

ShaderFiles::ShaderFiles(const d3dspv_source_info& source, Log log)
    : source_(source), log_(log), dump_folder_(variable(dump_variable)), override_folder_(variable(override_variable)) {
    if ((dump_folder_.empty() && override_folder_.empty()) || !source.data)
        return;
    const std::string_view bytecode(static_cast<const char*>(source.data), source.size);
    name_ = hash_of(bytecode);
    save(name_ + extension_of(source), bytecode);
}

VariantFiles::VariantFiles(const ShaderFiles& shader, const d3dspv_compile_info& options) : shader_(shader) {
    // The same variant may come under several names.
    d3dspv_source_info source = shader.source_;
    source.name = nullptr;
    d3dspv_blob* replay = nullptr;
    // If the options are refused here, compiling reports the same mistake.
    if (shader.name_.empty() || d3dspv_replay_write(&source, &options, &replay, nullptr) != D3DSPV_OK)
        return;
    const std::unique_ptr<d3dspv_blob, void (*)(d3dspv_blob*)> owned(replay, d3dspv_blob_free);
    name_ = shader.name_ + '-' + hash_of(bytes_of(*replay));
    shader.save(name_ + ".replay", bytes_of(*replay));
}

std::optional<std::string> VariantFiles::find_override() const {
    if (name_.empty() || shader_.override_folder_.empty())
        return std::nullopt;
    for (const std::string& name : {name_, shader_.name_}) {
        const fs::path path = fs::path(shader_.override_folder_) / (name + ".spv");
        const std::ifstream file(path, std::ios::binary);
        if (!file)
            continue;
        std::ostringstream contents;
        contents << file.rdbuf();
        if (is_spirv(contents.str())) {
            shader_.log_("using " + path.string() + '\n');
            return contents.str();
        }
        shader_.log_(path.string() + " is not binary SPIR-V, and is ignored\n");
    }
    return std::nullopt;
}

void VariantFiles::save_module(std::string_view module) const {
    if (!name_.empty())
        shader_.save(name_ + ".spv", module);
}

/// Other threads and processes may be saving the same file, so it appears whole or not at all.
void ShaderFiles::save(const std::string& name, std::string_view bytes) const {
    if (dump_folder_.empty())
        return;
    const fs::path path = fs::path(dump_folder_) / name;
    std::error_code error;
    // It may be an edited override.
    if (fs::exists(path, error))
        return;
    static std::atomic<uint32_t> count;
    const fs::path part = path.string() + '.' + std::to_string(getpid()) + '.' + std::to_string(++count);
    fs::create_directories(dump_folder_, error);
    std::ofstream file(part, std::ios::binary);
    file << bytes;
    file.close();
    if (file)
        fs::rename(part, path, error);
    if (!file || error) {
        fs::remove(part, error);
        log_("cannot write " + path.string() + '\n');
    }
}

} // namespace d3dspv::adapter
