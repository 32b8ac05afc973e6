// The caller's choice of where each register goes. api/convert_options.cpp makes this from a d3dspv_binding_info, whose
// comments describe each choice. Unlike the C structures, these can gain fields.
#pragma once

#include "vsir/declarations.h"

#include <optional>

namespace d3dspv::passes {

enum class MappingKind : uint8_t { descriptors, root_constants, root_address, address_table };

/// Where a mapping's root arguments are stored.
enum class RootData : uint8_t { push_constants, uniform_buffer, shader_record };

/// The kind of view in a t or u register. Each needs its own type of Vulkan descriptor.
enum class View : uint8_t { texture, typed_buffer, untyped_buffer, acceleration_structure, counter };

/// A storage buffer that says where each view lies within a wider descriptor.
struct OffsetTable {
    uint32_t set = 0;
    uint32_t binding = 0;
    /// The entry for element 0 of the mapping's binding.
    uint32_t first_entry = 0;
    /// Whether it measures raw and structured views in words instead of bytes.
    bool counts_words = false;
};

struct Mapping {
    // These select the registers.
    vsir::RegisterClass register_class = vsir::RegisterClass::srv;
    bool is_heap = false;
    uint32_t space = 0;
    uint32_t first_register = 0;
    uint32_t register_count = 1;
    vsir::StageSet stages = vsir::stages::any;
    /// Bit n stands for the View whose value is n.
    uint32_t views = ~(1U << static_cast<uint32_t>(View::counter));

    // These say where the registers go.
    MappingKind kind = MappingKind::descriptors;
    uint32_t set = 0;
    uint32_t binding = 0;
    uint32_t first_descriptor = 0;
    /// The length of the binding, or Resource::unbounded.
    uint32_t descriptor_count = 1;
    /// Whether a word of root data is added to the index of the descriptor.
    bool has_table_offset = false;
    RootData root_data = RootData::push_constants;
    /// These two are in bytes.
    uint32_t root_offset = 0;
    uint32_t root_size = 0;
    std::optional<OffsetTable> offsets;
    /// The position of a counter within its buffer, in words.
    uint32_t counter_word = 0;

    bool untyped_as_texels = false;
    bool constants_as_storage = false;
    bool clamps_rows = false;
    bool clamps_reference = false;
    /// Whether the binding of an address table is a uniform buffer that holds the table's address.
    bool has_indirect_table = false;

    /// The table offset is shifted right by this many bits.
    uint32_t table_shift = 0;
    /// In a table of offsets or addresses, descriptor i has the entry i * entry_stride + entry_offset.
    uint32_t entry_stride = 1;
    uint32_t entry_offset = 0;
};

struct CombinedSampler {
    static constexpr uint32_t no_sampler = 0xffffffff;

    uint32_t texture_space = 0;
    uint32_t texture_register = 0;
    uint32_t sampler_space = 0;
    uint32_t sampler_register = no_sampler;
    vsir::StageSet stages = vsir::stages::any;
    uint32_t set = 0;
    uint32_t binding = 0;
};

struct BindingMap {
    std::vector<Mapping> mappings;
    std::vector<CombinedSampler> combined_samplers;
    /// The set and binding of RootData::uniform_buffer.
    uint32_t root_set = 0;
    uint32_t root_binding = 0;
};

} // namespace d3dspv::passes
