#include "vkd3d-compat/dump.h"

#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace d3dspv::vkd3d {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// Returns the 64-bit FNV-1a hash as 16 digits. Users name their overrides by it, so it must never change.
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

const char* extension_of(SourceType type) {
    return type == SourceType::d3d_bytecode ? ".d3dbc" : type == SourceType::dxbc_dxil ? ".dxil" : ".dxbc";
}

bool is_spirv(std::string_view bytes) {
    constexpr uint32_t magic = 0x07230203;
    constexpr size_t header_size = 20;
    return bytes.size() >= header_size && bytes.size() % 4 == 0 && std::memcmp(bytes.data(), &magic, 4) == 0;
}

} // namespace

ShaderFiles::ShaderFiles(const d3dspv_source_info& source, SourceType type)
    : source_(source), dump_folder_(variable("D3DSPV_DUMP_PATH")), override_folder_(variable("D3DSPV_OVERRIDE_PATH")) {
    if ((dump_folder_.empty() && override_folder_.empty()) || !source.data)
        return;
    const std::string_view bytecode(static_cast<const char*>(source.data), source.size);
    shader_name_ = hash_of(bytecode);
    save(shader_name_ + extension_of(type), bytecode);
}

void ShaderFiles::begin_variant(Call& call, const d3dspv_compile_info& options) {
    if (shader_name_.empty())
        return;
    // The name is left out, because the same variant may come under several names.
    d3dspv_source_info source = source_;
    source.name = nullptr;
    const auto replay = call.make(d3dspv_blob_free, d3dspv_replay_write, &source, &options);
    variant_name_ = shader_name_ + '-' + hash_of(bytes_of(*replay));
    save(variant_name_ + ".replay", bytes_of(*replay));
}

std::optional<std::string> ShaderFiles::find_override() const {
    if (override_folder_.empty())
        return std::nullopt;
    for (const std::string& name : {variant_name_, shader_name_}) {
        const fs::path path = fs::path(override_folder_) / (name + ".spv");
        const std::ifstream file(path, std::ios::binary);
        if (!file)
            continue;
        std::ostringstream contents;
        contents << file.rdbuf();
        if (is_spirv(contents.str())) {
            log("using " + path.string() + '\n');
            return contents.str();
        }
        log(path.string() + " is not binary SPIR-V, and is ignored\n");
    }
    return std::nullopt;
}

void ShaderFiles::save_module(std::string_view module) const {
    save(variant_name_ + ".spv", module);
}

/// Other threads and processes may be saving the same file, so it is written atomically.
void ShaderFiles::save(const std::string& name, std::string_view bytes) const {
    if (dump_folder_.empty())
        return;
    const fs::path path = fs::path(dump_folder_) / name;
    std::error_code error;
    // An existing file is kept, because it may be an edited override.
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
        log("cannot write " + path.string() + '\n');
    }
}

} // namespace d3dspv::vkd3d
