#include "passes/file_options.h"

#include "shader-runner/yaml/names.h"
#include "vsir/scanner.h"

#include <bit>
#include <charconv>

namespace d3dspv::test {
namespace {

using namespace passes;
using vsir::Scanner;

/// The words for the values of an enumeration, in order.
template <typename Enum>
constexpr std::string_view option_words = vsir::names<Enum>;
template <>
constexpr std::string_view option_words<Vulkan> = "1.0 1.1 1.2 1.3 1.4";
template <>
constexpr std::string_view option_words<MinimumPrecision> = "full relaxed halves";
template <>
constexpr std::string_view option_words<Extent> = "minimal all";
template <>
constexpr std::string_view option_words<NonUniformMarking> = "none divergent possibly_divergent";
template <>
constexpr std::string_view option_words<BarrierWidening> = "never if_any_is_wide always";
template <>
constexpr std::string_view option_words<MappingKind> = "descriptors root_constants root_address address_table";
template <>
constexpr std::string_view option_words<RootData> = "push_constants uniform_buffer shader_record";
template <>
constexpr std::string_view option_words<View> = "texture typed_buffer untyped_buffer acceleration_structure counter";
template <>
constexpr std::string_view option_words<vsir::ParameterSource> =
    "constant specialisation_constant uniform_buffer push_constants buffer_length";

class OptionReader {
public:
    OptionReader(std::string_view line, Options& options) : scanner_(line), options_(options) { scanner_.next_line(); }

    void run() {
        Linkage& linkage = options_.linkage;
        if (scanner_.accept("target"))
            read_fields([&] { return field("version", options_.target.version); });
        else if (scanner_.accept("radv"))
            options_.target.driver = radv_guarantees;
        else if (scanner_.accept("nvidia"))
            options_.target.driver = nvidia_guarantees;
        else if (scanner_.accept("features"))
            read_features();
        else if (scanner_.accept("compile"))
            read_fields([&] { return compile_field(); });
        else if (scanner_.accept("workarounds"))
            read_fields_of(options_.workarounds);
        else if (scanner_.accept("bindings"))
            read_fields_of(binding_map());
        else if (scanner_.accept("mapping"))
            read_fields_of(binding_map().mappings.emplace_back());
        else if (scanner_.accept("combined_sampler"))
            read_fields_of(binding_map().combined_samplers.emplace_back());
        else if (scanner_.accept("parameter"))
            read_fields_of(options_.parameters.emplace_back(vsir::Parameter{.name = take_parameter_name()}));
        else if (scanner_.accept("linkage"))
            read_fields_of(linkage);
        else if (scanner_.accept("input_source"))
            read_fields_of(linkage.inputs.emplace_back());
        else if (scanner_.accept("output_move"))
            read_fields_of(linkage.moves.emplace_back());
        else if (scanner_.accept("capture"))
            read_fields_of(linkage.captures.emplace_back());
        else if (scanner_.accept("nvapi"))
            read_fields_of(options_.nvapi_slot.emplace());
        else if (scanner_.accept("instrumentation"))
            read_fields_of(options_.instrumentation);
        else if (scanner_.accept("fixed_function"))
            read_fields_of(options_.fixed_function);
        else
            scanner_.expected("an option");
    }

private:
    BindingMap& binding_map() { return options_.bindings ? *options_.bindings : options_.bindings.emplace(); }

    void read_features() {
        FeatureSet features = options_.target.features.value_or(FeatureSet{});
        while (!scanner_.peek().empty())
            features.set(take_feature());
        options_.target.features = features;
    }

    uint32_t take_feature() {
        for (uint32_t feature = 0; feature < feature_count; ++feature) {
            if (scanner_.accept(d3dspv_feature_name(static_cast<Feature>(feature))))
                return feature;
        }
        scanner_.expected("the name of a feature");
    }

    uint32_t take_parameter_name() {
        for (const runner::ParameterName& row : runner::parameter_names) {
            for (uint32_t i = 0; i < row.count; ++i) {
                if (scanner_.accept(std::string(row.name) + (row.count > 1 ? std::to_string(i) : "")))
                    return row.first + i;
            }
        }
        scanner_.expected("the name of a parameter");
    }

    // Each of these reads one `name=value` of a structure, and returns false if the structure has no such field.

    bool compile_field() {
        return field("switch_lowering", options_.switch_lowering) ||
               field("materialisation", options_.materialisation) || field("denormals", options_.denormals) ||
               field("minimum_precision", options_.minimum_precision) ||
               field("untyped_uavs_as_texels", options_.untyped_uavs_as_texels);
    }

    bool field_of(Workarounds& to) {
        return field("guards_arrays", to.guards_arrays) || field("zeroes_local_arrays", to.zeroes_local_arrays) ||
               field("zeroes_shared_memory", to.zeroes_shared_memory) ||
               field("adds_wave_barriers", to.adds_wave_barriers) || field("marks_non_uniform", to.marks_non_uniform) ||
               field("corrects_floats", to.corrects_floats) || field("corrects_rounding", to.corrects_rounding) ||
               field("hoists_derivatives", to.hoists_derivatives) ||
               field("unwraps_single_samples", to.unwraps_single_samples) ||
               field("clamps_descriptor_indices", to.clamps_descriptor_indices) ||
               field("makes_all_precise", to.makes_all_precise) || field("widens_barriers", to.widens_barriers) ||
               field("keeps_rsqrt_finite", to.keeps_rsqrt_finite) ||
               field("avoids_small_cube_levels", to.avoids_small_cube_levels) ||
               field("drops_shading_rate", to.drops_shading_rate) ||
               field("zeroes_inactive_quad_lanes", to.zeroes_inactive_quad_lanes);
    }

    bool field_of(Instrumentation& to) {
        return field("checks_nans", to.checks_nans) || field("checks_indices", to.checks_indices) ||
               field("set", to.set) || field("binding", to.binding);
    }

    bool field_of(vendor::Slot& to) { return field("space", to.space) || field("register_index", to.register_index); }

    bool field_of(BindingMap& to) { return field("root_set", to.root_set) || field("root_binding", to.root_binding); }

    bool field_of(Mapping& to) {
        if (accept_field("views")) {
            to.views = take_mask<View>();
            return true;
        }
        return field("register_class", to.register_class) || field("is_heap", to.is_heap) || field("space", to.space) ||
               field("first_register", to.first_register) || field("register_count", to.register_count) ||
               field("stages", to.stages) || field("kind", to.kind) || field("set", to.set) ||
               field("binding", to.binding) || field("first_descriptor", to.first_descriptor) ||
               field("descriptor_count", to.descriptor_count) || field("has_table_offset", to.has_table_offset) ||
               field("root_data", to.root_data) || field("root_offset", to.root_offset) ||
               field("root_size", to.root_size) || field("offsets", to.offsets) ||
               field("counter_word", to.counter_word) || field("untyped_as_texels", to.untyped_as_texels) ||
               field("constants_as_storage", to.constants_as_storage) || field("clamps_rows", to.clamps_rows) ||
               field("clamps_reference", to.clamps_reference) || field("has_indirect_table", to.has_indirect_table) ||
               field("table_shift", to.table_shift) || field("entry_stride", to.entry_stride) ||
               field("entry_offset", to.entry_offset);
    }

    bool field_of(OffsetTable& to) {
        return field("set", to.set) || field("binding", to.binding) || field("first_entry", to.first_entry) ||
               field("counts_words", to.counts_words);
    }

    bool field_of(CombinedSampler& to) {
        return field("texture_space", to.texture_space) || field("texture_register", to.texture_register) ||
               field("sampler_space", to.sampler_space) || field("sampler_register", to.sampler_register) ||
               field("stages", to.stages) || field("set", to.set) || field("binding", to.binding);
    }

    bool field_of(vsir::Parameter& to) {
        return field("source", to.source) || field("value", to.value) || field("constant_id", to.constant_id) ||
               field("set", to.set) || field("binding", to.binding) || field("offset", to.offset);
    }

    bool field_of(Linkage& to) {
        return field("unread_outputs", to.unread_outputs) || field("leading_registers", to.leading_registers) ||
               field("control_point_registers", to.control_point_registers) ||
               field("has_following", to.has_following) || field("precedes_other_stage", to.precedes_other_stage) ||
               field("input_distances", to.input_distances) || field("strides", to.strides) ||
               field("rasterised_stream", to.rasterised_stream);
    }

    bool field_of(vsir::DistanceCounts& to) { return field("clip", to.clip) || field("cull", to.cull); }

    bool field_of(InputSource& to) {
        return field("input", to.input) || field("source", to.source) || field("scalar", to.scalar) ||
               field("first_distance", to.first_distance);
    }

    bool field_of(OutputMove& to) {
        return field("output", to.output) || field("input", to.input) || field("scalar", to.scalar);
    }

    bool field_of(Capture& to) {
        return field("stream", to.stream) || field("output", to.output) || field("buffer", to.buffer) ||
               field("offset", to.offset);
    }

    bool field_of(FixedFunctionPlaces& to) {
        return field("texture_coordinates", to.texture_coordinates) || field("fog", to.fog) ||
               field("specular", to.specular);
    }

    void read_fields(auto read_field, std::string_view end = "") {
        while (!scanner_.accept(end)) {
            if (!read_field())
                scanner_.expected("a field of this option");
        }
    }

    void read_fields_of(auto& structure, std::string_view end = "") {
        read_fields([&] { return field_of(structure); }, end);
    }

    bool accept_field(std::string_view name) {
        if (!scanner_.accept(name))
            return false;
        scanner_.expect("=");
        return true;
    }

    bool field(std::string_view name, auto& value) {
        if (!accept_field(name))
            return false;
        read(value);
        return true;
    }

    /// Reads one item, or several that are in parentheses and separated by commas.
    void read_list(auto read_item) {
        const bool has_several = scanner_.accept("(");
        do
            read_item();
        while (has_several && scanner_.accept(","));
        if (has_several)
            scanner_.expect(")");
    }

    uint32_t take_one_of(std::string_view words) {
        const std::optional<uint32_t> index = vsir::find_word(words, scanner_.peek());
        if (!index)
            scanner_.expected(formatted("one of: {}", words));
        scanner_.take();
        return *index;
    }

    template <typename Enum>
    uint32_t take_mask() {
        uint32_t mask = 0;
        read_list([&] { mask |= 1U << take_one_of(option_words<Enum>); });
        return mask;
    }

    /// A number with a decimal point stands for the bits of a float.
    uint32_t take_bits() {
        const std::string_view word = scanner_.peek();
        float real = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), real);
        if (word.find('.') == std::string_view::npos || error != std::errc{} || end != word.data() + word.size())
            return static_cast<uint32_t>(scanner_.take_number(UINT32_MAX));
        scanner_.take();
        return std::bit_cast<uint32_t>(real);
    }

    void read(bool& value) { value = take_one_of("false true") != 0; }
    void read(vsir::StageSet& stages) { stages = vsir::StageSet(take_mask<vsir::Stage>()); }

    void read(uint32_t& value) {
        value = static_cast<uint32_t>(scanner_.accept("unbounded") ? vsir::Resource::unbounded
                                                                   : scanner_.take_number(UINT32_MAX));
    }

    template <typename Enum>
    requires std::is_enum_v<Enum>
    void read(Enum& value) { value = static_cast<Enum>(take_one_of(option_words<Enum>)); }

    void read(std::array<uint32_t, 4>& words) {
        size_t count = 0;
        read_list([&] {
            if (count == words.size())
                malformed("this field has at most {} numbers", words.size());
            words[count++] = take_bits();
        });
    }

    /// Reads a register and adjacent components of it, such as "2.yz" or "patch 0.x".
    void read(RegisterSlice& slice) {
        const bool is_patch = scanner_.accept("patch");
        const std::string_view word = scanner_.peek();
        const size_t dot = word.find('.');
        const std::optional<uint64_t> location = Scanner::to_number(word.substr(0, dot));
        const std::string_view components = dot == std::string_view::npos ? "" : word.substr(dot + 1);
        const size_t first = std::string_view("xyzw").find(components);
        if (!location || *location > UINT32_MAX || components.empty() || first == std::string_view::npos)
            scanner_.expected("a register and its components, such as 2.yz");
        slice = {static_cast<uint32_t>(*location), static_cast<uint32_t>(first),
                 static_cast<uint32_t>(components.size()), is_patch};
        scanner_.take();
    }

    void read(ElementPlace& place) {
        RegisterSlice slice;
        read(slice);
        place = {slice.location, ((1U << slice.count) - 1) << slice.first};
    }

    void read(vsir::DistanceCounts& counts) {
        scanner_.expect("(");
        read_fields_of(counts, ")");
    }

    void read(OffsetTable& table) {
        scanner_.expect("(");
        read_fields_of(table, ")");
    }

    template <typename Value>
    void read(std::optional<Value>& value) {
        read(value.emplace());
    }

    template <typename Item>
    void read(std::vector<Item>& items) {
        read_list([&] { read(items.emplace_back()); });
    }

    Scanner scanner_;
    Options& options_;
};

} // namespace

void apply_option_line(std::string_view line, passes::Options& options) {
    OptionReader(line, options).run();
}

} // namespace d3dspv::test
