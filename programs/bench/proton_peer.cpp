#include "bench/proton_peer.h"

#include "bench/remapper.h"

#include <dlfcn.h>

namespace d3dspv::bench {
namespace {

void ignore_message(void* /*userdata*/, dxil_spv_log_level /*level*/, const char* /*text*/) {}

/// Declares a member with the name and the type of one of the interface's functions.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is the name in a declaration.
#define PEER_FUNCTION(name) decltype(&dxil_spv_##name) name = find<decltype(&dxil_spv_##name)>("dxil_spv_" #name)

class ProtonPeer {
public:
    ProtonPeer(void* library, const Setup& setup) : library_(library), setup_(setup) {}

    bool exists() const { return is_complete_; }

    std::optional<size_t> operator()(const Shader& shader, std::string* code) const {
        Remapper remapper(setup_.bindings);
        set_thread_log_callback(ignore_message, nullptr);
        begin_thread_allocator_context();
        dxil_spv_parsed_blob blob = nullptr;
        dxil_spv_converter converter = nullptr;
        dxil_spv_compiled_spirv module{};
        const bool is_translated =
            parse_dxil_blob(shader.bytes.data(), shader.bytes.size(), &blob) == DXIL_SPV_SUCCESS &&
            create_converter(blob, &converter) == DXIL_SPV_SUCCESS && set_up(converter, remapper) &&
            converter_run(converter) == DXIL_SPV_SUCCESS &&
            converter_get_compiled_spirv(converter, &module) == DXIL_SPV_SUCCESS;
        if (is_translated)
            deliver(module.data, module.size, code);
        converter_free(converter);
        parsed_blob_free(blob);
        end_thread_allocator_context();
        return is_translated ? std::optional(module.size) : std::nullopt;
    }

private:
    template <typename Function>
    Function find(const char* name) {
        void* function = dlsym(library_, name);
        is_complete_ = is_complete_ && function;
        return reinterpret_cast<Function>(function);
    }

    /// These are the options that vkd3d-proton gives for the device, as far as version 2.68 has them.
    bool set_up(dxil_spv_converter converter, Remapper& remapper) const {
        // dxil-spirv declares the tables' offsets even if nothing reads them, which would count against its size.
        if (setup_.bindings != Bindings::plain)
            converter_set_root_constant_word_count(converter, Remapper::table_count);
        if (setup_.bindings == Bindings::root_buffers)
            converter_set_root_descriptor_count(converter, Remapper::most_root_buffers);
        converter_set_srv_remapper(converter, Remapper::srv, &remapper);
        converter_set_uav_remapper(converter, Remapper::uav, &remapper);
        converter_set_cbv_remapper(converter, Remapper::cbv, &remapper);
        converter_set_sampler_remapper(converter, Remapper::sampler, &remapper);
        const auto add = [&](const auto&... options) {
            return ((converter_add_option(converter, &options.base) == DXIL_SPV_SUCCESS) && ...);
        };
        constexpr dxil_spv_bool yes = DXIL_SPV_TRUE;
        constexpr unsigned mesa_22_3 = 22U << 22 | 3U << 12;
        constexpr unsigned nvidia_580 = 580U << 22;
        const bool is_nvidia = setup_.device == Device::nvidia;
        const dxil_spv_bool on_amd = is_nvidia ? DXIL_SPV_FALSE : yes;
        if (setup_.device == Device::radv &&
            !add(dxil_spv_option_driver_version{{DXIL_SPV_OPTION_DRIVER_VERSION}, D3DSPV_DRIVER_MESA_RADV, mesa_22_3}))
            return false;
        if (is_nvidia &&
            !add(dxil_spv_option_driver_version{{DXIL_SPV_OPTION_DRIVER_VERSION},
                                                D3DSPV_DRIVER_NVIDIA_PROPRIETARY,
                                                nvidia_580},
                 dxil_spv_option_raw_access_chains_nv{{DXIL_SPV_OPTION_RAW_ACCESS_CHAINS_NV}, yes},
                 dxil_spv_option_subgroup_partitioned_nv{{DXIL_SPV_OPTION_SUBGROUP_PARTITIONED_NV}, yes},
                 dxil_spv_option_quad_control_reconvergence{{DXIL_SPV_OPTION_QUAD_CONTROL_RECONVERGENCE}, yes, yes}))
            return false;
        return add(dxil_spv_option_min_precision_native_16bit{{DXIL_SPV_OPTION_MIN_PRECISION_NATIVE_16BIT}, yes},
                   dxil_spv_option_invariant_position{{DXIL_SPV_OPTION_INVARIANT_POSITION}, yes},
                   dxil_spv_option_ssbo_alignment{{DXIL_SPV_OPTION_SSBO_ALIGNMENT}, 1},
                   dxil_spv_option_physical_storage_buffer{{DXIL_SPV_OPTION_PHYSICAL_STORAGE_BUFFER}, yes},
                   dxil_spv_option_shader_demote_to_helper{{DXIL_SPV_OPTION_SHADER_DEMOTE_TO_HELPER}, yes},
                   dxil_spv_option_typed_uav_read_without_format{{DXIL_SPV_OPTION_TYPED_UAV_READ_WITHOUT_FORMAT}, yes},
                   dxil_spv_option_scalar_block_layout{{DXIL_SPV_OPTION_SCALAR_BLOCK_LAYOUT}, yes, on_amd},
                   dxil_spv_option_shader_i8_dot{{DXIL_SPV_OPTION_SHADER_I8_DOT}, yes},
                   dxil_spv_option_barycentric_khr{{DXIL_SPV_OPTION_BARYCENTRIC_KHR}, yes},
                   dxil_spv_option_denorm_preserve_support{{DXIL_SPV_OPTION_DENORM_PRESERVE_SUPPORT}, on_amd, on_amd},
                   dxil_spv_option_compute_shader_derivatives{
                       {DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES}, DXIL_SPV_FALSE, yes});
    }

    void* library_;
    Setup setup_;
    bool is_complete_ = true;
    PEER_FUNCTION(set_thread_log_callback);
    PEER_FUNCTION(begin_thread_allocator_context);
    PEER_FUNCTION(end_thread_allocator_context);
    PEER_FUNCTION(parse_dxil_blob);
    PEER_FUNCTION(parsed_blob_free);
    PEER_FUNCTION(create_converter);
    PEER_FUNCTION(converter_free);
    PEER_FUNCTION(converter_add_option);
    PEER_FUNCTION(converter_set_root_constant_word_count);
    PEER_FUNCTION(converter_set_root_descriptor_count);
    PEER_FUNCTION(converter_set_srv_remapper);
    PEER_FUNCTION(converter_set_uav_remapper);
    PEER_FUNCTION(converter_set_cbv_remapper);
    PEER_FUNCTION(converter_set_sampler_remapper);
    PEER_FUNCTION(converter_run);
    PEER_FUNCTION(converter_get_compiled_spirv);
};

#undef PEER_FUNCTION

} // namespace

std::optional<Translator> load_proton_peer(const std::string& name, void* library, const Setup& setup) {
    const ProtonPeer peer(library, setup);
    return peer.exists() ? std::optional(Translator{name, peer}) : std::nullopt;
}

} // namespace d3dspv::bench
