#include "option_values.h"

#include "names.h"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <stdexcept>

namespace d3dspv::compiler {
namespace {

using Pieces = std::vector<std::string_view>;

enum class Value { word, swizzle, real, four_reals };

struct State {
    /// The name of a numbered family of parameters ends in a hyphen, which a digit from 0 to 7 follows.
    std::string_view name;
    d3dspv_parameter_name first;
    Value value = Value::word;
    /// The names that its values have, if they have any.
    names::List value_names = {};
};

constexpr State all_states[] = {
    {"sample-count", D3DSPV_PARAMETER_SAMPLE_COUNT},
    {"layer-count", D3DSPV_PARAMETER_LAYER_COUNT},
    {"dual-source-blending", D3DSPV_PARAMETER_DUAL_SOURCE_BLENDING, Value::word, names::booleans},
    {"invariant-position", D3DSPV_PARAMETER_INVARIANT_POSITION, Value::word, names::booleans},
    {"view-ids", D3DSPV_PARAMETER_VIEW_IDS},
    {"view-viewports", D3DSPV_PARAMETER_VIEW_VIEWPORTS},
    {"location-offset", D3DSPV_PARAMETER_LOCATION_OFFSET},
    {"target-swizzle-", D3DSPV_PARAMETER_TARGET_SWIZZLE_0, Value::swizzle},
    {"last-descriptor", D3DSPV_PARAMETER_LAST_DESCRIPTOR},
    {"last-sampler", D3DSPV_PARAMETER_LAST_SAMPLER},
    {"max-tessellation-factor", D3DSPV_PARAMETER_MAX_TESSELLATION_FACTOR},
    {"reported-wave-size", D3DSPV_PARAMETER_REPORTED_WAVE_SIZE},
    {"max-reported-wave-size", D3DSPV_PARAMETER_MAX_REPORTED_WAVE_SIZE},
    {"alpha-test-function", D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION, Value::word, names::comparisons},
    {"alpha-test-reference", D3DSPV_PARAMETER_ALPHA_TEST_REFERENCE, Value::real},
    {"alpha-test-precision", D3DSPV_PARAMETER_ALPHA_TEST_PRECISION},
    {"fog-source", D3DSPV_PARAMETER_FOG_SOURCE, Value::word, names::fog_sources},
    {"fog-mode", D3DSPV_PARAMETER_FOG_MODE, Value::word, names::fog_modes},
    {"fog-colour", D3DSPV_PARAMETER_FOG_COLOUR, Value::four_reals},
    {"fog-end", D3DSPV_PARAMETER_FOG_END, Value::real},
    {"fog-scale", D3DSPV_PARAMETER_FOG_SCALE, Value::real},
    {"point-size", D3DSPV_PARAMETER_POINT_SIZE, Value::real},
    {"point-size-min", D3DSPV_PARAMETER_POINT_SIZE_MIN, Value::real},
    {"point-size-max", D3DSPV_PARAMETER_POINT_SIZE_MAX, Value::real},
    {"point-sprite", D3DSPV_PARAMETER_POINT_SPRITE, Value::word, names::booleans},
    {"flat-shading", D3DSPV_PARAMETER_FLAT_SHADING, Value::word, names::booleans},
    {"clip-plane-mask", D3DSPV_PARAMETER_CLIP_PLANE_MASK},
    {"bool-constants", D3DSPV_PARAMETER_BOOL_CONSTANTS},
    {"sampler-dimensions", D3DSPV_PARAMETER_SAMPLER_DIMENSIONS},
    {"projected-samplers", D3DSPV_PARAMETER_PROJECTED_SAMPLERS},
    {"shadow-samplers", D3DSPV_PARAMETER_SHADOW_SAMPLERS},
    {"unbound-samplers", D3DSPV_PARAMETER_UNBOUND_SAMPLERS},
    {"fetch4-samplers", D3DSPV_PARAMETER_FETCH4_SAMPLERS},
    {"shadow-reference-units", D3DSPV_PARAMETER_SHADOW_REFERENCE_UNITS},
    {"float-constant-count", D3DSPV_PARAMETER_FLOAT_CONSTANT_COUNT},
    {"clip-plane-", D3DSPV_PARAMETER_CLIP_PLANE_0, Value::four_reals},
    {"bump-matrix-", D3DSPV_PARAMETER_BUMP_MATRIX_0, Value::four_reals},
    {"bump-luminance-scale-", D3DSPV_PARAMETER_BUMP_LUMINANCE_SCALE_0, Value::real},
    {"bump-luminance-offset-", D3DSPV_PARAMETER_BUMP_LUMINANCE_OFFSET_0, Value::real},
};

template <typename... Args>
[[noreturn]] void mistake(fmt::format_string<Args...> pattern, Args&&... arguments) {
    throw std::invalid_argument(fmt::format(pattern, std::forward<Args>(arguments)...));
}

Pieces split(std::string_view text, char separator) {
    Pieces pieces;
    for (size_t end; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
        pieces.push_back(text.substr(0, end));
    pieces.push_back(text);
    return pieces;
}

bool read_whole(std::string_view text, auto& value, auto... base) {
    const std::from_chars_result result = std::from_chars(text.data(), text.data() + text.size(), value, base...);
    return result.ec == std::errc() && result.ptr == text.data() + text.size();
}

uint32_t parse_word(std::string_view text) {
    const bool is_hex = text.starts_with("0x");
    uint32_t value = 0;
    if (!read_whole(text.substr(is_hex ? 2 : 0), value, is_hex ? 16 : 10))
        mistake("\"{}\" is not a whole number of 32 bits", text);
    return value;
}

uint32_t parse_real(std::string_view text) {
    float value = 0;
    if (!read_whole(text, value))
        mistake("\"{}\" is not a number", text);
    return std::bit_cast<uint32_t>(value);
}

/// Parses four letters such as "bgra", which say where each component of the target comes from.
uint32_t parse_swizzle(std::string_view text) {
    constexpr std::string_view letters = "rgbaxyzw";
    if (text.size() != 4 || text.find_first_not_of(letters) != std::string_view::npos)
        mistake("\"{}\" is not a number, or four components such as bgra", text);
    uint32_t swizzle = 0;
    for (uint32_t i = 0; i < 4; ++i)
        swizzle |= static_cast<uint32_t>(letters.find(text[i]) % 4) << 2 * i;
    return swizzle;
}

uint32_t parse_word_or_name(std::string_view text, const State& state) {
    if (text.empty() || (text[0] >= '0' && text[0] <= '9'))
        return parse_word(text);
    if (state.value == Value::swizzle)
        return parse_swizzle(text);
    if (const std::optional<uint32_t> value = names::find(state.value_names, text))
        return *value;
    if (state.value_names.empty())
        return parse_word(text);
    mistake("\"{}\" is not a number, or one of {}", text,
            fmt::join(state.value_names.subspan(*state.value_names[0] ? 0 : 1), ", "));
}

void parse_value(std::string_view text, const State& state, d3dspv_parameter& parameter) {
    const Value kind = state.value;
    const Pieces components = split(text, ',');
    if (components.size() != (kind == Value::four_reals ? 4 : 1))
        mistake("\"{}\" is not {}", text,
                kind == Value::four_reals ? "four numbers separated by commas" : "one number");
    for (size_t i = 0; i < components.size(); ++i)
        parameter.value[i] = kind < Value::real ? parse_word_or_name(components[i], state) : parse_real(components[i]);
}

std::pair<d3dspv_parameter_name, State> find_state(std::string_view name) {
    const bool is_numbered = !name.empty() && name.back() >= '0' && name.back() <= '7';
    for (const State& state : all_states) {
        if (state.name.ends_with('-') == is_numbered && state.name == name.substr(0, name.size() - is_numbered))
            return {static_cast<d3dspv_parameter_name>(state.first + (is_numbered ? name.back() - '0' : 0)), state};
    }
    mistake("\"{}\" is not a parameter that --help lists", name);
}

/// Splits a semantic such as "TEXCOORD1" into its name and its index.
std::pair<std::string_view, uint32_t> split_semantic(std::string_view text) {
    const size_t length = text.find_last_not_of("0123456789") + 1;
    return {text.substr(0, length), length == text.size() ? 0 : parse_word(text.substr(length))};
}

} // namespace

d3dspv_parameter parse_state(std::string_view text) {
    const Pieces sides = split(text, '=');
    if (sides.size() != 2)
        mistake("\"{}\" is not NAME=VALUE", text);
    const auto [name, state] = find_state(sides[0]);
    d3dspv_parameter parameter{.name = name};
    const Pieces fields = split(sides[1], ':');
    if (fields.size() == 1) {
        parse_value(fields[0], state, parameter);
    } else if (fields[0] == "spec" && fields.size() <= 3) {
        parameter.source = D3DSPV_PARAMETER_SPECIALISATION_CONSTANT;
        parameter.constant_id = parse_word(fields[1]);
        if (fields.size() == 3)
            parse_value(fields[2], state, parameter);
    } else if ((fields[0] == "buffer" || fields[0] == "length") && fields.size() == 4) {
        parameter.source = fields[0] == "buffer" ? D3DSPV_PARAMETER_BUFFER : D3DSPV_PARAMETER_BUFFER_LENGTH;
        parameter.set = parse_word(fields[1]);
        parameter.binding = parse_word(fields[2]);
        parameter.offset = parse_word(fields[3]);
    } else if (fields[0] == "push" && fields.size() == 2) {
        parameter.source = D3DSPV_PARAMETER_PUSH_CONSTANT;
        parameter.offset = parse_word(fields[1]);
    } else {
        mistake("\"{}\" is none of VALUE, spec:ID[:VALUE], buffer:SET:BINDING:OFFSET, push:OFFSET and "
                "length:SET:BINDING:UNIT",
                sides[1]);
    }
    return parameter;
}

std::vector<std::string> feature_names() {
    std::vector<std::string> names;
    for (uint32_t i = 0; const char* name = d3dspv_feature_name(static_cast<d3dspv_feature>(i)); ++i)
        names.emplace_back(name);
    return names;
}

std::vector<std::string> state_names() {
    std::vector<std::string> result;
    for (const State& state : all_states)
        result.push_back(fmt::format("{}{}", state.name, state.name.ends_with('-') ? "N" : ""));
    return result;
}

Capture parse_capture(std::string_view text) {
    const Pieces fields = split(text, ':');
    if (fields.size() < 2 || fields.size() > 3)
        mistake("\"{}\" is not BUFFER:SEMANTIC.COMPONENTS[:STREAM]", text);
    Capture capture{
        .entry = {.stream = fields.size() == 3 ? parse_word(fields[2]) : 0, .buffer = parse_word(fields[0])}};
    if (read_whole(fields[1], capture.entry.component_count))
        return capture;

    const Pieces output = split(fields[1], '.');
    const auto [semantic, index] = split_semantic(output[0]);
    const size_t first = std::string_view("xyzw").find(output.back());
    if (output.size() != 2 || semantic.empty() || output[1].empty() || first == std::string_view::npos)
        mistake("\"{}\" is not a semantic with consecutive components, as TEXCOORD1.yz is", fields[1]);
    capture.semantic = semantic;
    capture.entry.semantic_index = index;
    capture.entry.first_component = static_cast<uint32_t>(first);
    capture.entry.component_count = static_cast<uint32_t>(output[1].size());
    return capture;
}

void parse_formatting(std::string_view text, Formatting& formatting) {
    const bool is_on = !text.starts_with('-');
    const std::string_view name = text.substr(!is_on || text.starts_with('+') ? 1 : 0);
    if (name == "colour")
        formatting.colour = is_on;
    else if (name == "indent")
        formatting.indent = is_on;
    else if (name == "offsets")
        formatting.offsets = is_on;
    else if (name == "header")
        formatting.header = is_on;
    else if (name == "raw-ids")
        formatting.raw_ids = is_on;
    else if (name != "signatures")
        mistake("\"{}\" is not one of colour, indent, offsets, header, raw-ids and signatures", name);
}

d3dspv_nvapi_info parse_nvapi_slot(std::string_view text) {
    const auto read_after = [](std::string_view piece, std::string_view prefix, uint32_t& value) {
        return piece.starts_with(prefix) && read_whole(piece.substr(prefix.size()), value);
    };
    const Pieces pieces = split(text, ',');
    d3dspv_nvapi_info slot{.type = D3DSPV_STRUCTURE_TYPE_NVAPI_INFO};
    if (pieces.size() > 2 || !read_after(pieces[0], "u", slot.register_index) ||
        (pieces.size() == 2 && !read_after(pieces[1], "space", slot.space)))
        mistake("\"{}\" is not a UAV register such as u7 or u0,space1000", text);
    return slot;
}

void parse_fault_buffer(std::string_view text, d3dspv_instrument_info& instrument) {
    const Pieces fields = split(text, ':');
    if (fields.size() != 2)
        mistake("\"{}\" is not SET:BINDING", text);
    instrument.set = parse_word(fields[0]);
    instrument.binding = parse_word(fields[1]);
}

d3dspv_usage_location parse_usage_location(std::string_view text) {
    const Pieces sides = split(text, '=');
    if (sides.size() != 2)
        mistake("\"{}\" is not SEMANTIC=LOCATION", text);
    const auto [name, index] = split_semantic(sides[0]);
    const std::optional<uint32_t> usage = names::find(names::usages, name);
    if (!usage)
        mistake("\"{}\" is not one of {}", name, fmt::join(names::usages, ", "));
    return {*usage, index, parse_word(sides[1])};
}

} // namespace d3dspv::compiler
