// A test as its file describes it. doc/shader-runner.md has the format.
#pragma once

#include "shader-runner/translation.h"
#include "shader-runner/values.h"
#include "shader-runner/vulkan/work.h"

#include <filesystem>

namespace d3dspv::runner {

struct HostBuffer {
    std::string name;
    /// One for each resource of an array. All have the same size.
    std::vector<Values> elements;
    uint32_t channels = 1, stride = 0;
    /// The size of a texture.
    std::optional<Image> shape;
    /// Where it does not follow from the values' format and the channels.
    std::optional<VkFormat> texel_format;
    Words counters;

    const ValueFormat& format() const { return *elements[0].format; }
    /// In bytes, of one element.
    size_t size() const { return elements[0].bytes.size(); }
};

struct ViewKind {
    std::string_view name;
    d3dspv_register_class register_class;
    enum Form { constants, untyped_buffer, typed_buffer, texture, sampler, scene } form;
    VkImageViewType image_type = VK_IMAGE_VIEW_TYPE_2D;
};

/// A buffer, a sampler or scenes, as shaders are to see it.
struct View {
    const ViewKind* kind;
    /// Into Test::buffers, if it is of one.
    size_t buffer = 0;
    Sampler sampler;
    std::vector<Scene> scenes;
    /// Its register, or its place in a heap.
    uint32_t index = 0, space = 0;
    /// The resources in its array.
    uint32_t count = 1;
    bool is_in_heap = false, has_counter = false;
    std::optional<uint32_t> mapped_tiles;

    bool is_sampler() const { return kind->form == ViewKind::sampler; }
};

/// What a root parameter is set to.
struct RootArgument {
    enum Kind { table, constants, descriptor } kind;
    View view;
    /// Where a table starts in its heap. For the global root signature, RootLayout chooses it.
    uint32_t table_start = 0;
};

struct Result {
    std::string name;
    enum Rule { exact, within_ulps, within_epsilon } rule = exact;
    /// Into Test::buffers.
    size_t actual = 0;
    HostBuffer expected;
    /// For a buffer that the run may change: it replaces `expected`.
    std::optional<size_t> expected_buffer;
    /// The values that may be anything.
    std::set<size_t> ignored;
    uint32_t ulps = 0;
    double epsilon = 0, zero_tolerance = 0;
    bool allows_flushing = true;
};

/// A file, or else assembly.
struct ShaderForm {
    std::filesystem::path file;
    std::string assembly;
};

struct Shader {
    d3dspv_stage stage;
    /// For HLSL; the entry also for a library.
    std::string entry = "main", profile;
    std::vector<ShaderForm> forms;
    std::optional<std::filesystem::path> local_root_signature;
    /// Regular expressions for the module's disassembly.
    std::vector<std::string> matches, lacks;
    /// Text of a message with which it must be refused, or translated.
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
    /// Its features, unless given, are the device's. Then those of the next two are added and removed.
    Options options;
    std::vector<d3dspv_feature> added, removed;
    d3dspv_parameter_source parameter_source = D3DSPV_PARAMETER_CONSTANT;
    /// Whether stages meet by semantic.
    bool links = false;
    /// Asks for a root signature, even if the test does not need one.
    std::optional<uint32_t> layout_flags;
    MappingFields mapping_fields;
};

struct Parameter {
    d3dspv_parameter_name name;
    std::array<uint32_t, 4> value{};
    /// Overrides the target's.
    std::optional<d3dspv_parameter_source> source;
};

struct Semantic {
    std::string name;
    uint32_t index = 0;
};

/// An entry of stream output. With no semantic it is a gap.
struct Capture {
    /// Into Graphics::stream_outputs.
    uint32_t slot;
    Semantic semantic;
    uint32_t stream = 0, first_component = 0, component_count;
};

struct Attribute {
    /// Without one, the attribute's own place in the list is the register.
    std::optional<Semantic> semantic;
    Buffer data;
    bool is_per_instance = false;
};

/// Indices are into Test::buffers.
struct Graphics {
    /// Lacks the attributes, attachments and resources.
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
    /// The shader by whose local root signature the arguments go into the record.
    std::optional<size_t> signature_owner;
    std::vector<RootArgument> arguments;
};

struct Rays {
    /// Lacks the tables and resources.
    Trace state;
    std::array<std::vector<TableEntry>, shader_table_count> tables;
};

enum class Pipeline { compute, vertices, mesh, rays };

/// That of a pixel shader is the classic one.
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
    /// Otherwise the shaders are only translated.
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

    Pipeline pipeline() const;
    bool indexes_heaps() const;
};

/// Reads each document of a file, and each case of a document.
std::vector<Test> read_tests(const std::filesystem::path& file);

} // namespace d3dspv::runner
