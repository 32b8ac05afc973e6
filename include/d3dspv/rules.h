/** @file
 * The rules of Direct3D that a module could not keep.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef D3DSPV_RULES_H
#define D3DSPV_RULES_H

#include "compile.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * A rule of Direct3D that a module can keep only with help from the device, the pipeline or the caller. Each comment
 * gives the rule and what it needs. doc/differences.md says what happens when a rule is not kept.
 */
typedef enum d3dspv_rule {
    /** NaNs, infinities and negative zero are preserved. This needs shaderSignedZeroInfNanPreserve for each width. */
    D3DSPV_RULE_SPECIAL_FLOATS = 0,
    /** 32-bit denormals are flushed. This needs shaderDenormFlushToZeroFloat32. */
    D3DSPV_RULE_FLUSHED_DENORMALS = 1,
    /** Other denormals are preserved. This needs shaderDenormPreserve for each float width. */
    D3DSPV_RULE_PRESERVED_DENORMALS = 2,
    /** `dfma` rounds once. This needs shaderFmaFloat64. */
    D3DSPV_RULE_FUSED_DOUBLES = 3,
    /** Wave operations see the lanes that control flow implies. This needs shaderMaximalReconvergence. */
    D3DSPV_RULE_RECONVERGENCE = 4,
    /** A constant buffer reads as zero past its end. This needs robustBufferAccess2. */
    D3DSPV_RULE_CONSTANT_BUFFER_BOUNDS = 5,
    /** An unbound resource reads as zero. This needs nullDescriptor. */
    D3DSPV_RULE_NULL_DESCRIPTORS = 6,
    /** A typed UAV that is read may have any format. This needs shaderStorageImageReadWithoutFormat. */
    D3DSPV_RULE_TYPED_UAV_FORMATS = 7,
    /** An input may have fewer components than the output that feeds it. This needs maintenance4, or linking. */
    D3DSPV_RULE_NARROW_INPUTS = 8,
    /**
     * A shader within Direct3D's output limits runs on every device. This is not kept if the outputs that the module
     * adds exceed the limits that Vulkan guarantees.
     */
    D3DSPV_RULE_OUTPUT_LIMIT = 9,
    /** Written depth is clamped to the viewport's range. For a range other than [0, 1], set depthClampEnable. */
    D3DSPV_RULE_VIEWPORT_DEPTH_CLAMP = 10,
    /** The shader can read the render target's sample count. This needs D3DSPV_PARAMETER_SAMPLE_COUNT. */
    D3DSPV_RULE_SAMPLE_COUNT = 11,
    /** A layer past the last is drawn to layer 0. This needs D3DSPV_PARAMETER_LAYER_COUNT. */
    D3DSPV_RULE_LAYER_BOUNDS = 12,
    /** A system value can be evaluated at the centroid. For SV_Position this needs D3DSPV_PARAMETER_SAMPLE_COUNT. */
    D3DSPV_RULE_CENTROID_SYSTEM_VALUES = 13,
    /** At sample rate, input coverage is that of the whole pixel. Vulkan cannot provide this. */
    D3DSPV_RULE_PIXEL_COVERAGE = 14,
    /** The level of detail of an input is defined in divergent code. This is not kept if the descriptor is indexed. */
    D3DSPV_RULE_DIVERGENT_LEVEL_OF_DETAIL = 15,
    /**
     * A gather with comparison reads the channel that it names. Vulkan always compares the first channel, which is the
     * only one that a depth format has.
     */
    D3DSPV_RULE_COMPARED_CHANNEL = 16,
    /** The cycle counter advances. The module reads it as 0. */
    D3DSPV_RULE_CYCLE_COUNTER = 17,
    D3DSPV_FORCE_32_BIT(D3DSPV_RULE)
} d3dspv_rule;

/** Returns a rule's name, such as "special_floats", or NULL past the last. The rules count up from 0. */
D3DSPV_API const char* d3dspv_rule_name(d3dspv_rule rule);

/**
 * Returns the rules that apply to a SPIR-V module's code and that it does not keep, in ascending order. A rule that the
 * caller has waived with a workaround is not listed.
 */
D3DSPV_API const d3dspv_rule* d3dspv_module_get_unkept_rules(const d3dspv_module* module, uint32_t* count);

#ifdef __cplusplus
}
#endif

#endif
