/** @file
 * Parameters: pipeline state that Direct3D keeps outside the shader, but that the SPIR-V needs to know.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef D3DSPV_PARAMETERS_H
#define D3DSPV_PARAMETERS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Identifies a parameter. Each is one unsigned 32-bit word, unless its comment says otherwise. */
typedef enum d3dspv_parameter_name {
    /** The sample count of the render targets. The default is 1, with a warning if the shader reads it. */
    D3DSPV_PARAMETER_SAMPLE_COUNT = 0,
    /**
     * The layer count of the render targets. If it is given, a primitive whose layer is out of range is drawn to layer
     * 0. If a stage writes the layer, give this to the pixel shader too, so that it reads the value that was written.
     */
    D3DSPV_PARAMETER_LAYER_COUNT = 1,
    /** If this is not 0, a pixel shader's first two outputs are the two sources for target 0. It must be a constant. */
    D3DSPV_PARAMETER_DUAL_SOURCE_BLENDING = 2,
    /** The position is decorated Invariant unless this is the constant 0, so equal code gives equal positions. */
    D3DSPV_PARAMETER_INVARIANT_POSITION = 3,
    /**
     * For view instancing through multiview, where a view's index is its layer. Bits 2n and 2n + 1 are the SV_ViewID of
     * view n. By default, SV_ViewID is the index itself.
     */
    D3DSPV_PARAMETER_VIEW_IDS = 4,
    /**
     * Byte n is added to the viewport index of the view whose SV_ViewID is n. Give it only to the last stage before the
     * rasterizer.
     */
    D3DSPV_PARAMETER_VIEW_VIEWPORTS = 5,
    /**
     * The `location_offset` of the hull module before a domain shader. It takes the place of that shader's signatures
     * where the registers of the two match. It must be a constant below 32.
     */
    D3DSPV_PARAMETER_LOCATION_OFFSET = 6,
    /**
     * The swizzle of render target 0. Add the target's number, up to 7, for the others. Bits 2i and 2i + 1 select which
     * of the shader's components goes to component i of the target. The default is 0xe4, the identity.
     */
    D3DSPV_PARAMETER_TARGET_SWIZZLE_0 = 8,
    /**
     * This and the next are for D3DSPV_WORKAROUND_CLAMP_DESCRIPTOR_INDICES. They are the highest index that a shader
     * may use in an unbounded binding of resources, and in one of samplers.
     */
    D3DSPV_PARAMETER_LAST_DESCRIPTOR = 16,
    D3DSPV_PARAMETER_LAST_SAMPLER = 17,
    /** A hull shader's tessellation factors are limited to this whole number. */
    D3DSPV_PARAMETER_MAX_TESSELLATION_FACTOR = 18,
    /** WaveGetLaneCount returns the first of these, or at most the second. Neither changes the size of the waves. */
    D3DSPV_PARAMETER_REPORTED_WAVE_SIZE = 19,
    D3DSPV_PARAMETER_MAX_REPORTED_WAVE_SIZE = 20,
    /*
     * The rest are Direct3D 8 and 9 state, for shader models 1 to 3. The alpha test, fog, clip planes and points also
     * apply to later models; see doc/d3d9.md. In a mask, bit n stands for plane or register n.
     */
    /** A D3DCMPFUNC that compares a pixel's alpha with the reference. The default is D3DCMP_ALWAYS. */
    D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION = 32,
    /** The reference of the alpha test, as a float in which 1 stands for Direct3D's 255. */
    D3DSPV_PARAMETER_ALPHA_TEST_REFERENCE = 33,
    /** A d3dspv_fog_source, for the vertex shader. */
    D3DSPV_PARAMETER_FOG_SOURCE = 34,
    /** A d3dspv_fog_mode, for a pixel shader of any model but 3. */
    D3DSPV_PARAMETER_FOG_MODE = 35,
    /** The fog colour, as four floats. The last is ignored. */
    D3DSPV_PARAMETER_FOG_COLOUR = 36,
    /** The end and the scale in the formulas of d3dspv_fog_mode. Both are floats. */
    D3DSPV_PARAMETER_FOG_END = 37,
    D3DSPV_PARAMETER_FOG_SCALE = 38,
    /** The point size, as a float, for a vertex shader that does not write one. The default is 1. */
    D3DSPV_PARAMETER_POINT_SIZE = 39,
    /** The limits to which the point size is clamped. Both are floats. By default the size has no limit. */
    D3DSPV_PARAMETER_POINT_SIZE_MIN = 40,
    D3DSPV_PARAMETER_POINT_SIZE_MAX = 41,
    /** If this is not 0, a pixel shader's texture coordinates are replaced by the position within the point. */
    D3DSPV_PARAMETER_POINT_SPRITE = 42,
    /** If this is not 0, colours are not interpolated. Unless it is a constant, give it to the vertex shader too. */
    D3DSPV_PARAMETER_FLAT_SHADING = 43,
    /** The mask of the clip planes that are enabled. */
    D3DSPV_PARAMETER_CLIP_PLANE_MASK = 44,
    /** The mask of the Boolean constants b0 to b31. If it is given, they are not read from a buffer. */
    D3DSPV_PARAMETER_BOOL_CONSTANTS = 45,
    /**
     * The types of a pixel shader's textures. Bits 2n and 2n + 1 hold the d3dspv_sampler_dimension of sampler n. From
     * ps_2_0 on, any value but the default overrides the shader's declaration.
     */
    D3DSPV_PARAMETER_SAMPLER_DIMENSIONS = 46,
    /** For ps_1_0 to ps_1_3, the mask of the texture stages whose coordinates are divided by their w. */
    D3DSPV_PARAMETER_PROJECTED_SAMPLERS = 47,
    /** The mask of the samplers that compare the third coordinate with a 2D depth texture. */
    D3DSPV_PARAMETER_SHADOW_SAMPLERS = 48,
    /** The mask of the samplers that have no texture. Sampling one gives (0, 0, 0, 1). */
    D3DSPV_PARAMETER_UNBOUND_SAMPLERS = 49,
    /**
     * The precision of render target 0 in bits, to which the alpha test rounds both the alpha and the reference. The
     * default is 8. Give 0 for a float target: with 0, or with more than 16, the test compares floats.
     */
    D3DSPV_PARAMETER_ALPHA_TEST_PRECISION = 50,
    /**
     * The mask of the 2D samplers that use Fetch4. A lookup then returns the first channel of four texels: the one to
     * the right of the nearest, the one below it, the one diagonally below, and the nearest itself.
     */
    D3DSPV_PARAMETER_FETCH4_SAMPLERS = 51,
    /** Bits 2n and 2n + 1 hold the d3dspv_depth_units in which a shader gives its reference for shadow sampler n. */
    D3DSPV_PARAMETER_SHADOW_REFERENCE_UNITS = 52,
    /**
     * The number of float constants that a relative address can reach, up to 8,192. It must be a constant. The default
     * is 256, or 4,096 in the software profiles. Past 4,096, their buffer is a storage buffer.
     */
    D3DSPV_PARAMETER_FLOAT_CONSTANT_COUNT = 53,
    /** Clip plane 0, as four floats in clip space. Add the plane's number, up to 7, for the others. */
    D3DSPV_PARAMETER_CLIP_PLANE_0 = 56,
    /**
     * The bump matrix of texture stage 0, as four floats: D3DTSS_BUMPENVMAT00, 01, 10 and 11. Add the stage's number,
     * up to 7, for the others.
     */
    D3DSPV_PARAMETER_BUMP_MATRIX_0 = 64,
    /** The bump luminance scale and offset of texture stage 0, as floats. Add the stage's number, up to 7. */
    D3DSPV_PARAMETER_BUMP_LUMINANCE_SCALE_0 = 72,
    D3DSPV_PARAMETER_BUMP_LUMINANCE_OFFSET_0 = 80,
    D3DSPV_FORCE_32_BIT(D3DSPV_PARAMETER)
} d3dspv_parameter_name;

/** Selects what a vertex shader writes to its FOG output. */
typedef enum d3dspv_fog_source {
    /** The value that the shader's code writes there, or 1 if it writes none. */
    D3DSPV_FOG_SOURCE_SHADER = 0,
    /** The value that the shader's code writes there, or the alpha of COLOR1 if it writes none. */
    D3DSPV_FOG_SOURCE_SHADER_OR_SPECULAR = 1,
    /** The z of the position. */
    D3DSPV_FOG_SOURCE_Z = 2,
    /** The w of the position. */
    D3DSPV_FOG_SOURCE_W = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_FOG_SOURCE)
} d3dspv_fog_source;

/**
 * Selects the formula for the fog factor, which is how much of its own colour a pixel keeps. In the formulas, d is the
 * pixel's FOG input. The first four values are those of D3DFOGMODE.
 */
typedef enum d3dspv_fog_mode {
    D3DSPV_FOG_NONE = 0,
    /** 2 to the power of -(d * scale). The scale is the density times log2(e). */
    D3DSPV_FOG_EXP = 1,
    /** 2 to the power of -(d * scale)^2. The scale is the density times the square root of log2(e). */
    D3DSPV_FOG_EXP2 = 2,
    /** (end - d) * scale. The scale is 1 / (end - start). */
    D3DSPV_FOG_LINEAR = 3,
    /** The factor is d itself, as in vertex fog. */
    D3DSPV_FOG_VERTEX = 4,
    D3DSPV_FORCE_32_BIT(D3DSPV_FOG)
} d3dspv_fog_mode;

typedef enum d3dspv_sampler_dimension {
    /** A cube texture for the texm3x3 instructions, and otherwise a 2D texture. */
    D3DSPV_SAMPLER_DEFAULT = 0,
    D3DSPV_SAMPLER_2D = 1,
    D3DSPV_SAMPLER_CUBE = 2,
    D3DSPV_SAMPLER_VOLUME = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_SAMPLER)
} d3dspv_sampler_dimension;

/** Direct3D 8 games give a shadow map's reference as an integer of its depth format. */
typedef enum d3dspv_depth_units {
    /** The reference runs from 0 to 1. */
    D3DSPV_DEPTH_NORMALISED = 0,
    D3DSPV_DEPTH_16_BIT = 1,
    D3DSPV_DEPTH_24_BIT = 2,
    D3DSPV_FORCE_32_BIT(D3DSPV_DEPTH)
} d3dspv_depth_units;

/** Selects where the module gets a parameter's value. */
typedef enum d3dspv_parameter_source {
    /** The value is `value`, and is compiled into the module. */
    D3DSPV_PARAMETER_CONSTANT = 0,
    /**
     * The value is a specialisation constant for each component, with consecutive ids from `constant_id`. `value` holds
     * the defaults.
     */
    D3DSPV_PARAMETER_SPECIALISATION_CONSTANT = 1,
    /** The value is at `offset` in the uniform buffer at `set` and `binding`. */
    D3DSPV_PARAMETER_BUFFER = 2,
    /** The value is at `offset` in the push constants. */
    D3DSPV_PARAMETER_PUSH_CONSTANT = 3,
    /**
     * The value is the size of the storage buffer at `set` and `binding`, in units of `offset` bytes. Only
     * D3DSPV_PARAMETER_LAST_DESCRIPTOR and D3DSPV_PARAMETER_LAST_SAMPLER can have this source.
     */
    D3DSPV_PARAMETER_BUFFER_LENGTH = 4,
    D3DSPV_FORCE_32_BIT(D3DSPV_PARAMETER_SOURCE)
} d3dspv_parameter_source;

typedef struct d3dspv_parameter {
    d3dspv_parameter_name name;
    d3dspv_parameter_source source;
    /** The bits of each component. */
    uint32_t value[4];
    uint32_t constant_id;
    /** The offset is in bytes, and a multiple of 4. */
    uint32_t set, binding, offset;
} d3dspv_parameter;

/** Chain this to d3dspv_compile_info to give parameters. */
typedef struct d3dspv_parameter_info {
    /** D3DSPV_STRUCTURE_TYPE_PARAMETER_INFO. */
    d3dspv_structure_type type;
    const void* next;
    const d3dspv_parameter* parameters;
    uint32_t parameter_count;
} d3dspv_parameter_info;

#ifdef __cplusplus
}
#endif

#endif
