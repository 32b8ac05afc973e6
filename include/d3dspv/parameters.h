/** @file
 * Late state, which Direct3D keeps outside the shader.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef D3DSPV_PARAMETERS_H
#define D3DSPV_PARAMETERS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/** State that Direct3D keeps outside the shader. Each is one unsigned word, unless it says otherwise. */
typedef enum d3dspv_parameter_name {
    /** Of the render targets. By default 1, with a warning if the shader asks for it. */
    D3DSPV_PARAMETER_SAMPLE_COUNT = 0,
    /**
     * Of the render targets. If it is given, a primitive whose layer is too high is drawn to layer 0. Give it to the
     * pixel shader too, if the stage before it writes a layer, so that it reads the layer as it was written.
     */
    D3DSPV_PARAMETER_LAYER_COUNT = 1,
    /** If not 0, a pixel shader's first two outputs are the two sources for target 0. It must be a constant. */
    D3DSPV_PARAMETER_DUAL_SOURCE_BLENDING = 2,
    /** Equal code in two shaders gives equal positions, unless this is the constant 0. */
    D3DSPV_PARAMETER_INVARIANT_POSITION = 3,
    /**
     * Add the target's number, up to 7. Bits 2i and 2i + 1 say which of the shader's components goes to component i
     * of the target. By default 0xe4, which changes nothing.
     */
    D3DSPV_PARAMETER_TARGET_SWIZZLE_0 = 8,
    /* Direct3D 8 and 9, for shader models 1 to 3; see doc/d3d9.md. In a mask, bit n is for plane or register n. */
    /** A D3DCMPFUNC: a pixel is kept if its alpha compares so with the reference. By default D3DCMP_ALWAYS. */
    D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION = 32,
    /** A float, where 1 stands for Direct3D's 255. */
    D3DSPV_PARAMETER_ALPHA_TEST_REFERENCE = 33,
    /** A d3dspv_fog_source, for the vertex shader. */
    D3DSPV_PARAMETER_FOG_SOURCE = 34,
    /** A d3dspv_fog_mode, for a pixel shader of any model but 3. */
    D3DSPV_PARAMETER_FOG_MODE = 35,
    /** Four floats, of which the last is ignored. */
    D3DSPV_PARAMETER_FOG_COLOUR = 36,
    /** This and the next are floats; see d3dspv_fog_mode. */
    D3DSPV_PARAMETER_FOG_END = 37,
    D3DSPV_PARAMETER_FOG_SCALE = 38,
    /** A float, for a vertex shader that writes no size. By default 1. */
    D3DSPV_PARAMETER_POINT_SIZE = 39,
    /** This and the next are floats. By default the size has no limit. */
    D3DSPV_PARAMETER_POINT_SIZE_MIN = 40,
    D3DSPV_PARAMETER_POINT_SIZE_MAX = 41,
    /** If not 0, a pixel shader's texture coordinates are those within the point. */
    D3DSPV_PARAMETER_POINT_SPRITE = 42,
    /** If not 0, colours are not interpolated. Unless it is a constant, give it to the vertex shader too. */
    D3DSPV_PARAMETER_FLAT_SHADING = 43,
    /** The mask of the clip planes that are enabled. */
    D3DSPV_PARAMETER_CLIP_PLANE_MASK = 44,
    /** A mask. If it is given, b0 to b31 come from it and not from a buffer. */
    D3DSPV_PARAMETER_BOOL_CONSTANTS = 45,
    /** For ps_1_x: bits 2n and 2n + 1 are a d3dspv_sampler_dimension. */
    D3DSPV_PARAMETER_SAMPLER_DIMENSIONS = 46,
    /** For ps_1_0 to ps_1_3: the mask of the stages whose coordinates are divided by their w. */
    D3DSPV_PARAMETER_PROJECTED_SAMPLERS = 47,
    /** The mask of the samplers that compare the third coordinate with a 2D depth texture. */
    D3DSPV_PARAMETER_SHADOW_SAMPLERS = 48,
    /** The mask of the samplers that have no texture, and give (0, 0, 0, 1). */
    D3DSPV_PARAMETER_UNBOUND_SAMPLERS = 49,
    /**
     * The bits of precision of render target 0, to which the alpha test rounds both the alpha and the reference. By
     * default 8. For a float target give 0: that, or a value over 16, compares them as floats.
     */
    D3DSPV_PARAMETER_ALPHA_TEST_PRECISION = 50,
    /** Add the plane's number, up to 7. Four floats, in clip space. */
    D3DSPV_PARAMETER_CLIP_PLANE_0 = 56,
    /** Add the stage's number, up to 7. Four floats: D3DTSS_BUMPENVMAT00, 01, 10 and 11. */
    D3DSPV_PARAMETER_BUMP_MATRIX_0 = 64,
    /** Add the stage's number, up to 7, to this and the next. Floats. */
    D3DSPV_PARAMETER_BUMP_LUMINANCE_SCALE_0 = 72,
    D3DSPV_PARAMETER_BUMP_LUMINANCE_OFFSET_0 = 80,
    D3DSPV_FORCE_32_BIT(D3DSPV_PARAMETER)
} d3dspv_parameter_name;

/** What a vertex shader writes to its output FOG. */
typedef enum d3dspv_fog_source {
    /** What its code writes there, or else 1. */
    D3DSPV_FOG_SOURCE_SHADER = 0,
    /** What its code writes there, or else the alpha of COLOR1. */
    D3DSPV_FOG_SOURCE_SHADER_OR_SPECULAR = 1,
    /** Of the position. */
    D3DSPV_FOG_SOURCE_Z = 2,
    D3DSPV_FOG_SOURCE_W = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_FOG_SOURCE)
} d3dspv_fog_source;

/** How much of its own colour a pixel keeps, given its input FOG as d. The first four values are D3DFOGMODE's. */
typedef enum d3dspv_fog_mode {
    D3DSPV_FOG_NONE = 0,
    /** 2 to the power of -(d * scale). The scale is the density times log2(e). */
    D3DSPV_FOG_EXP = 1,
    /** 2 to the power of -(d * scale)^2. The scale is the density times the square root of log2(e). */
    D3DSPV_FOG_EXP2 = 2,
    /** (end - d) * scale. The scale is 1 / (end - start). */
    D3DSPV_FOG_LINEAR = 3,
    /** d itself: vertex fog. */
    D3DSPV_FOG_VERTEX = 4,
    D3DSPV_FORCE_32_BIT(D3DSPV_FOG)
} d3dspv_fog_mode;

typedef enum d3dspv_sampler_dimension {
    /** A cube for the texm3x3 instructions, and otherwise 2D. */
    D3DSPV_SAMPLER_DEFAULT = 0,
    D3DSPV_SAMPLER_2D = 1,
    D3DSPV_SAMPLER_CUBE = 2,
    D3DSPV_SAMPLER_VOLUME = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_SAMPLER)
} d3dspv_sampler_dimension;

typedef enum d3dspv_parameter_source {
    D3DSPV_PARAMETER_CONSTANT = 0,
    /** The components take consecutive ids from `constant_id`, and `value` has their defaults. */
    D3DSPV_PARAMETER_SPECIALISATION_CONSTANT = 1,
    /** At `offset` in the uniform buffer at `set` and `binding`. */
    D3DSPV_PARAMETER_BUFFER = 2,
    /** At `offset` in the push constants. */
    D3DSPV_PARAMETER_PUSH_CONSTANT = 3,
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

/** Chained to d3dspv_compile_info. */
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
