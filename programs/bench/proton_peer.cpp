#include "bench/proton_peer.h"

#include <dlfcn.h>
#include <dxil_spirv_c.h>

namespace d3dspv::bench {
namespace {

/// vkd3d-proton has a binding for each type of descriptor.
enum class HeapBinding : unsigned { addresses, samplers, constants, storage_buffers, texel_buffers, images };

constexpr unsigned table_count = 4;

dxil_spv_vulkan_binding in_table(const dxil_spv_d3d_binding& range, dxil_spv_resource_class table,
                                 HeapBinding binding) {
    const bool is_heap = range.register_index == UINT32_MAX;
    dxil_spv_vulkan_binding place{.set = 1, .binding = static_cast<unsigned>(binding)};
    place.root_constant_index = is_heap ? UINT32_MAX : static_cast<unsigned>(table);
    place.bindless = {is_heap ? 0 : range.register_index, DXIL_SPV_TRUE};
    return place;
}

dxil_spv_vulkan_binding place_view(const dxil_spv_d3d_binding& range, dxil_spv_resource_class table) {
    const bool is_scene = range.kind == DXIL_SPV_RESOURCE_KIND_RT_ACCELERATION_STRUCTURE;
    const bool is_storage = is_scene || range.kind == DXIL_SPV_RESOURCE_KIND_RAW_BUFFER ||
                            range.kind == DXIL_SPV_RESOURCE_KIND_STRUCTURED_BUFFER;
    dxil_spv_vulkan_binding place =
        in_table(range, table,
                 is_scene                                            ? HeapBinding::addresses
                 : is_storage                                        ? HeapBinding::storage_buffers
                 : range.kind == DXIL_SPV_RESOURCE_KIND_TYPED_BUFFER ? HeapBinding::texel_buffers
                                                                     : HeapBinding::images);
    place.descriptor_type =
        is_storage ? DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO : DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_IDENTITY;
    return place;
}

dxil_spv_bool remap_srv(void* /*userdata*/, const dxil_spv_d3d_binding* range, dxil_spv_srv_vulkan_binding* place) {
    place->buffer_binding = place_view(*range, DXIL_SPV_RESOURCE_CLASS_SRV);
    return DXIL_SPV_TRUE;
}

dxil_spv_bool remap_uav(void* /*userdata*/, const dxil_spv_uav_d3d_binding* uav, dxil_spv_uav_vulkan_binding* place) {
    place->buffer_binding = place_view(uav->d3d_binding, DXIL_SPV_RESOURCE_CLASS_UAV);
    place->counter_binding = in_table(uav->d3d_binding, DXIL_SPV_RESOURCE_CLASS_UAV, HeapBinding::addresses);
    return DXIL_SPV_TRUE;
}

dxil_spv_bool remap_cbv(void* /*userdata*/, const dxil_spv_d3d_binding* range, dxil_spv_cbv_vulkan_binding* place) {
    *place = {.vulkan = {in_table(*range, DXIL_SPV_RESOURCE_CLASS_CBV, HeapBinding::constants)}};
    return DXIL_SPV_TRUE;
}

dxil_spv_bool remap_sampler(void* /*userdata*/, const dxil_spv_d3d_binding* range, dxil_spv_vulkan_binding* place) {
    *place = in_table(*range, DXIL_SPV_RESOURCE_CLASS_SAMPLER, HeapBinding::samplers);
    return DXIL_SPV_TRUE;
}

void ignore_message(void* /*userdata*/, dxil_spv_log_level /*level*/, const char* /*text*/) {}

/// Declares a member with the name and the type of one of the interface's functions.
#define PEER_FUNCTION(name) decltype(&dxil_spv_##name) name = find<decltype(&dxil_spv_##name)>("dxil_spv_" #name)

class ProtonPeer {
public:
    explicit ProtonPeer(void* library) : library_(library) {}

    bool exists() const { return is_complete_; }

    std::optional<size_t> operator()(const Shader& shader) const {
        set_thread_log_callback(ignore_message, nullptr);
        begin_thread_allocator_context();
        dxil_spv_parsed_blob blob = nullptr;
        dxil_spv_converter converter = nullptr;
        dxil_spv_compiled_spirv module{};
        const bool is_translated =
            parse_dxil_blob(shader.bytes.data(), shader.bytes.size(), &blob) == DXIL_SPV_SUCCESS &&
            create_converter(blob, &converter) == DXIL_SPV_SUCCESS && set_up(converter) &&
            converter_run(converter) == DXIL_SPV_SUCCESS &&
            converter_get_compiled_spirv(converter, &module) == DXIL_SPV_SUCCESS;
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

    /// These are the options that vkd3d-proton gives for a current AMD device, as far as version 2.68 has them.
    bool set_up(dxil_spv_converter converter) const {
        converter_set_root_constant_word_count(converter, table_count);
        converter_set_srv_remapper(converter, remap_srv, nullptr);
        converter_set_uav_remapper(converter, remap_uav, nullptr);
        converter_set_cbv_remapper(converter, remap_cbv, nullptr);
        converter_set_sampler_remapper(converter, remap_sampler, nullptr);
        const auto add = [&](const auto&... options) {
            return ((converter_add_option(converter, &options.base) == DXIL_SPV_SUCCESS) && ...);
        };
        constexpr dxil_spv_bool yes = DXIL_SPV_TRUE;
        return add(dxil_spv_option_ssbo_alignment{{DXIL_SPV_OPTION_SSBO_ALIGNMENT}, 1},
                   dxil_spv_option_physical_storage_buffer{{DXIL_SPV_OPTION_PHYSICAL_STORAGE_BUFFER}, yes},
                   dxil_spv_option_shader_demote_to_helper{{DXIL_SPV_OPTION_SHADER_DEMOTE_TO_HELPER}, yes},
                   dxil_spv_option_typed_uav_read_without_format{{DXIL_SPV_OPTION_TYPED_UAV_READ_WITHOUT_FORMAT}, yes},
                   dxil_spv_option_scalar_block_layout{{DXIL_SPV_OPTION_SCALAR_BLOCK_LAYOUT}, yes, yes},
                   dxil_spv_option_shader_i8_dot{{DXIL_SPV_OPTION_SHADER_I8_DOT}, yes},
                   dxil_spv_option_barycentric_khr{{DXIL_SPV_OPTION_BARYCENTRIC_KHR}, yes},
                   dxil_spv_option_denorm_preserve_support{{DXIL_SPV_OPTION_DENORM_PRESERVE_SUPPORT}, yes, yes},
                   dxil_spv_option_quad_control_reconvergence{{DXIL_SPV_OPTION_QUAD_CONTROL_RECONVERGENCE}, yes, yes},
                   dxil_spv_option_compute_shader_derivatives{
                       {DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES}, DXIL_SPV_FALSE, yes});
    }

    void* library_;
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
    PEER_FUNCTION(converter_set_srv_remapper);
    PEER_FUNCTION(converter_set_uav_remapper);
    PEER_FUNCTION(converter_set_cbv_remapper);
    PEER_FUNCTION(converter_set_sampler_remapper);
    PEER_FUNCTION(converter_run);
    PEER_FUNCTION(converter_get_compiled_spirv);
};

#undef PEER_FUNCTION

} // namespace

std::optional<Translator> load_proton_peer(const std::string& name, void* library) {
    const ProtonPeer peer(library);
    return peer.exists() ? std::optional(Translator{name, peer}) : std::nullopt;
}

} // namespace d3dspv::bench
