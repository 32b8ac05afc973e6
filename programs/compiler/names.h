// The names of the API's enumerants in options and JSON. A list is indexed by value, or by bit for flags.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace d3dspv::compiler::names {

using List = std::span<const char* const>;

inline std::optional<uint32_t> find(List list, std::string_view name) {
    for (uint32_t i = 0; i < list.size(); ++i) {
        if (name == list[i])
            return i;
    }
    return std::nullopt;
}

inline constexpr std::array stages{
    "vertex",         "hull",         "domain",  "geometry",    "pixel", "compute",  "amplification", "mesh",
    "ray_generation", "intersection", "any_hit", "closest_hit", "miss",  "callable", "node",          "library"};
inline constexpr std::array domains{"none", "isolines", "triangles", "quads"};
inline constexpr std::array partitionings{"none", "integer", "pow2", "fractional_odd", "fractional_even"};
inline constexpr std::array tessellator_outputs{"none", "points", "lines", "triangles_cw", "triangles_ccw"};
inline constexpr std::array primitives{
    "none", "points", "lines", "triangles", "lines_adjacency", "triangles_adjacency", "patches"};
inline constexpr std::array denormals{"default", "any", "flush", "preserve"};
inline constexpr std::array traits{"writes_coverage", "writes_depth",         "writes_stencil",  "writes_layer",
                                   "writes_viewport", "writes_shading_rate",  "runs_per_sample", "tests_early",
                                   "discards",        "reads_inner_coverage", "reads_view_id",   "assumes_32_lanes"};

inline constexpr std::array register_classes{"srv", "uav", "cbv", "sampler"};
inline constexpr std::array resource_kinds{
    "constant_buffer",     "sampler",          "raw_buffer",   "structured_buffer",  "typed_buffer",
    "texture_1d",          "texture_1d_array", "texture_2d",   "texture_2d_array",   "texture_2d_ms",
    "texture_2d_ms_array", "texture_3d",       "texture_cube", "texture_cube_array", "acceleration_structure"};
inline constexpr std::array component_types{"none",  "uint32",  "int32",  "float32", "uint16",
                                            "int16", "float16", "uint64", "int64",   "float64"};
inline constexpr std::array resource_flags{"used",
                                           "read",
                                           "written",
                                           "atomics",
                                           "counter",
                                           "sparse_status",
                                           "compared",
                                           "globally_coherent",
                                           "rasteriser_ordered",
                                           "heap",
                                           "sampler_feedback"};
inline constexpr std::array register_sets{"bool", "int", "float", "sampler"};
inline constexpr std::array usages{"POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL", "PSIZE", "TEXCOORD", "TANGENT",
                                   "BINORMAL", "TESSFACTOR",  "POSITIONT",    "COLOR",  "FOG",   "DEPTH",    "SAMPLE"};

inline constexpr std::array views{"texture", "typed_buffer", "untyped_buffer", "acceleration_structure", "counter"};
inline constexpr std::array mapping_kinds{"descriptors", "root_constants", "root_address", "address_table"};
inline constexpr std::array mapping_flags{"heap",           "table_offset",   "root_buffer",    "texel_buffer",
                                          "storage_buffer", "offset_buffer",  "clamp_rows",     "clamp_reference",
                                          "shader_record",  "counter_offset", "indirect_table", "word_offsets"};
inline constexpr std::array mapping_fields{"table_shift", "entry_stride", "entry_offset"};

inline constexpr std::array root_signature_flags{"allow_input_layout",
                                                 "deny_vertex",
                                                 "deny_hull",
                                                 "deny_domain",
                                                 "deny_geometry",
                                                 "deny_pixel",
                                                 "allow_stream_output",
                                                 "local",
                                                 "deny_amplification",
                                                 "deny_mesh",
                                                 "resource_heap_indexed",
                                                 "sampler_heap_indexed"};
inline constexpr std::array visibilities{"all",      "vertex", "hull",          "domain",
                                         "geometry", "pixel",  "amplification", "mesh"};
inline constexpr std::array root_parameter_types{"table", "constants", "cbv", "srv", "uav"};
inline constexpr std::array route_sources{"heap",        "table",         "root_descriptor",
                                          "root_buffer", "offset_buffer", "counter_addresses"};

inline constexpr std::array subobject_kinds{"state_config",
                                            "global_root_signature",
                                            "local_root_signature",
                                            "",
                                            "",
                                            "",
                                            "",
                                            "",
                                            "association",
                                            "shader_config",
                                            "pipeline_config",
                                            "hit_group",
                                            "pipeline_config_1"};

inline constexpr std::array layout_flags{"bound-tables",  "mutable-heap",         "root-addresses",
                                         "root-buffer",   "counter-addresses",    "offset-buffer",
                                         "texel-buffers", "constants-as-storage", "acceleration-structures"};
inline constexpr std::array workarounds{
    "no-array-guards",       "no-zeroed-arrays",         "zero-group-shared",
    "wave-barriers",         "no-guessed-non-uniform",   "all-non-uniform",
    "trust-driver-floats",   "trust-driver-derivatives", "plain-single-samples",
    "trust-driver-rounding", "clamp-descriptor-indices", "precise",
    "uav-barriers",          "consistent-uav-barriers",  "finite-rsqrt",
    "no-small-cube-levels",  "no-shading-rate",          "zero-inactive-quad-lanes"};
inline constexpr std::array checks{"nan", "descriptor-index"};

inline constexpr std::array booleans{"false", "true"};
/// D3DCMPFUNC starts at 1.
inline constexpr std::array comparisons{"",        "never",     "less",          "equal", "less-equal",
                                        "greater", "not-equal", "greater-equal", "always"};
inline constexpr std::array fog_sources{"shader", "shader-or-specular", "z", "w"};
inline constexpr std::array fog_modes{"none", "exp", "exp2", "linear", "vertex"};

} // namespace d3dspv::compiler::names
