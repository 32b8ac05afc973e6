// What a shader declares: its stage, resources, arrays, inputs and outputs.
#pragma once

#include "vsir/binding.h"
#include "vsir/system_values.h"

#include <vector>

namespace d3dspv::vsir {

enum class ValueId : uint32_t { none = 0 };
enum class ArrayId : uint32_t {};
enum class VaryingId : uint32_t {};
enum class TempId : uint32_t { none = 0xffffffff };

/// Where an array is stored. All kinds after the first three pass data between shaders.
enum class Storage : uint8_t {
    local,
    constant,
    shared,
    task_payload,
    payload,
    incoming_payload,
    callable_data,
    incoming_callable_data,
    hit_attributes,
    hit_object_attributes,
};

/// Whether the stage may only read arrays of this storage.
constexpr bool is_constant(Storage storage, Stage stage) {
    return storage == Storage::constant || (storage == Storage::task_payload && stage == Stage::mesh) ||
           (storage == Storage::hit_attributes && stage != Stage::intersection);
}

/// An indexable temp, a table of constants or groupshared memory. Readers flatten every aggregate to one.
struct Array {
    Storage storage = Storage::local;
    Type element;
    uint32_t length = 0;
    /// The constants that the first elements start as. If there are any, the other elements start as zero.
    std::vector<ValueId> initial;
    bool starts_as_zero = false;
    /// The number of further elements that the variable has. Only an access that is marked `in_range` can reach them.
    uint32_t padding = 0;
};

/// A TEMP is a function variable that holds one value where SSA form cannot.
struct Temp {
    Type type;
    /// Within the innermost loop around all its accesses, no read depends on a write of an earlier iteration.
    bool is_per_iteration = false;
};

/// An input or output that is not a system value. It occupies some components of one register.
struct Varying {
    Direction direction = Direction::input;
    Interpolation interpolation = Interpolation::none;
    Type type;
    uint32_t location = 0;
    uint32_t first_component = 0;
    /// Whether it is per patch, or per primitive of a mesh shader.
    bool is_patch = false;
    /// Whether a pixel shader reads it at each vertex of the primitive.
    bool is_per_vertex = false;
    /// Whether it holds the barycentric coordinates, which have no location.
    bool is_barycentric = false;
    uint32_t stream = 0;

    // The pass "link" sets these.
    bool is_dropped = false;
    bool is_second_source = false;
    CapturePlace capture;

    /// A position in Module::varying_names plus one, or 0 if it has no name.
    uint32_t name = 0;
};

} // namespace d3dspv::vsir
