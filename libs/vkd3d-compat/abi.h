// The binary interface of libvkd3d-shader 2.0, which includes that of every earlier release.
//
// Each type here corresponds to the one with the same words after `vkd3d_shader_`. An enumeration that holds only
// d3dspv.h's values is declared as an integer, and what only the HLSL compiler reads is left out.
#pragma once

#include <array>
#include <cstdarg>
#include <cstddef>
#include <cstdint>

namespace d3dspv::vkd3d {

enum class Result : int32_t {
    ok = 0,
    error = -1,
    out_of_memory = -2,
    invalid_argument = -3,
    invalid_shader = -4,
    not_implemented = -5,
};

enum class StructureType : uint32_t {
    compile_info = 0,
    interface_info = 1,
    scan_descriptor_info = 2,
    spirv_domain_shader_target_info = 3,
    spirv_target_info = 4,
    transform_feedback_info = 5,
    hlsl_source_info = 6,
    preprocess_info = 7,
    descriptor_offset_info = 8,
    scan_signature_info = 9,
    varying_map_info = 10,
    scan_combined_resource_sampler_info = 11,
    parameter_info = 12,
    scan_hull_shader_tessellation_info = 13,
    scan_thread_group_size_info = 14,
    d3dbc_source_info = 15,
    scan_denormal_mode_info = 16,
};

/// The header of each structure in a chain.
template <StructureType Type>
struct Link {
    static constexpr StructureType own_type = Type;
    StructureType type = Type;
    const void* next = nullptr;
};

struct Code {
    const void* code;
    size_t size;
};

// Requests

enum class SourceType : uint32_t { none, dxbc_tpf, hlsl, d3d_bytecode, dxbc_dxil, fx, tx };
enum class TargetType : uint32_t { none, spirv_binary, spirv_text, d3d_asm, d3d_bytecode, dxbc_tpf, glsl, fx, msl };
enum class LogLevel : uint32_t { none, error, warning, info };

enum class OptionName : uint32_t {
    strip_debug = 1,
    /// The value is 0 for texel buffers, and 1 for storage buffers.
    buffer_uav = 2,
    formatting = 3,
    /// Up to release 1.19, the value is the release's minor number.
    api_version = 4,
    /// The value is 1 if a storage image may be read without a format.
    typed_uav = 5,
    write_tess_geom_point_size = 6,
    /// The value is 0 for the upper left.
    fragment_coordinate_origin = 9,
    feature = 10,
    denormal_mode_f16 = 14,
    denormal_mode_f32 = 15,
    denormal_mode_f64 = 16,
};

struct Formatting {
    static constexpr uint32_t colour = 0x1, indent = 0x2, offsets = 0x4, header = 0x8, raw_ids = 0x10,
                              io_signatures = 0x20;
};

struct FeatureFlags {
    static constexpr uint32_t int64 = 0x1, float64 = 0x2, wave_ops = 0x4;
};

enum class DenormalMode : uint32_t { any, preserve, flush_to_zero };

struct CompileOption {
    OptionName name;
    uint32_t value;
};

struct CompileInfo {
    Link<StructureType::compile_info> link;
    Code source;
    SourceType source_type;
    TargetType target_type;
    const CompileOption* options;
    uint32_t option_count;
    LogLevel log_level;
    const char* source_name;
};

// Parameters

/// Only the first of each numbered family is listed. The others have the values that follow it.
enum class ParameterName : uint32_t {
    rasterizer_sample_count = 1,
    alpha_test_func = 2,
    alpha_test_ref = 3,
    flat_interpolation = 4,
    clip_plane_mask = 5,
    clip_plane_0 = 6,
    point_size = 14,
    point_size_min = 15,
    point_size_max = 16,
    point_sprite = 17,
    fog_fragment_mode = 18,
    fog_colour = 19,
    fog_end = 20,
    fog_scale = 21,
    fog_source = 22,
    bump_matrix_0 = 23,
    bump_luminance_scale_0 = 29,
    bump_luminance_offset_0 = 35,
    projected_texture_mask = 41,
};

enum class ParameterType : uint32_t { unknown, immediate_constant, specialization_constant, buffer };
enum class ParameterDataType : uint32_t { unknown, uint32, float32, float32_vec4 };

struct Parameter {
    ParameterName name;
    ParameterType type;
    ParameterDataType data_type;
    /// This is the value, or the id of the specialisation constant.
    uint32_t word;
};

struct Parameter1 {
    ParameterName name;
    ParameterType type;
    ParameterDataType data_type;
    /// These hold the value, or the first specialisation constant's id, or a set, a binding and an offset.
    alignas(void*) std::array<uint32_t, 4> words;
};

struct ParameterInfo {
    Link<StructureType::parameter_info> link;
    const Parameter1* parameters;
    uint32_t parameter_count;
};

enum class ResourceType : uint32_t {
    none,
    buffer,
    texture_1d,
    texture_2d,
    texture_2dms,
    texture_3d,
    texture_cube,
    texture_1darray,
    texture_2darray,
    texture_2dmsarray,
    texture_cubearray,
};

struct D3dbcSourceInfo {
    Link<StructureType::d3dbc_source_info> link;
    std::array<ResourceType, 6> texture_dimensions;
    uint32_t shadow_samplers;
};

// Targets

enum class SpirvEnvironment : uint32_t { none, opengl_4_5, vulkan_1_0, vulkan_1_1 };

enum class SpirvExtension : uint32_t {
    none,
    demote_to_helper_invocation,
    descriptor_indexing,
    stencil_export,
    viewport_index_layer,
    fragment_shader_interlock,
    float_controls,
};

struct SpirvTargetInfo {
    Link<StructureType::spirv_target_info> link;
    const char* entry_point;
    SpirvEnvironment environment;
    const SpirvExtension* extensions;
    uint32_t extension_count;
    /// A chained ParameterInfo replaces these.
    const Parameter* parameters;
    uint32_t parameter_count;
    bool dual_source_blending;
    /// A word for each render target, with a byte for each component.
    const uint32_t* output_swizzles;
    uint32_t output_swizzle_count;
};

// Bindings

enum class Visibility : uint32_t { all, vertex, hull, domain, geometry, pixel, compute = 1000000000 };
enum class DescriptorType : uint32_t { srv, uav, cbv, sampler };

struct BindingFlags {
    static constexpr uint32_t buffer = 0x1, image = 0x2;
};

struct DescriptorBinding {
    uint32_t set, binding, count;
};

struct ResourceBinding {
    DescriptorType type;
    uint32_t register_space, register_index;
    Visibility shader_visibility;
    uint32_t flags;
    DescriptorBinding binding;
};

inline constexpr uint32_t dummy_sampler_index = 0xffffffff;

struct CombinedResourceSampler {
    uint32_t resource_space, resource_index;
    uint32_t sampler_space, sampler_index;
    Visibility shader_visibility;
    uint32_t flags;
    DescriptorBinding binding;
};

struct UavCounterBinding {
    uint32_t register_space, register_index;
    Visibility shader_visibility;
    DescriptorBinding binding;
    uint32_t offset;
};

struct PushConstantBuffer {
    uint32_t register_space, register_index;
    Visibility shader_visibility;
    uint32_t offset, size;
};

struct InterfaceInfo {
    Link<StructureType::interface_info> link;
    const ResourceBinding* bindings;
    uint32_t binding_count;
    const PushConstantBuffer* push_constant_buffers;
    uint32_t push_constant_buffer_count;
    const CombinedResourceSampler* combined_samplers;
    uint32_t combined_sampler_count;
    const UavCounterBinding* uav_counters;
    uint32_t uav_counter_count;
};

inline constexpr uint32_t no_dynamic_offset = 0xffffffff;

struct DescriptorOffset {
    uint32_t static_offset = 0;
    /// The index of the word, in the table in the push constants, that is added to the descriptor index.
    uint32_t dynamic_offset_index = no_dynamic_offset;
};

struct DescriptorOffsetInfo {
    Link<StructureType::descriptor_offset_info> link;
    uint32_t descriptor_table_offset, descriptor_table_count;
    /// Each list is null, or has an entry for each entry of the InterfaceInfo's corresponding list.
    const DescriptorOffset *binding_offsets, *uav_counter_offsets;
};

// Inputs and outputs

struct TransformFeedbackElement {
    uint32_t stream_index;
    const char* semantic_name;
    uint32_t semantic_index;
    uint8_t component_index, component_count, output_slot;
};

struct TransformFeedbackInfo {
    Link<StructureType::transform_feedback_info> link;
    const TransformFeedbackElement* elements;
    uint32_t element_count;
    const uint32_t* buffer_strides;
    uint32_t buffer_stride_count;
};

enum class ComponentType : uint32_t {
    none,
    uint32,
    int32,
    float32,
    boolean,
    float64,
    uint64,
    int64,
    float16,
    uint16,
    int16,
};

/// The values are those of D3D_NAME. Only those that the adapter distinguishes are listed.
enum class SysvalSemantic : uint32_t {
    none = 0,
    position = 1,
    is_front_face = 9,
    target = 64,
    depth = 65,
    coverage = 66,
    depth_greater_equal = 67,
    depth_less_equal = 68,
    stencil_ref = 69,
};

struct SignatureElement {
    const char* semantic_name;
    uint32_t semantic_index, stream_index;
    SysvalSemantic sysval_semantic;
    ComponentType component_type;
    uint32_t register_index, mask;
    /// The components that are read from an input, or written to an output.
    uint32_t used_mask;
    /// A D3D_MIN_PRECISION.
    uint32_t min_precision;
};

struct Signature {
    SignatureElement* elements;
    uint32_t element_count;
};

struct VaryingMap {
    /// Any index past the output signature means that there is no such output.
    uint32_t output_signature_index;
    uint32_t input_register_index, input_mask;
};

struct VaryingMapInfo {
    Link<StructureType::varying_map_info> link;
    const VaryingMap* varying_map;
    uint32_t varying_count;
};

// Scans: the library fills these in.

enum class ResourceDataType : uint32_t { none, unorm, snorm, int32, uint32, float32 };

struct DescriptorFlags {
    static constexpr uint32_t uav_counter = 0x1, uav_read = 0x2, sampler_comparison_mode = 0x4, uav_atomics = 0x8,
                              raw_buffer = 0x10;
};

struct DescriptorInfo {
    DescriptorType type;
    uint32_t register_space, register_index;
    ResourceType resource_type;
    ResourceDataType resource_data_type;
    uint32_t flags, count;
};

struct ScanDescriptorInfo {
    Link<StructureType::scan_descriptor_info> link;
    DescriptorInfo* descriptors;
    uint32_t descriptor_count;
};

struct CombinedResourceSamplerInfo {
    uint32_t resource_space, resource_index;
    uint32_t sampler_space, sampler_index;
};

struct ScanCombinedResourceSamplerInfo {
    Link<StructureType::scan_combined_resource_sampler_info> link;
    CombinedResourceSamplerInfo* combined_samplers;
    uint32_t combined_sampler_count;
};

struct ScanSignatureInfo {
    Link<StructureType::scan_signature_info> link;
    Signature input, output, patch_constant;
};

struct ScanHullShaderTessellationInfo {
    Link<StructureType::scan_hull_shader_tessellation_info> link;
    uint32_t output_primitive, partitioning;
};

struct ScanThreadGroupSizeInfo {
    Link<StructureType::scan_thread_group_size_info> link;
    uint32_t x, y, z;
};

struct ScanDenormalModeInfo {
    Link<StructureType::scan_denormal_mode_info> link;
    DenormalMode f16_denormal_mode, f32_denormal_mode, f64_denormal_mode;
};

// Containers

inline constexpr uint32_t parse_dxbc_ignore_checksum = 0x1;

struct DxbcSectionDesc {
    uint32_t tag;
    Code data;
};

struct DxbcDesc {
    uint32_t tag;
    std::array<uint32_t, 4> checksum;
    uint32_t version;
    size_t size;
    size_t section_count;
    DxbcSectionDesc* sections;
};

// Root signatures, whose numbers are Direct3D 12's.

struct StaticSamplerDesc {
    uint32_t filter, address_u, address_v, address_w;
    float mip_lod_bias;
    uint32_t max_anisotropy, comparison_func, border_colour;
    float min_lod, max_lod;
    uint32_t shader_register, register_space, shader_visibility;
};

struct DescriptorRange {
    uint32_t range_type, descriptor_count, base_shader_register, register_space, descriptor_table_offset;
};

struct DescriptorRange1 {
    uint32_t range_type, descriptor_count, base_shader_register, register_space, flags, descriptor_table_offset;
};

struct RootDescriptorTable {
    uint32_t descriptor_range_count;
    /// This points to DescriptorRange in version 1.0, and to DescriptorRange1 in 1.1.
    const void* descriptor_ranges;
};

struct RootConstants {
    uint32_t shader_register, register_space, value_count;
};

struct RootDescriptor {
    uint32_t shader_register, register_space;
    /// This exists only in version 1.1.
    uint32_t flags;
};

/// Both versions have the same layout.
struct RootParameter {
    uint32_t parameter_type;
    union {
        RootDescriptorTable descriptor_table;
        RootConstants constants;
        RootDescriptor descriptor;
    };
    uint32_t shader_visibility;
};

struct RootSignatureDesc {
    uint32_t parameter_count;
    const RootParameter* parameters;
    uint32_t static_sampler_count;
    const StaticSamplerDesc* static_samplers;
    uint32_t flags;
};

struct VersionedRootSignatureDesc {
    /// This is 1 for version 1.0, and 2 for 1.1.
    uint32_t version;
    RootSignatureDesc desc;
};

using LogCallback = void (*)(const char* format, va_list arguments);

#pragma GCC visibility push(default)
extern "C" {

const char* vkd3d_shader_get_version(uint32_t* major, uint32_t* minor);
const SourceType* vkd3d_shader_get_supported_source_types(uint32_t* count);
const TargetType* vkd3d_shader_get_supported_target_types(SourceType source_type, uint32_t* count);
void vkd3d_shader_set_log_callback(LogCallback callback);

Result vkd3d_shader_compile(const CompileInfo* info, Code* out, char** messages);
Result vkd3d_shader_scan(const CompileInfo* info, char** messages);
Result vkd3d_shader_preprocess(const CompileInfo* info, Code* out, char** messages);
void vkd3d_shader_free_messages(char* messages);
void vkd3d_shader_free_shader_code(Code* code);
void vkd3d_shader_free_scan_descriptor_info(ScanDescriptorInfo* info);
void vkd3d_shader_free_scan_combined_resource_sampler_info(ScanCombinedResourceSamplerInfo* info);
void vkd3d_shader_free_scan_signature_info(ScanSignatureInfo* info);

Result vkd3d_shader_parse_input_signature(const Code* dxbc, Signature* signature, char** messages);
SignatureElement* vkd3d_shader_find_signature_element(const Signature* signature, const char* semantic_name,
                                                      uint32_t semantic_index, uint32_t stream_index);
void vkd3d_shader_build_varying_map(const Signature* outputs, const Signature* inputs, uint32_t* count,
                                    VaryingMap* varyings);
void vkd3d_shader_free_shader_signature(Signature* signature);

Result vkd3d_shader_parse_dxbc(const Code* dxbc, uint32_t flags, DxbcDesc* desc, char** messages);
Result vkd3d_shader_serialize_dxbc(size_t section_count, const DxbcSectionDesc* sections, Code* dxbc, char** messages);
void vkd3d_shader_free_dxbc(DxbcDesc* desc);

Result vkd3d_shader_parse_root_signature(const Code* dxbc, VersionedRootSignatureDesc* signature, char** messages);
Result vkd3d_shader_serialize_root_signature(const VersionedRootSignatureDesc* signature, Code* dxbc, char** messages);
Result vkd3d_shader_convert_root_signature(VersionedRootSignatureDesc* converted, uint32_t version,
                                           const VersionedRootSignatureDesc* signature);
void vkd3d_shader_free_root_signature(VersionedRootSignatureDesc* signature);
}
#pragma GCC visibility pop

} // namespace d3dspv::vkd3d
