// FXC's names for enumerated values. The printer and the parser both read these tables.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace d3dspv::d3dasm {

struct Name {
    uint32_t value;
    std::string_view text;
};

struct Names {
    /// What the names are of, such as "sampler mode", for messages.
    std::string_view what;
    std::span<const Name> all;

    /// Returns null if the value has no name.
    const Name* find(uint32_t value) const;
    /// Fails if the value has no name.
    std::string_view operator[](uint32_t value) const;
};

namespace names {

extern const Names program_types, shader_models;
extern const Names dimensions, return_types, precisions;

// Suffixes of a mnemonic, without their underscore.
extern const Names saturate, tests, resinfo_results, sampleinfo_results;
extern const Names sync_global, sync_group, sync_shared, sync_threads;
extern const Names globally_coherent, rasterizer_ordered, ordered_counter, dynamic_interface;

// Arguments of declarations.
extern const Names global_flags, buffer_accesses, sampler_modes, interpolations, system_values;
extern const Names primitives, topologies, domains, partitionings, tessellator_outputs;

/// The mnemonics of the messages that the debug layer prints.
extern const Names messages;

// Columns of a signature table.
extern const Names system_names, system_registers, formats;
/// A value of `formats` holds a component type in its low bits, and a minimum precision from this bit up.
inline constexpr unsigned format_precision_shift = 16;

} // namespace names
} // namespace d3dspv::d3dasm
