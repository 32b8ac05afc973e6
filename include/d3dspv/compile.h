/** @file
 * Parsing a shader, and compiling it to a module.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef D3DSPV_COMPILE_H
#define D3DSPV_COMPILE_H

#include "core.h"
#include "target.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum d3dspv_output_type {
    /** SPIR-V words, in the machine's byte order. */
    D3DSPV_OUTPUT_SPIRV = 0,
    /** The intermediate form as text, for debugging. */
    D3DSPV_OUTPUT_VSIR = 1,
    /** The control-flow graph for Graphviz, with loops and merges marked. */
    D3DSPV_OUTPUT_CFG_DOT = 2,
    /**
     * Assembly as FXC lists it, for any shader of models 1 to 5; for DXIL, a listing that is only for reading.
     * This and the next two come from d3dspv_translate() alone, since a parsed shader does not keep its bytecode.
     */
    D3DSPV_OUTPUT_D3D_ASM = 3,
    /** A container of shader model 4 or 5 with its checksum: assembled from text, or a copy of the input. */
    D3DSPV_OUTPUT_DXBC_TPF = 4,
    /** Likewise, the bytecode of shader models 1 to 3. */
    D3DSPV_OUTPUT_D3DBC = 5,
    D3DSPV_FORCE_32_BIT(D3DSPV_OUTPUT)
} d3dspv_output_type;

typedef enum d3dspv_compile_flag {
    /** Turn every switch into a ladder of ifs, and not only those that OpSwitch cannot express. */
    D3DSPV_COMPILE_LOWER_SWITCH = 0x1,
    /** Check the intermediate form after every pass. Slow; for finding faults in the library. */
    D3DSPV_COMPILE_VALIDATE_PASSES = 0x2,
    /** Colour D3DSPV_OUTPUT_D3D_ASM with a terminal's escape sequences. */
    D3DSPV_COMPILE_COLOUR = 0x4,
    /** In shader models 1 to 3, let zero times an infinity be a NaN, which is faster. Direct3D 9 makes it zero. */
    D3DSPV_COMPILE_IEEE_MULTIPLY = 0x8,
    /** In shader models 1 to 3, the layer writes each d3dspv_definition to the buffer, so indexed reads are faster. */
    D3DSPV_COMPILE_DEFINITIONS_IN_BUFFER = 0x10,
    /** With automatic bindings, raw and structured UAVs are texel buffers. Their counters stay storage buffers. */
    D3DSPV_COMPILE_TEXEL_BUFFER_UAVS = 0x20,
    /**
     * A vertex, domain or geometry shader writes each output where d3dspv_link_info's `following` reads it, and zero
     * for what it lacks. That stage then takes no `previous`.
     */
    D3DSPV_COMPILE_MOVE_OUTPUTS = 0x40,
    D3DSPV_FORCE_32_BIT(D3DSPV_COMPILE_FLAG)
} d3dspv_compile_flag;

/**
 * Games rely on things that Direct3D does not promise. Such a rule is on by default where it is nearly free. A rule
 * that Direct3D does promise is on by default wherever the target can keep it; see d3dspv_rule.
 */
typedef enum d3dspv_workaround {
    /** Do not make a local or groupshared array give 0 and drop writes past its end. */
    D3DSPV_WORKAROUND_NO_ARRAY_GUARDS = 0x1,
    /** Do not make local arrays start as zero. */
    D3DSPV_WORKAROUND_NO_ZEROED_ARRAYS = 0x2,
    /** Make groupshared memory start as zero. */
    D3DSPV_WORKAROUND_ZERO_GROUP_SHARED = 0x4,
    /** Put a barrier for the wave after each write to groupshared memory, for code that assumes lock step. */
    D3DSPV_WORKAROUND_WAVE_BARRIERS = 0x8,
    /** Do not mark a descriptor index as non-uniform when it plainly comes from an input. */
    D3DSPV_WORKAROUND_NO_GUESSED_NON_UNIFORM = 0x10,
    /** Mark every descriptor index as non-uniform, unless it plainly is uniform. */
    D3DSPV_WORKAROUND_ALL_NON_UNIFORM = 0x20,
    /** The driver has Direct3D's sines, cosines, array layers and comparisons of denormals: add no code for them. */
    D3DSPV_WORKAROUND_TRUST_DRIVER_FLOATS = 0x40,
    /** The driver keeps derivatives of inputs right in divergent code: do not move them out of it. */
    D3DSPV_WORKAROUND_TRUST_DRIVER_DERIVATIVES = 0x80,
    /** An SRV that is declared as multisampled with one sample is bound to an image that is not multisampled. */
    D3DSPV_WORKAROUND_PLAIN_SINGLE_SAMPLES = 0x100,
    /** The driver has Direct3D's results for `frc`, and for conversions to integers and to and from halves. */
    D3DSPV_WORKAROUND_TRUST_DRIVER_ROUNDING = 0x200,
    D3DSPV_FORCE_32_BIT(D3DSPV_WORKAROUND)
} d3dspv_workaround;

/** Which SSA values are moved to variables. */
typedef enum d3dspv_materialise {
    /** Only those that structured control flow cannot carry. Drivers optimise this best. */
    D3DSPV_MATERIALISE_MINIMAL = 0,
    /** Every phi, and every value that is used outside its block, for drivers that mishandle them. */
    D3DSPV_MATERIALISE_ALL = 1,
    D3DSPV_FORCE_32_BIT(D3DSPV_MATERIALISE)
} d3dspv_materialise;

/** What becomes of 32-bit denormals, as far as the target has the features for it. */
typedef enum d3dspv_denormals {
    /** What the shader asks for. */
    D3DSPV_DENORMALS_DEFAULT = 0,
    D3DSPV_DENORMALS_ANY = 1,
    D3DSPV_DENORMALS_FLUSH = 2,
    D3DSPV_DENORMALS_PRESERVE = 3,
    D3DSPV_FORCE_32_BIT(D3DSPV_DENORMALS)
} d3dspv_denormals;

typedef struct d3dspv_compile_info {
    /** D3DSPV_STRUCTURE_TYPE_COMPILE_INFO. */
    d3dspv_structure_type type;
    const void* next;
    d3dspv_output_type output_type;
    d3dspv_environment environment;
    /**
     * The features that the device has. A shader that needs any other is refused, and
     * d3dspv_module_get_unkept_rules() names the rules of Direct3D that a missing feature costs. For a device with no
     * optional feature, give any pointer and a count of 0.
     *
     * With NULL, a module may use every feature that it cannot be expressed without, and relies on robustness2. From
     * Vulkan 1.2 it also preserves NaNs, infinities and negative zero, and from 1.3 it demotes. It may use a quad
     * operation in place of a wave read, since Direct3D has one capability for both.
     */
    const d3dspv_feature* features;
    uint32_t feature_count;
    /** A combination of d3dspv_compile_flag. */
    uint32_t flags;
    d3dspv_materialise materialise;
    /** A combination of d3dspv_workaround. */
    uint32_t workarounds;
    /** For VSIR and Graphviz output: the last pass to run, from d3dspv_pass_name(). NULL runs them all. */
    const char* stop_after;
    /** Of a library, by its plain or mangled name. It may be NULL if there is only one. */
    const char* entry_point;
    /** The name of the entry point in the SPIR-V, of up to 1,024 bytes. By default "main". */
    const char* module_entry_point;
    d3dspv_denormals denormals;
} d3dspv_compile_info;

/** For profilers; chained to d3dspv_compile_info. It changes no output, so replays and cache keys leave it out. */
typedef struct d3dspv_trace_info {
    d3dspv_structure_type type;
    const void* next;
    /**
     * Called on the calling thread as each phase ends: "checksum" if d3dspv_translate() opens a container just to
     * compile it, then each of d3dspv_pass_name(), then "write". The name is static text.
     */
    void (*phase_ended)(void* user_data, const char* phase);
    void* user_data;
} d3dspv_trace_info;

/** A parsed shader. */
typedef struct d3dspv_shader d3dspv_shader;
/** The result of a compilation. It does not refer to its shader. */
typedef struct d3dspv_module d3dspv_module;

/** Returns the name of a pass, in the order in which they run, or NULL past the last. The first is "read". */
D3DSPV_API const char* d3dspv_pass_name(uint32_t index);

/** Parses and compiles. `info` may be NULL for the defaults. */
D3DSPV_API d3dspv_result d3dspv_translate(const d3dspv_source_info* source, const d3dspv_compile_info* info,
                                          d3dspv_module** module, char** messages);

/** Parses and checks a shader. */
D3DSPV_API d3dspv_result d3dspv_shader_parse(const d3dspv_source_info* source, d3dspv_shader** shader, char** messages);

/** Compiles one variant. `info` may be NULL for the defaults. */
D3DSPV_API d3dspv_result d3dspv_shader_compile(const d3dspv_shader* shader, const d3dspv_compile_info* info,
                                               d3dspv_module** module, char** messages);

/**
 * Compiles a shader's last variant, which saves a copy of its code, and frees the shader whatever the result.
 * The shader must be from d3dspv_shader_parse(), and no other thread may be using it.
 */
D3DSPV_API d3dspv_result d3dspv_shader_compile_and_free(d3dspv_shader* shader, const d3dspv_compile_info* info,
                                                        d3dspv_module** module, char** messages);

D3DSPV_API void d3dspv_shader_free(d3dspv_shader* shader);

/** Returns the output and its size in bytes. SPIR-V is aligned for words; text has a zero byte after `size`. */
D3DSPV_API const void* d3dspv_module_get_code(const d3dspv_module* module, size_t* size);

/** Returns the features that the device must have enabled for a SPIR-V module, in ascending order. */
D3DSPV_API const d3dspv_feature* d3dspv_module_get_features(const d3dspv_module* module, uint32_t* count);

/**
 * Returns one of the device extensions that a SPIR-V module needs in its environment, such as "VK_EXT_robustness2",
 * or NULL past the last. Those that they in turn depend on are not listed.
 */
D3DSPV_API const char* d3dspv_module_get_extension(const d3dspv_module* module, uint32_t index);

D3DSPV_API void d3dspv_module_free(d3dspv_module* module);

#ifdef __cplusplus
}
#endif

#endif
