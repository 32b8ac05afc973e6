#include "bench/translators.h"

#include "bench/proton_peer.h"
#include "vkd3d-compat/abi.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>

namespace d3dspv::bench {
namespace {

template <typename Function>
Function* find_function(void* library, const char* name) {
    return reinterpret_cast<Function*>(dlsym(library, name));
}

/// Enables every feature of the library, and turns debug names off. Release 1.2 refuses the options that it lacks.
class Vkd3dPeer {
public:
    explicit Vkd3dPeer(void* library)
        : compile_(find_function<decltype(vkd3d::vkd3d_shader_compile)>(library, "vkd3d_shader_compile")),
          free_(
              find_function<decltype(vkd3d::vkd3d_shader_free_shader_code)>(library, "vkd3d_shader_free_shader_code")),
          is_old_(!dlsym(library, "vkd3d_shader_parse_dxbc")) {}

    bool exists() const { return compile_ && free_; }

    std::optional<size_t> operator()(const Shader& shader, std::string* kept) const {
        using namespace vkd3d;
        using enum SpirvExtension;
        static constexpr std::array<CompileOption, 4> options = {
            {{OptionName::strip_debug, 1},
             {OptionName::api_version, 19},
             {OptionName::typed_uav, 1},
             {OptionName::feature, FeatureFlags::int64 | FeatureFlags::float64 | FeatureFlags::wave_ops}}};
        static constexpr std::array extensions = {
            demote_to_helper_invocation, descriptor_indexing,       stencil_export,
            viewport_index_layer,        fragment_shader_interlock, float_controls};
        static constexpr std::array source_types = {SourceType::dxbc_dxil, SourceType::dxbc_tpf,
                                                    SourceType::d3d_bytecode};
        const SpirvTargetInfo target = {.environment =
                                            is_old_ ? SpirvEnvironment::vulkan_1_0 : SpirvEnvironment::vulkan_1_1,
                                        .extensions = extensions.data(),
                                        .extension_count = is_old_ ? 1 : uint32_t{extensions.size()}};
        const CompileInfo info = {.link = {.next = &target},
                                  .source = {shader.bytes.data(), shader.bytes.size()},
                                  .source_type = source_types[static_cast<size_t>(shader.format)],
                                  .target_type = TargetType::spirv_binary,
                                  .options = options.data(),
                                  .option_count = is_old_ ? 1 : uint32_t{options.size()}};
        Code code{};
        if (static_cast<int>(compile_(&info, &code, nullptr)) < 0)
            return std::nullopt;
        const size_t size = deliver(code.code, code.size, kept);
        free_(&code);
        return size;
    }

private:
    decltype(&vkd3d::vkd3d_shader_compile) compile_;
    decltype(&vkd3d::vkd3d_shader_free_shader_code) free_;
    bool is_old_;
};

std::vector<d3dspv_feature> features_except(std::initializer_list<d3dspv_feature> lacking) {
    std::vector<d3dspv_feature> features;
    for (uint32_t i = 0; d3dspv_feature_name(static_cast<d3dspv_feature>(i)); ++i) {
        if (std::find(lacking.begin(), lacking.end(), i) == lacking.end())
            features.push_back(static_cast<d3dspv_feature>(i));
    }
    return features;
}

std::vector<d3dspv_feature> features_of(Device device) {
    if (device == Device::radv) {
        return features_except({D3DSPV_FEATURE_MAINTENANCE_8, D3DSPV_FEATURE_MAXIMAL_RECONVERGENCE,
                                D3DSPV_FEATURE_FLOAT_CONTROLS_2, D3DSPV_FEATURE_FMA_FLOAT64,
                                D3DSPV_FEATURE_INVOCATION_REORDER, D3DSPV_FEATURE_OPACITY_MICROMAP,
                                D3DSPV_FEATURE_SUBGROUP_PARTITIONED, D3DSPV_FEATURE_RAW_ACCESS_CHAINS});
    }
    return features_except({D3DSPV_FEATURE_DENORM_FLUSH_TO_ZERO_FLOAT32, D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT32,
                            D3DSPV_FEATURE_DENORM_PRESERVE_FLOAT64, D3DSPV_FEATURE_FMA_FLOAT64,
                            D3DSPV_FEATURE_INVOCATION_REORDER});
}

} // namespace

std::optional<size_t> translate(const Shader& shader, const d3dspv_compile_info* options, std::string* code) {
    const d3dspv_source_info source = {
        .type = D3DSPV_STRUCTURE_TYPE_SOURCE_INFO, .data = shader.bytes.data(), .size = shader.bytes.size()};
    d3dspv_module* module = nullptr;
    if (d3dspv_translate(&source, options, &module, nullptr) != D3DSPV_OK)
        return std::nullopt;
    size_t size = 0;
    const void* words = d3dspv_module_get_code(module, &size);
    deliver(words, size, code);
    d3dspv_module_free(module);
    return size;
}

Translator own_translator(const Setup& setup) {
    if (setup.device == Device::unnamed)
        return {"d3dspv", [](const Shader& shader, std::string* code) { return translate(shader, nullptr, code); }};
    const uint32_t id = setup.device == Device::radv ? D3DSPV_DRIVER_MESA_RADV : D3DSPV_DRIVER_NVIDIA_PROPRIETARY;
    return {"d3dspv", [id, features = features_of(setup.device)](const Shader& shader, std::string* code) {
                const d3dspv_driver_info driver{D3DSPV_STRUCTURE_TYPE_DRIVER_INFO, nullptr, id};
                const d3dspv_compile_info options{.type = D3DSPV_STRUCTURE_TYPE_COMPILE_INFO,
                                                  .next = &driver,
                                                  .features = features.data(),
                                                  .feature_count = static_cast<uint32_t>(features.size()),
                                                  .flags = D3DSPV_COMPILE_HALF_PRECISION};
                return translate(shader, &options, code);
            }};
}

Translator load_peer(const std::string& name, const std::string& path, const Setup& setup) {
    void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!library)
        throw std::runtime_error(dlerror());
    if (auto* function = find_function<int(const void*, size_t, void**, size_t*)>(library, "translate_shader")) {
        return {name, [function](const Shader& shader, std::string* kept) -> std::optional<size_t> {
                    void* code = nullptr;
                    size_t size = 0;
                    if (function(shader.bytes.data(), shader.bytes.size(), &code, &size) != 0)
                        return std::nullopt;
                    deliver(code, size, kept);
                    std::free(code);
                    return size;
                }};
    }
    if (const Vkd3dPeer peer(library); peer.exists())
        return {name, peer};
    if (const std::optional<Translator> peer = load_proton_peer(name, library, setup))
        return *peer;
    throw std::runtime_error(path +
                             " exports neither translate_shader nor vkd3d_shader_compile, nor dxil-spirv's interface");
}

bool can_translate(const Translator& translator, const Shader& shader) {
    const pid_t child = fork();
    if (child < 0)
        throw std::system_error(errno, std::generic_category(), "fork");
    if (child == 0) {
        constexpr rlimit seconds = {20, 20};
        constexpr rlimit nothing = {0, 0};
        setrlimit(RLIMIT_CPU, &seconds);
        setrlimit(RLIMIT_CORE, &nothing);
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        _exit(translator.translate(shader, nullptr) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
}

} // namespace d3dspv::bench
