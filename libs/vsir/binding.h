// Where Vulkan holds a resource. The pass "bind" adds these to a module, and leaves its resources as they are.
#pragma once

#include "vsir/resource.h"

namespace d3dspv::vsir {

/// Binding n is the view of resource n. Further bindings follow those.
enum class BindingId : uint32_t { none = 0xffffffff };

/// What a binding holds.
enum class Role : uint8_t {
    /// The resource itself.
    view,
    /// The counter of a UAV.
    counter,
    /// A table that says where each view lies within a wider descriptor.
    offsets,
    /// A table of buffer addresses.
    addresses,
    /// Root arguments or parameters.
    state,
    /// The buffer to which an instrumented shader reports.
    faults,
    /// The shader record of a hit object.
    hit_record,
};

/// How the code reaches what a binding holds.
enum class BindingKind : uint8_t {
    /// No instruction names the binding, because the resource is unused or is reached in another way.
    none,
    /// The usual type of descriptor for the kind of resource.
    descriptor,
    /// A raw or structured buffer is bound as a texel buffer of 32-bit words.
    texel_buffer,
    /// A constant buffer is bound as a storage buffer.
    storage_buffer,
    /// A texture and its sampler are bound as one descriptor.
    combined_sampler,
    /// There is no descriptor. The first operand of an access is the buffer's device address, as two words.
    address,
    /// These two have no descriptor either, and load_word reads them.
    push_constants,
    shader_record,
};

/// How the SPIR-V variable of a binding is declared. The pass "finalise" decides this from what the code does.
struct BindingDeclaration {
    bool is_read = false;
    bool is_written = false;
    bool is_coherent = false;
    bool is_volatile = false;
    bool is_aliased = false;
    /// Whether a storage image names the one-channel format of its texel type, instead of no format.
    bool has_format = false;
    /// The length of a uniform buffer, in rows of 16 bytes.
    uint32_t rows = 0;

    bool operator==(const BindingDeclaration&) const = default;
};

struct Binding {
    Role role = Role::view;
    BindingKind kind = BindingKind::none;
    /// The resource that a view or a counter belongs to.
    ResourceId resource = ResourceId::none;
    /// Whether the binding serves a shader model 6.6 heap.
    bool is_heap = false;
    /// The number of descriptors, or Resource::unbounded.
    uint32_t count = 1;
    uint32_t set = 0;
    uint32_t binding = 0;
    /// If the descriptors are wider than the views, this is the table of offsets, and its entry for descriptor 0.
    BindingId offsets = BindingId::none;
    uint32_t first_offset = 0;
    /// The number of entries from one descriptor's to the next's.
    uint32_t offset_stride = 1;
    /// Whether the table measures a raw or structured view in words instead of bytes.
    bool has_word_offsets = false;
    BindingDeclaration declaration;

    bool operator==(const Binding&) const = default;

    bool is_array() const { return count != 1; }
    bool has_offsets() const { return offsets != BindingId::none; }
    bool is_address() const { return kind == BindingKind::address; }
    bool holds_words() const { return kind == BindingKind::push_constants || kind == BindingKind::shader_record; }
    bool has_descriptors() const { return kind != BindingKind::none && !is_address() && !holds_words(); }
    /// Whether the application chooses what is bound. The library's caller provides the other bindings, and promises
    /// that they exist and are large enough.
    bool is_for_register() const { return role == Role::view || role == Role::counter; }
};

} // namespace d3dspv::vsir
