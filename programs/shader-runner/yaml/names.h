// The names of enumerants in test files. Users' files rely on each of them, so none may change.
#pragma once

#include "d3dspv_root_signature.h"
#include "shader-runner/yaml/node.h"

#include <vulkan/vulkan.h>

namespace d3dspv::runner {

inline constexpr Named<d3dspv_environment> environment_names[] = {
    {"vulkan1.0", D3DSPV_ENVIRONMENT_VULKAN_1_0}, {"vulkan1.1", D3DSPV_ENVIRONMENT_VULKAN_1_1},
    {"vulkan1.2", D3DSPV_ENVIRONMENT_VULKAN_1_2}, {"vulkan1.3", D3DSPV_ENVIRONMENT_VULKAN_1_3},
    {"vulkan1.4", D3DSPV_ENVIRONMENT_VULKAN_1_4},
};

inline constexpr Named<uint32_t> compile_flag_names[] = {
    {"LowerSwitch", D3DSPV_COMPILE_LOWER_SWITCH},
    {"IeeeMultiply", D3DSPV_COMPILE_IEEE_MULTIPLY},
    {"DefinitionsInBuffer", D3DSPV_COMPILE_DEFINITIONS_IN_BUFFER},
    {"MoveOutputs", D3DSPV_COMPILE_MOVE_OUTPUTS},
    {"RelaxedPrecision", D3DSPV_COMPILE_RELAXED_PRECISION},
    {"HalfPrecision", D3DSPV_COMPILE_HALF_PRECISION},
    {"UnclampedFog", D3DSPV_COMPILE_UNCLAMPED_FOG},
    {"ZeroUnwrittenVaryings", D3DSPV_COMPILE_ZERO_UNWRITTEN_VARYINGS},
    {"DebugInfo", D3DSPV_COMPILE_DEBUG_INFO},
};

inline constexpr Named<uint32_t> workaround_names[] = {
    {"NoArrayGuards", D3DSPV_WORKAROUND_NO_ARRAY_GUARDS},
    {"NoZeroedArrays", D3DSPV_WORKAROUND_NO_ZEROED_ARRAYS},
    {"ZeroGroupShared", D3DSPV_WORKAROUND_ZERO_GROUP_SHARED},
    {"WaveBarriers", D3DSPV_WORKAROUND_WAVE_BARRIERS},
    {"NoGuessedNonUniform", D3DSPV_WORKAROUND_NO_GUESSED_NON_UNIFORM},
    {"AllNonUniform", D3DSPV_WORKAROUND_ALL_NON_UNIFORM},
    {"TrustDriverFloats", D3DSPV_WORKAROUND_TRUST_DRIVER_FLOATS},
    {"TrustDriverDerivatives", D3DSPV_WORKAROUND_TRUST_DRIVER_DERIVATIVES},
    {"PlainSingleSamples", D3DSPV_WORKAROUND_PLAIN_SINGLE_SAMPLES},
    {"TrustDriverRounding", D3DSPV_WORKAROUND_TRUST_DRIVER_ROUNDING},
    {"ClampDescriptorIndices", D3DSPV_WORKAROUND_CLAMP_DESCRIPTOR_INDICES},
    {"Precise", D3DSPV_WORKAROUND_PRECISE},
    {"UavBarriers", D3DSPV_WORKAROUND_UAV_BARRIERS},
    {"ConsistentUavBarriers", D3DSPV_WORKAROUND_CONSISTENT_UAV_BARRIERS},
    {"FiniteRsqrt", D3DSPV_WORKAROUND_FINITE_RSQRT},
    {"NoSmallCubeLevels", D3DSPV_WORKAROUND_NO_SMALL_CUBE_LEVELS},
    {"NoShadingRate", D3DSPV_WORKAROUND_NO_SHADING_RATE},
    {"ZeroInactiveQuadLanes", D3DSPV_WORKAROUND_ZERO_INACTIVE_QUAD_LANES},
};

inline constexpr Named<uint32_t> layout_flag_names[] = {
    {"BoundTables", D3DSPV_LAYOUT_BOUND_TABLES},           {"MutableHeap", D3DSPV_LAYOUT_MUTABLE_HEAP},
    {"RootAddresses", D3DSPV_LAYOUT_ROOT_ADDRESSES},       {"RootBuffer", D3DSPV_LAYOUT_ROOT_BUFFER},
    {"CounterAddresses", D3DSPV_LAYOUT_COUNTER_ADDRESSES}, {"OffsetBuffer", D3DSPV_LAYOUT_OFFSET_BUFFER},
    {"TexelBuffers", D3DSPV_LAYOUT_TEXEL_BUFFERS},         {"ConstantsAsStorage", D3DSPV_LAYOUT_CONSTANTS_AS_STORAGE},
};

inline constexpr Named<d3dspv_materialise> materialise_names[] = {
    {"Minimal", D3DSPV_MATERIALISE_MINIMAL},
    {"All", D3DSPV_MATERIALISE_ALL},
};

inline constexpr Named<d3dspv_parameter_source> parameter_source_names[] = {
    {"Constant", D3DSPV_PARAMETER_CONSTANT},
    {"SpecializationConstant", D3DSPV_PARAMETER_SPECIALISATION_CONSTANT},
    {"Buffer", D3DSPV_PARAMETER_BUFFER},
    {"PushConstant", D3DSPV_PARAMETER_PUSH_CONSTANT},
};

struct ParameterName {
    std::string_view name;
    d3dspv_parameter_name first;
    /// If there is more than one parameter, each has its number after the name.
    uint32_t count = 1;
};

inline constexpr ParameterName parameter_names[] = {
    {"SampleCount", D3DSPV_PARAMETER_SAMPLE_COUNT},
    {"LayerCount", D3DSPV_PARAMETER_LAYER_COUNT},
    {"DualSourceBlending", D3DSPV_PARAMETER_DUAL_SOURCE_BLENDING},
    {"InvariantPosition", D3DSPV_PARAMETER_INVARIANT_POSITION},
    {"ViewIds", D3DSPV_PARAMETER_VIEW_IDS},
    {"ViewViewports", D3DSPV_PARAMETER_VIEW_VIEWPORTS},
    {"LocationOffset", D3DSPV_PARAMETER_LOCATION_OFFSET},
    {"LastDescriptor", D3DSPV_PARAMETER_LAST_DESCRIPTOR},
    {"LastSampler", D3DSPV_PARAMETER_LAST_SAMPLER},
    {"MaxTessellationFactor", D3DSPV_PARAMETER_MAX_TESSELLATION_FACTOR},
    {"ReportedWaveSize", D3DSPV_PARAMETER_REPORTED_WAVE_SIZE},
    {"MaxReportedWaveSize", D3DSPV_PARAMETER_MAX_REPORTED_WAVE_SIZE},
    {"TargetSwizzle", D3DSPV_PARAMETER_TARGET_SWIZZLE_0, 8},
    {"AlphaTestFunction", D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION},
    {"AlphaTestReference", D3DSPV_PARAMETER_ALPHA_TEST_REFERENCE},
    {"AlphaTestPrecision", D3DSPV_PARAMETER_ALPHA_TEST_PRECISION},
    {"FogSource", D3DSPV_PARAMETER_FOG_SOURCE},
    {"FogMode", D3DSPV_PARAMETER_FOG_MODE},
    {"FogColour", D3DSPV_PARAMETER_FOG_COLOUR},
    {"FogEnd", D3DSPV_PARAMETER_FOG_END},
    {"FogScale", D3DSPV_PARAMETER_FOG_SCALE},
    {"PointSize", D3DSPV_PARAMETER_POINT_SIZE},
    {"PointSizeMin", D3DSPV_PARAMETER_POINT_SIZE_MIN},
    {"PointSizeMax", D3DSPV_PARAMETER_POINT_SIZE_MAX},
    {"PointSprite", D3DSPV_PARAMETER_POINT_SPRITE},
    {"FlatShading", D3DSPV_PARAMETER_FLAT_SHADING},
    {"ClipPlaneMask", D3DSPV_PARAMETER_CLIP_PLANE_MASK},
    {"BoolConstants", D3DSPV_PARAMETER_BOOL_CONSTANTS},
    {"SamplerDimensions", D3DSPV_PARAMETER_SAMPLER_DIMENSIONS},
    {"ProjectedSamplers", D3DSPV_PARAMETER_PROJECTED_SAMPLERS},
    {"ShadowSamplers", D3DSPV_PARAMETER_SHADOW_SAMPLERS},
    {"ShadowReferenceUnits", D3DSPV_PARAMETER_SHADOW_REFERENCE_UNITS},
    {"Fetch4Samplers", D3DSPV_PARAMETER_FETCH4_SAMPLERS},
    {"FloatConstantCount", D3DSPV_PARAMETER_FLOAT_CONSTANT_COUNT},
    {"UnboundSamplers", D3DSPV_PARAMETER_UNBOUND_SAMPLERS},
    {"ClipPlane", D3DSPV_PARAMETER_CLIP_PLANE_0, 8},
    {"BumpMatrix", D3DSPV_PARAMETER_BUMP_MATRIX_0, 8},
    {"BumpLuminanceScale", D3DSPV_PARAMETER_BUMP_LUMINANCE_SCALE_0, 8},
    {"BumpLuminanceOffset", D3DSPV_PARAMETER_BUMP_LUMINANCE_OFFSET_0, 8},
};

inline constexpr Named<VkCompareOp> comparison_names[] = {
    {"Never", VK_COMPARE_OP_NEVER},
    {"Less", VK_COMPARE_OP_LESS},
    {"Equal", VK_COMPARE_OP_EQUAL},
    {"LessEqual", VK_COMPARE_OP_LESS_OR_EQUAL},
    {"Greater", VK_COMPARE_OP_GREATER},
    {"NotEqual", VK_COMPARE_OP_NOT_EQUAL},
    {"GreaterEqual", VK_COMPARE_OP_GREATER_OR_EQUAL},
    {"Always", VK_COMPARE_OP_ALWAYS},
};

} // namespace d3dspv::runner
