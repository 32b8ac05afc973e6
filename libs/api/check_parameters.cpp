#include "api/boundary.h"
#include "api/chain.h"

#include <bitset>

namespace d3dspv::api {
namespace {

constexpr uint32_t family_size = 8;
constexpr uint32_t location_count = 32;
constexpr uint32_t most_float_constants = 8192;
constexpr uint32_t name_count = D3DSPV_PARAMETER_BUMP_LUMINANCE_OFFSET_0 + family_size;

/// Returns the number of components of a parameter, or 0 if the name does not exist.
uint32_t component_count(uint32_t name) {
    const auto is_among = [name](uint32_t first, uint32_t last) { return name >= first && name <= last; };
    if (name == D3DSPV_PARAMETER_FOG_COLOUR ||
        is_among(D3DSPV_PARAMETER_CLIP_PLANE_0, D3DSPV_PARAMETER_BUMP_MATRIX_0 + family_size - 1))
        return 4;
    const bool exists =
        is_among(D3DSPV_PARAMETER_SAMPLE_COUNT, D3DSPV_PARAMETER_LOCATION_OFFSET) ||
        is_among(D3DSPV_PARAMETER_LAST_DESCRIPTOR, D3DSPV_PARAMETER_MAX_REPORTED_WAVE_SIZE) ||
        is_among(D3DSPV_PARAMETER_TARGET_SWIZZLE_0, D3DSPV_PARAMETER_TARGET_SWIZZLE_0 + family_size - 1) ||
        is_among(D3DSPV_PARAMETER_ALPHA_TEST_FUNCTION, D3DSPV_PARAMETER_FLOAT_CONSTANT_COUNT) ||
        is_among(D3DSPV_PARAMETER_BUMP_LUMINANCE_SCALE_0, name_count - 1);
    return exists ? 1 : 0;
}

void check_parameter(const d3dspv_parameter& parameter) {
    const uint32_t components = component_count(raw_value(parameter.name));
    if (components == 0)
        misused("the name {} is unknown", raw_value(parameter.name));
    checked_enumerant(parameter.source, D3DSPV_PARAMETER_BUFFER_LENGTH, "source");
    if (parameter.name == D3DSPV_PARAMETER_LOCATION_OFFSET)
        require_argument(parameter.source == D3DSPV_PARAMETER_CONSTANT && parameter.value[0] < location_count,
                         "the location offset must be a constant below 32");
    if (parameter.name == D3DSPV_PARAMETER_FLOAT_CONSTANT_COUNT)
        require_argument(parameter.source == D3DSPV_PARAMETER_CONSTANT && parameter.value[0] - 1 < most_float_constants,
                         "the number of float constants must be a constant from 1 to 8192");
    if (parameter.source == D3DSPV_PARAMETER_BUFFER_LENGTH) {
        require_argument(parameter.name == D3DSPV_PARAMETER_LAST_DESCRIPTOR ||
                             parameter.name == D3DSPV_PARAMETER_LAST_SAMPLER,
                         "only the last descriptor or sampler can be the length of a buffer");
        require_argument(parameter.offset != 0, "the unit of a buffer's length must not be 0");
    }
    if (parameter.name == D3DSPV_PARAMETER_DUAL_SOURCE_BLENDING)
        require_argument(parameter.source == D3DSPV_PARAMETER_CONSTANT, "dual-source blending must be a constant");
    if (parameter.source == D3DSPV_PARAMETER_SPECIALISATION_CONSTANT)
        require_argument(parameter.constant_id <= UINT32_MAX - (components - 1), "the constant ids run past the last");
    if (parameter.source >= D3DSPV_PARAMETER_BUFFER) {
        require_argument(parameter.offset % 4 == 0, "the offset must be a multiple of 4");
        if (parameter.offset > max_state_size - 4 * components)
            misused("it ends past byte {}", max_state_size);
    }
}

bool share_an_id(const d3dspv_parameter& a, const d3dspv_parameter& b) {
    return a.source == D3DSPV_PARAMETER_SPECIALISATION_CONSTANT && b.source == a.source &&
           (a.constant_id - b.constant_id < component_count(b.name) ||
            b.constant_id - a.constant_id < component_count(a.name));
}

} // namespace

void check(const d3dspv_parameter_info& info) {
    const auto parameters = checked_list(info.parameters, info.parameter_count, "parameters");
    std::bitset<name_count> given;
    check_each(parameters, "parameter", [&](const d3dspv_parameter& parameter) {
        check_parameter(parameter);
        require_argument(!given[parameter.name], "an earlier parameter has the same name");
        given.set(parameter.name);
        for (const d3dspv_parameter* earlier = parameters.data(); earlier != &parameter; ++earlier)
            require_argument(!share_an_id(*earlier, parameter), "an earlier parameter has the same constant id");
    });
}

} // namespace d3dspv::api
