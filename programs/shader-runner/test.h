// A test as its file describes it. doc/shader-runner.md has the format.
#pragma once

#include "shader-runner/translation.h"
#include "shader-runner/values.h"
#include "shader-runner/vulkan/work.h"

#include <filesystem>

namespace d3dspv::runner {

struct HostBuffer {
    std::string name;
    /// The values of each resource in an array. All have the same size.
    std::vector<Values> elements;
    uint32_t channels = 1, stride = 0;
    /// The size of a texture.
    std::optional<Image> shape;
    /// This is set if the format does not follow from the values' format and the number of channels.
    std::optional<VkFormat> texel_format;
    Words counters;

    const ValueFormat& format() const { return *elements[0].format; }
    /// Returns the size of one element, in bytes.
    size_t size() const { return elements[0].bytes.size(); }
};

struct ViewKind {
    std::string_view name;
    d3dspv_register_class register_class;
    enum Form { constants, untyped_buffer, typed_buffer, texture, sampler, scene } form;
    VkImageViewType image_type = VK_IMAGE_VIEW_TYPE_2D;
};

/// A buffer, a sampler or some acceleration structures, as the shaders see them.
struct View {
    const ViewKind* kind;
    /// An index into Test::buffers, if the view is of a buffer.
    size_t buffer = 0;
    Sampler sampler;
    std::vector<Scene> scenes;
    /// Its register, or its index in a heap.
    uint32_t index = 0, space = 0;
    /// The number of resources in its array.
    uint32_t count = 1;
    bool is_in_heap = false, has_counter = false;
    std::optional<uint32_t> mapped_tiles;

    bool is_sampler() const { return kind->form == ViewKind::sampler; }
};

/// The value of one root parameter.
struct RootArgument {
    enum Kind { table, constants, descriptor } kind;
    View view;
    /// Where a table starts in its heap. For the global root signature, RootLayout chooses it.
    uint32_t table_start = 0;
};

struct Result {
    std::string name;
    enum Rule { exact, within_ulps, within_epsilon } rule = exact;
    /// An index into Test::buffers.
    size_t actual = 0;
    HostBuffer expected;
    /// The index of a buffer whose contents after the run replace `expected`.
    std::optional<size_t> expected_buffer;
    /// The positions of the values that are not compared.
    std::set<size_t> ignored;
    uint32_t ulps = 0;
    double epsilon = 0, zero_tolerance = 0;
    bool allows_flushing = true;
};

/// One form of a shader, which is a file or else inline assembly.
struct ShaderForm {
    std::filesystem::path file;
    std::string assembly;
};

struct Shader {
    d3dspv_stage stage;
    /// These are for compiling HLSL. The entry also selects an entry point of a library.
    std::string entry = "main", profile;
    std::vector<ShaderForm> forms;
    std::optional<std::filesystem::path> local_root_signature;
    /// Regular expressions that the module's disassembly must match, and must not match.
    std::vector<std::string> matches, lacks;
    /// Text that the shader's error, or its warning, must contain.
    std::optional<std::string> refusal, warning;
    /// Rules of Direct3D that the module must not report as unkept, and rules that it must.
    std::vector<d3dspv_rule> kept_rules, unkept_rules;
};

/// Settings for every mapping of a layout that they apply to. See d3dspv_mapping_field_name.
struct MappingFields {
    uint32_t table_shift = 0, entry_stride = 1, entry_offset = 0;

    uint32_t entry_of(uint32_t descriptor) const { return descriptor * entry_stride + entry_offset; }
};

struct Target {
    std::string name;
    /// Unless the options list features, they are the device's. `added` and `removed` then adjust them.
    Options options;
    std::vector<d3dspv_feature> added, removed;
    d3dspv_parameter_source parameter_source = D3DSPV_PARAMETER_CONSTANT;
    /// Whether the stages are linked by semantic.
    bool links = false;
    /// If this is set, the test binds through a root signature even if it does not need one.
    std::optional<uint32_t> layout_flags;
    MappingFields mapping_fields;
    std::optional<d3dspv_nvapi_info> nvapi;
    d3dspv_driver driver = D3DSPV_DRIVER_UNKNOWN;
    /// A combination of d3dspv_check.
    uint32_t checks = 0;
};

struct Parameter {
    d3dspv_parameter_name name;
    std::array<uint32_t, 4> value{};
    /// This overrides the target's source.
    std::optional<d3dspv_parameter_source> source;
};

struct Semantic {
    std::string name;
    uint32_t index = 0;
};

/// A stream output entry. Without a semantic it is a gap.
struct Capture {
    /// An index into Graphics::stream_outputs.
    uint32_t slot;
    Semantic semantic;
    uint32_t stream = 0, first_component = 0, component_count;
};

struct Attribute {
    /// Without a semantic, the attribute's position in the list is its register.
    std::optional<Semantic> semantic;
    Buffer data;
    bool is_per_instance = false;
};

/// A test's draw. Its indices refer to Test::buffers.
struct Graphics {
    /// This does not yet have the attributes, attachments and resources.
    Draw state;
    std::vector<Attribute> attributes;
    std::vector<size_t> targets;
    std::optional<size_t> depth, stencil;
    std::vector<size_t> stream_outputs;
    std::vector<Capture> captures;
    bool has_pass_through = false;
};

struct TableEntry {
    Record record;
    /// The shader whose local root signature gives the layout of the arguments in the record.
    std::optional<size_t> signature_owner;
    std::vector<RootArgument> arguments;
};

struct Rays {
    /// This does not yet have the tables and resources.
    Trace state;
    std::array<std::vector<TableEntry>, shader_table_count> tables;
};

enum class Pipeline { compute, vertices, mesh, rays };

/// Returns the kind of pipeline that a stage belongs to. For a pixel shader it is the vertex pipeline.
Pipeline pipeline_of(d3dspv_stage stage);

struct Requirements {
    std::vector<d3dspv_feature> features;
    std::optional<uint32_t> wave_size, min_wave_size, lavapipe_release;
};

struct Test {
    std::filesystem::path file;
    std::string name;
    std::vector<Shader> shaders;
    std::vector<Target> targets;
    std::vector<Parameter> parameters;
    std::vector<d3dspv_usage_location> usages;
    Requirements requirements;
    /// If this is false, the shaders are only translated.
    bool is_run = true;

    std::vector<HostBuffer> buffers;
    std::map<std::string, std::vector<Scene>> scenes;
    std::vector<std::vector<View>> tables;
    std::vector<RootArgument> root_arguments;
    Setup setup;
    std::array<uint32_t, 3> groups = {1, 1, 1};
    Graphics graphics;
    Rays rays;
    std::vector<Result> results;
    /// Regular expressions for all the faults that the shaders must report, if the test checks them.
    std::optional<std::vector<std::string>> faults;

    Pipeline pipeline() const;
    bool indexes_heaps() const;
};

/// Reads each document of a file, and each case of a document.
std::vector<Test> read_tests(const std::filesystem::path& file);

} // namespace d3dspv::runner
